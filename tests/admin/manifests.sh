#!/usr/bin/env bash
# Has a real Kubernetes API server, on loopback, validate docker/kubernetes/ against Agones' CRDs.
# Needs etcd, kube-apiserver, kubectl, openssl and jq. INSTALL_YAML is install/yaml/install.yaml of Agones.
set -euo pipefail

(($# == 1)) || {
    echo "Usage: $0 INSTALL_YAML" >&2
    exit 2
}
install_yaml=$(realpath "$1")
manifests=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../docker/kubernetes")
scratch=$(mktemp -d)
readonly install_yaml manifests scratch port=${API_PORT:-16443}
declare -a servers=()

clean_up() {
    ((${#servers[@]} == 0)) || kill -KILL "${servers[@]}"
    wait 2>/dev/null
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"

token=$(openssl rand -hex 16)
kube() {
    kubectl --kubeconfig=/dev/null --cache-dir=cache --server="https://127.0.0.1:$port" --token="$token" \
        --certificate-authority=certificates/apiserver.crt "$@"
}

start_api_server() {
    echo "$token,admin,admin,system:masters" >tokens.csv
    openssl genrsa -out accounts.key 2048 2>/dev/null
    etcd --data-dir=etcd --listen-client-urls=unix://clients:1 --advertise-client-urls=unix://clients:1 \
        --listen-peer-urls=unix://peers:1 >etcd.log 2>&1 &
    servers+=($!)
    kube-apiserver --etcd-servers=unix://clients:1 --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
        --secure-port="$port" --endpoint-reconciler-type=none --cert-dir=certificates --token-auth-file=tokens.csv \
        --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
        --service-account-issuer=test --disable-admission-plugins=ServiceAccount >api.log 2>&1 &
    servers+=($!)
    for _ in {1..120}; do
        kube get namespace default >/dev/null 2>&1 && return
        sleep 1
    done
    tail etcd.log api.log >&2
    return 1
}

validate() {
    kube create --dry-run=server --validate=strict "$@"
}

start_api_server
awk 'BEGIN { RS = "\n---\n" } /\nkind: CustomResourceDefinition\n/ { print $0 "\n---" }' "$install_yaml" >crds.yaml
kube create -f crds.yaml
kube wait --for=condition=Established --timeout=60s -f crds.yaml

validate -f "$manifests/fleet.yaml" -f "$manifests/autoscaler.yaml"
validate -f "$manifests/fleet.yaml" -o json |
    jq '.spec.template.spec.template * {apiVersion: "v1", kind: "Pod", metadata: {name: "zeno"}}' | validate -f -
if sed 's/portPolicy/portPolcy/' "$manifests/fleet.yaml" | validate -f - 2>/dev/null; then
    echo "a misspelt key was accepted, so nothing has been checked" >&2
    exit 1
fi
echo "the manifests are valid"
