/**
 * Implements `read_file` in the step's container: `$1` is an absolute path, `$2` the maximum number of bytes. A
 * registry's `scriptDigest` pins this string, so any edit makes every operator pin again.
 */
export const LOCAL_MCP_SCRIPT = `root=$(pwd -P)
file=$(realpath "$1" 2>/dev/null) && [ -f "$file" ] || { echo "is not a file"; exit 1; }
case $file in
  "$root"/*) head -c "$2" "$file" ;;
  *) echo "is outside the workspace"; exit 1 ;;
esac
`;
