# The functions that the shims share. `lw_root` is the instrumentation directory. Names have a prefix, because an
# assignment to a variable that the user exported would reach the runner.

# Takes the shim of program $1 off PATH, so that neither this script nor a version manager finds it again.
lw_remove_shim() {
  lw_entry=":$lw_root/shims/$1:"
  lw_path=":$PATH:"
  while [ "${lw_path#*"$lw_entry"}" != "$lw_path" ]; do
    lw_path="${lw_path%%"$lw_entry"*}:${lw_path#*"$lw_entry"}"
  done
  lw_path=${lw_path#:}
  PATH=${lw_path%:}
}

# Sets `lw_list` to the colon-separated list $1, without the instrumentation's entries.
lw_filter_list() {
  lw_list= lw_rest=$1:
  while [ -n "$lw_rest" ]; do
    case ${lw_rest%%:*} in
      # This entry stands for an empty value.
      "$lw_root"/*/.) lw_list=$lw_list: ;;
      "$lw_root"/*) ;;
      *) lw_list=$lw_list${lw_rest%%:*}: ;;
    esac
    lw_rest=${lw_rest#*:}
  done
  lw_list=${lw_list%:}
}

# Removes the hooks of all runners from the environment, which the tests inherit.
lw_restore_environment() {
  lw_filter_list "$PATH"
  PATH=$lw_list
  lw_filter_list "${PYTHONPATH-}"
  if [ -n "$lw_list" ]; then PYTHONPATH=$lw_list; else unset PYTHONPATH; fi
  lw_option="--require $lw_root/javascript/preload.cjs"
  case ${NODE_OPTIONS-} in
    "$lw_option") unset NODE_OPTIONS ;;
    *"$lw_option "*) NODE_OPTIONS=${NODE_OPTIONS%%"$lw_option "*}${NODE_OPTIONS#*"$lw_option "} ;;
    *" $lw_option") NODE_OPTIONS=${NODE_OPTIONS%" $lw_option"} ;;
  esac
}

# Creates `lw_run`, the directory for one invocation of runner $1. Fails inside a test, or if a tool is missing.
lw_start_run() {
  [ -z "${LOOPWRIGHT_INSIDE_TEST-}" ] || return 1
  for lw_tool in mkdir mkfifo tee sleep awk; do command -v "$lw_tool" >/dev/null || return 1; done
  lw_index=0
  while :; do
    lw_index=$((lw_index + 1))
    lw_run=$lw_root/$1-runs/$lw_index
    [ -d "$lw_run" ] && continue
    mkdir -p "${lw_run%/*}" 2>/dev/null && mkdir "$lw_run" 2>/dev/null && break
    [ -d "$lw_run" ] || return 1
  done
  mkfifo "$lw_run/out" "$lw_run/err" 2>/dev/null || return 1
  pwd -P >"$lw_run/directory"
  export LOOPWRIGHT_INSIDE_TEST=1
  lw_restore_environment
}

# Runs `find` on the work tree's own files, with the expression "$@".
lw_find() {
  (cd "$lw_work_tree" && find . \( -name .git -o -name node_modules -o -name vendor \) -prune -o -type f "$@") 2>/dev/null
}

# Copies the runner's stdout. A shim may redefine this.
lw_copy_stdout() {
  exec tee -a "$lw_run/log"
}

# Runs "$@", appends its stdout to `log` and its stderr to the file that `lw_stderr_log` names, and sets `lw_status`.
lw_record() {
  lw_copy_stdout <"$lw_run/out" &
  lw_readers=$!
  # Where both streams have one destination, one pipe keeps their order.
  if [ -z "${lw_stderr_log-}" ] && { [ /proc/$$/fd/1 -ef /proc/$$/fd/2 ] ||
    { [ /proc/$$/fd/1 -ef /proc/1/fd/1 ] && [ /proc/$$/fd/2 -ef /proc/1/fd/2 ]; }; }; then
    ("$@" >"$lw_run/out" 2>&1)
  else
    tee -a "$lw_run/${lw_stderr_log:-log}" <"$lw_run/err" >&2 &
    lw_readers="$lw_readers $!"
    ("$@" >"$lw_run/out" 2>"$lw_run/err")
  fi
  lw_status=$?
  # A process that a test left running may keep the pipes open.
  (sleep 5 && kill $lw_readers) >/dev/null 2>&1 &
  lw_timer=$!
  wait $lw_readers 2>/dev/null
  kill "$lw_timer" 2>/dev/null
  echo "$lw_status" >"$lw_run/status"
}
