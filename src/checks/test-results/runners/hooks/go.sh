# Records `go test` by adding -json. Unless the user asked for JSON, go-log.awk turns it back into text.
lw_remove_shim go
lw_directory=. lw_subcommand=${1-} lw_is_json= lw_is_verbose= lw_has_packages= lw_previous=
case ${1-} in
  -C) lw_subcommand=${3-} ;;
  -C=*) lw_subcommand=${2-} ;;
esac
[ "$lw_subcommand" = test ] || exec go "$@"

lw_read_argument() {
  case $1 in
    --*) set -- "${1#-}" ;;
  esac
  case $lw_previous,$1 in
    -C,*) lw_directory=$1 ;;
    *,-C=*) lw_directory=${1#*=} ;;
    *,-c | *,-n | *,-h | *,-help | *,-list | *,-list=* | *,-fuzz | *,-fuzz=* | *,-bench | *,-bench=*) return 1 ;;
    *,-json | *,-json=true) lw_is_json=1 ;;
    *,-v | *,-v=true | *,-test.v) lw_is_verbose=1 ;;
    *,-failfast | *,-failfast=true | *,-test.failfast) lw_is_fail_fast=1 ;;
    *,-run | *,-run=* | *,-skip | *,-skip=* | *,-test.run* | *,-test.skip*) lw_is_filtered=1 ;;
    *,-*) ;;
    *,. | *,all | *,*/*) lw_has_packages=1 ;;
  esac
  lw_previous=$1
}
for lw_argument in ${GOFLAGS-} "$@"; do lw_read_argument "$lw_argument" || exec go "$@"; done
lw_start_run go || exec go "$@"
[ -z "${lw_is_fail_fast-}" ] || : >"$lw_run/fail-fast"
[ -z "${lw_is_filtered-}$lw_selection" ] || : >"$lw_run/filtered"
go -C "$lw_directory" list -m -f '{{.Path}} {{.Dir}}' >"$lw_run/modules" 2>/dev/null </dev/null
lw_find -name '*_test.go' -exec grep -HoE '^func (Test|Example|Fuzz)[^ (]*|^//go:build' {} + >"$lw_run/functions"

# The last occurrence of a flag wins, and what follows -args is for the test binary.
lw_is_added=
for lw_argument in "$@" --loopwright-end; do
  case $lw_is_added$lw_argument in
    -args | --args | -- | --loopwright-end)
      lw_is_added=1
      set -- "$@" -json ${lw_selection:+-count=1 "-run=$lw_selection"}
      ;;
  esac
  [ "$lw_argument" = --loopwright-end ] || { shift && set -- "$@" "$lw_argument"; }
done

[ -n "$lw_is_json" ] || lw_copy_stdout() {
  # mawk otherwise waits until its input buffer is full.
  lw_awk=awk
  if command -v mawk >/dev/null; then lw_awk="mawk -W interactive"; fi
  exec $lw_awk -v log_path="$lw_run/log" -v is_verbose="$lw_is_verbose" -v has_packages="$lw_has_packages" \
    -f "$lw_root/go-log.awk"
}
lw_stderr_log=stderr
lw_record go "$@"
exit "$lw_status"
