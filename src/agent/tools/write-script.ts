import { posix } from "node:path";
import { quoteShellWord } from "../../util/shell.ts";
import { buildFailCommand } from "./container.ts";

const FAIL_UNCHANGED_COMMAND = buildFailCommand("Nothing was changed.");
/**
 * Defines `decode BASE64`, and `matches BASE64`, which compares the content of `$path`. The content is read back
 * because busybox's base64 exits with 0 after a write error.
 */
const SHELL_FUNCTIONS = `decode() { printf %s "$1" | base64 -d; }
matches() { [ "$(base64 <"$path")" = "$1" ]; }`;

/** Wraps at 76 columns, as the `base64` command does. */
function encodeBase64Lines(content: Buffer): string {
  return content.toString("base64").replace(/.{76}(?!$)/g, "$&\n");
}

/**
 * Builds a script that overwrites the file `path`, and restores it on failure. It writes in place, which preserves
 * the mode and hard links. The backup is a shell variable, so it needs no disk space. If the image has `dd`, the file
 * is truncated only after the write, so that the rollback needs no new blocks.
 */
export function buildOverwriteScript(path: string, content: Buffer): string {
  // Opening for append copies a lower-layer file up first. If that fails, the file is unchanged.
  return `path=${quoteShellWord(path)}
${SHELL_FUNCTIONS}
overwrite() {
  if command -v dd >/dev/null; then
    decode "$1" 1<>"$path" && {
      matches "$1" || { [ "$(head -c $2 "$path" | base64)" = "$1" ] && dd if=/dev/null of="$path" bs=1 seek=$2 2>/dev/null; }
    }
  else decode "$1" >"$path" && matches "$1"; fi
}
true >>"$path" && backup=$(base64 <"$path") || ${FAIL_UNCHANGED_COMMAND}
if ! overwrite '${encodeBase64Lines(content)}' ${content.length}; then
  overwrite "$backup" $(($(decode "$backup" | wc -c))) 2>/dev/null || matches "$backup" ||
    ${buildFailCommand("The previous content could not be restored either. Check the file.")}
  ${FAIL_UNCHANGED_COMMAND}
fi`;
}

/** Builds a script that creates `path` and its directories below `existingAncestor`, and removes them on failure. */
export function buildCreateScript(path: string, existingAncestor: string, content: Buffer): string {
  const parent = quoteShellWord(posix.dirname(path));
  return `path=${quoteShellWord(path)} content='${encodeBase64Lines(content)}'
${SHELL_FUNCTIONS}
if ! { { [ -d ${parent} ] || mkdir -p ${parent}; } && decode "$content" >"$path" && matches "$content"; }; then
  {
    rm -f "$path"
    while path=\${path%/*}; [ -n "$path" ] && [ "$path" != ${quoteShellWord(existingAncestor)} ]; do rmdir "$path"; done
  } 2>/dev/null
  ${FAIL_UNCHANGED_COMMAND}
fi`;
}
