# Records the output of `cargo test`, with one line for each test and a header for each target.
lw_remove_shim cargo
lw_subcommand= lw_previous= lw_toolchain= lw_manifest= lw_has_separator= lw_is_exact=
for lw_argument; do
  case $lw_previous,$lw_argument in
    *,--no-run | *,--list | *,-h | *,--help | *,--format=j* | --format,j*) exec cargo "$@" ;;
    --manifest-path,*) lw_manifest=$lw_argument ;;
    *,--manifest-path=*) lw_manifest=${lw_argument#*=} ;;
    ,+*) lw_toolchain=$lw_argument ;;
    *,--) lw_has_separator=1 ;;
    *,--exact) lw_is_exact=1 ;;
    --color,* | --config,* | -Z,* | -C,* | *,-*) ;;
    *) lw_subcommand=${lw_subcommand:-$lw_argument} ;;
  esac
  lw_previous=$lw_argument
done
case $lw_subcommand in
  test | t) lw_start_run cargo || exec cargo "$@" ;;
  *) exec cargo "$@" ;;
esac
cargo ${lw_toolchain:+"$lw_toolchain"} locate-project --workspace --message-format plain \
  ${lw_manifest:+--manifest-path "$lw_manifest"} >"$lw_run/workspace" 2>/dev/null </dev/null

lw_previous=
for lw_argument; do
  shift
  case $lw_previous,$lw_argument in
    *,-q | *,--quiet | *,--no-fail-fast | *,--format=terse) ;;
    --format,terse) set -- "$@" pretty ;;
    *,"$lw_subcommand") set -- "$@" "$lw_argument" --no-fail-fast && lw_subcommand=/ ;;
    *) set -- "$@" "$lw_argument" ;;
  esac
  lw_previous=$lw_argument
done
if [ -n "$lw_selection" ]; then
  [ -n "$lw_has_separator" ] || set -- "$@" --
  # The harness rejects a repeated flag.
  [ -z "$lw_is_exact" ] || lw_selection=${lw_selection#--exact }
  set -f
  set -- "$@" $lw_selection
fi
export CARGO_TERM_QUIET=false
lw_record cargo "$@"

# The dep-info file beside a test binary lists the target's source files, starting with the crate root.
awk -v silent_path="$lw_run/silent" '/^running [0-9]+ test/ { delete silent[binary] }
/Doc-tests/ { binary = "" }
END { for (binary in silent) print binary > silent_path }
/Running/ && match($0, /[(`][^()`]*-[0-9a-f]+[)` ]/) {
  binary = substr($0, RSTART + 1, RLENGTH - 2)
  silent[binary]
  path = binary ".d"
  if ((getline line < path) > 0) print binary "\t" line
  close(path)
}' "$lw_run/log" >"$lw_run/sources" 2>/dev/null
# A binary that printed no header has exited before `main` if it contains the built-in harness.
if [ -f "$lw_run/silent" ]; then
  while read -r lw_binary; do grep -ls RUST_TEST_SHUFFLE_SEED "$lw_binary"; done <"$lw_run/silent" >"$lw_run/exited"
fi
exit "$lw_status"
