// These scripts use only shell builtins. They work in any image, and do not depend on `timeout`, whose exit code
// and treatment of process groups differ between GNU, uutils and busybox.

/** Prints the container's number of OOM kills, under cgroup v2 or v1. Prints nothing if it is unavailable. */
export const PRINT_OOM_KILL_COUNT = `for file in /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control; do
  while read -r key value; do [ "$key" != oom_kill ] || echo "$value"; done <$file
done 2>/dev/null`;

/** Prints the /proc directory of every process, separated by spaces. */
export const LIST_PROCESSES = "echo /proc/[0-9]*";

/**
 * Kills every descendant of PID 1 that is neither in `$1`, the output of LIST_PROCESSES, nor a descendant of a
 * process in it. That includes orphans, and processes that have left their process group. It scans again until it
 * finds no new process, since one may fork during a scan.
 */
export const KILL_NEW_PROCESSES = `existing=" $1 " killed=" " previous=
while [ "$killed" != "$previous" ]; do
  previous=$killed
  for directory in /proc/[0-9]*; do
    pid=\${directory#/proc/}
    case $killed in *" $pid "*) continue; esac
    ancestor=$pid
    while [ "$ancestor" -gt 1 ]; do
      case $existing in *" /proc/$ancestor "*) break; esac
      read -r stat </proc/$ancestor/stat || break
      set -- \${stat##*) }
      ancestor=$2
    done
    if [ "$pid" != 1 ] && [ "$ancestor" = 1 ] && kill -9 "$pid"; then killed="$killed$pid "; fi
  done
done 2>/dev/null`;

/** Prefix that runs a program in its own process group if the image has `setsid`, so that `kill 0` stays within it. */
export const NEW_PROCESS_GROUP = "$(command -v setsid)";
