#!/usr/bin/env bash
# Usage: scripts/bootstrap.sh [--engine | --workflow-linters] COMMAND...
# Runs COMMAND with Node 26 and the packages installed. --engine adds a Docker engine and Node 24, on which GitHub
# runs the action. --workflow-linters adds actionlint and zizmor.
set -euo pipefail
cd "$(dirname "$0")/.."

log_message() { echo "bootstrap: $*" >&2; }
exit_with_error() { log_message "$*"; exit 1; }

is_node_version() { [ "$("$1" -p 'process.versions.node.split(".")[0]' 2>/dev/null)" = "$2" ]; }

# Prints the path of a Node executable of major version $1, which it installs into .cache if PATH has another version.
find_node() {
  local version=$1 prefix=$PWD/.cache/node-$1 candidate
  local candidates=("$(command -v node)" "$prefix/bin/node" "$prefix/node_modules/node/bin/node")
  for candidate in "${candidates[@]}"; do
    is_node_version "$candidate" "$version" && echo "$candidate" && return
  done
  log_message "installing Node $version into .cache/node-$version"
  rm -rf "$prefix"
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "nodejs=$version" >&2 || true
  else
    npm install --silent --prefix "$prefix" "node@$version" >&2 || true
  fi
  for candidate in "${candidates[@]}"; do
    is_node_version "$candidate" "$version" && echo "$candidate" && return
  done
  exit_with_error "could not install Node $version. Install it from https://nodejs.org and run this again."
}

ensure_node() {
  local node
  node=$(find_node 26)
  [ "$node" = "$(command -v node)" ] || export PATH=${node%/*}:$PATH
}

ensure_action_node() {
  LOOPWRIGHT_ACTION_NODE=$(find_node 24)
  export LOOPWRIGHT_ACTION_NODE
}

ensure_packages() {
  local installed=node_modules/.installed-lock.json
  if ! cmp -s package-lock.json "$installed"; then
    log_message "installing packages"
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json "$installed"
  fi
  export PATH=$PWD/node_modules/.bin:$PATH
}

ensure_workflow_linters() {
  local prefix=$PWD/.cache/linters
  export PATH=$PATH:$prefix/bin
  command -v actionlint >/dev/null && command -v zizmor >/dev/null && return
  command -v micromamba >/dev/null || exit_with_error "install actionlint and zizmor, or micromamba, to have them installed automatically."
  log_message "installing actionlint and zizmor into .cache/linters"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge actionlint zizmor >&2
}

is_engine_responding() {
  local host=${DOCKER_HOST:-unix:///var/run/docker.sock}
  [ -S "${host#unix://}" ] && node -e '
    const request = http.get({ socketPath: process.argv[1], path: "/_ping" }, (response) => process.exit(+(response.statusCode !== 200)));
    request.on("error", () => process.exit(1));' "${host#unix://}"
}

stop_engine() {
  kill "$engine_pid" 2>/dev/null || true
  wait "$engine_pid" || true
  umount "$engine_directory/exec/netns/default" 2>/dev/null || true
  rm -rf "$engine_directory"
}

ensure_engine() {
  is_engine_responding && return
  [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ] ||
    exit_with_error "no Docker engine responds. Install Docker Engine for Linux (https://docs.docker.com/engine/install/), start it, and join the docker group, or point DOCKER_HOST at its socket."
  if ! command -v dockerd >/dev/null; then
    log_message "dockerd was not found, so installing Debian's docker.io"
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends docker.io; } >/dev/null
    is_engine_responding && return
  fi
  log_message "starting a private Docker engine, which stops when this command ends"
  engine_directory=$(mktemp -d /tmp/loopwright-engine.XXXXXX)
  # One test runs as another user of the socket's group.
  chmod 711 "$engine_directory"
  export DOCKER_HOST=unix://$engine_directory/docker.sock
  # No bridge and no firewall rules: the machine's network is not modified.
  setsid dockerd --host "$DOCKER_HOST" --data-root "$engine_directory/data" --exec-root "$engine_directory/exec" \
    --pidfile "$engine_directory/pid" --bridge=none --iptables=false --ip-forward=false --ip-masq=false \
    >"$engine_directory/log" 2>&1 &
  engine_pid=$!
  trap stop_engine EXIT
  for _ in $(seq 300); do
    is_engine_responding && return
    kill -0 "$engine_pid" 2>/dev/null || break
    sleep 0.1
  done
  tail -n 20 "$engine_directory/log" >&2
  exit_with_error "the private Docker engine did not start. The end of its log is above."
}

ensure_node
ensure_packages
case ${1:-} in
  --engine) ensure_action_node; ensure_engine; shift ;;
  --workflow-linters) ensure_workflow_linters; shift ;;
esac
"$@"
