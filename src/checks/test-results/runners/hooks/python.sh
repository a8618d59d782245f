# Puts the hook back on PYTHONPATH, which the command may have replaced.
lw_remove_shim "${0##*/}"
case :${PYTHONPATH-}: in
  *":$lw_root/python:"* | *":$lw_root/python/.:"*) ;;
  *) export PYTHONPATH="$lw_root/python${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec "${0##*/}" "$@"
