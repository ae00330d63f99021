# One match to a pod. Agones gives each a port of its node, and replaces it when its match is over.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: zeno
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7777
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 64
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7778"
        spec:
          enableServiceLinks: false
          securityContext:
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: zeno
              image: registry.example.com/zeno:0.2.0
              env:
                - {name: ZENO_MAX_PLAYERS, value: "64"}
                - {name: ZENO_LOG_FORMAT, value: json}
                - {name: ZENO_ADMIN_BIND, value: 0.0.0.0}
                # A folder of the server's own, because an emptyDir is open to every user of the pod.
                - {name: ZENO_STATE_DIR, value: /var/lib/zeno/state}
              # Every ZENO_* variable in this secret, such as ZENO_ADMIN_TOKEN or ZENO_TOKEN_KEYS.
              envFrom:
                - secretRef: {name: zeno, optional: true}
              ports:
                - {name: admin, containerPort: 7778}
              # No limit on the processor: a throttled container misses ticks.
              resources:
                requests: {cpu: 100m, memory: 64Mi}
                limits: {memory: 256Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: state, mountPath: /var/lib/zeno}
          volumes:
            - name: state
              emptyDir: {}
