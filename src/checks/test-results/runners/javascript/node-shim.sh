#!/bin/sh
# Stands in for `node`, to restore the preload after a script has overwritten NODE_OPTIONS.
shim_directory=${0%/*}
shim_option="--require ${shim_directory%/*}/preload.cjs"
case " $* $NODE_OPTIONS" in
  # The permission model would deny reading the preload.
  *" --permission"* | *" --experimental-permission"*)
    case $NODE_OPTIONS in
      *"$shim_option"*) NODE_OPTIONS=${NODE_OPTIONS%%"$shim_option"*}${NODE_OPTIONS#*"$shim_option"} ;;
    esac
    ;;
  *"$shim_option"*) ;;
  *) export NODE_OPTIONS="$shim_option${NODE_OPTIONS:+ $NODE_OPTIONS}" ;;
esac

# Only later entries are searched, since an earlier `node` may be the wrapper that started this one.
shim_path=:$PATH:
shim_path=${shim_path#*":$shim_directory:"}
while [ -n "$shim_path" ]; do
  shim_node=${shim_path%%:*}/node
  shim_path=${shim_path#*:}
  if [ "$shim_node" != "$0" ] && [ -f "$shim_node" ] && [ -x "$shim_node" ]; then exec "$shim_node" "$@"; fi
done
read -r shim_node <"${shim_directory%/*}/node-path"
exec "$shim_node" "$@"
