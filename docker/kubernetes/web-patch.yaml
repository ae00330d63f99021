# Lets browsers join: kubectl patch fleet zeno --type json --patch-file docker/kubernetes/web-patch.yaml
- op: add
  path: /spec/template/spec/ports/-
  # TCPUDP gives both protocols the same port of the node.
  value: {name: web, portPolicy: Dynamic, protocol: TCPUDP, containerPort: 7779}
- op: add
  path: /spec/template/spec/template/spec/containers/0/env/-
  value: {name: ZENO_WEB_PORT, value: "7779"}
