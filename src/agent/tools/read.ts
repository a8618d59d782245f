import { KIB } from "../../core/limits.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { truncateToBytes, measureJsonBytes } from "../context/truncate.ts";
import { toContainerPath, assertPathLength, buildFailCommand, runScript } from "./container.ts";
import { defineTool, INTEGER_SCHEMA, STRING_SCHEMA, ToolError, type Tool, type ToolContext } from "./tool.ts";

const NOTE_BYTES = 160;
/** Read beyond the page, so that a secret which starts inside the page is complete when it is redacted. */
const READ_AHEAD_BYTES = 64 * KIB;

export function createReadTool(context: ToolContext): Tool {
  return defineTool(
    {
      name: "read",
      description: "Read a file (limit lines from line offset) or list a directory",
      parameters: {
        type: "object",
        properties: { path: STRING_SCHEMA, offset: INTEGER_SCHEMA, limit: INTEGER_SCHEMA },
        required: ["path"],
      },
    },
    async ({ path, offset = 1, limit = Infinity }, maxBytes) => {
      if (offset < 0 || limit < 1)
        throw new ToolError("offset and limit count lines from 1. Give 1 or more.");
      assertPathLength(path);
      const firstLine = Math.max(1, offset);
      const page = await runScript(context, buildPageScript(path, firstLine, maxBytes + READ_AHEAD_BYTES));
      if (page.includes(0))
        throw new ToolError(`${path} is a binary or UTF-16 file, and cannot be shown as text.`);
      if (page.length > 0)
        return formatPage(context.vault.redactText(page.toString()), firstLine, limit, maxBytes);
      if (firstLine === 1) return "[empty]";
      throw new ToolError(`${path} has fewer than ${firstLine} lines. Give a lower offset.`);
    },
  );
}

function buildPageScript(path: string, firstLine: number, maxBytes: number): string {
  const tailCommand = `tail -n +${Math.min(firstLine, 2 ** 31 - 1)}`;
  return `path=${quoteShellWord(toContainerPath(path))}
[ -e "$path" ] || ${buildFailCommand(`${path} does not exist. Read its directory to see what does.`)}
[ -r "$path" ] || ${buildFailCommand(`${path} may not be read. Check its mode.`)}
if [ -d "$path" ]; then ls -1Ap "$path/" | ${tailCommand} | head -c ${maxBytes}
elif [ -f "$path" ]; then ${tailCommand} "$path" | head -c ${maxBytes}
else ${buildFailCommand(`${path} is neither a file nor a directory.`)}; fi`;
}

/** Returns as many whole lines of `text` as fit `limit` and `maxBytes`, followed by the offset of the next page. */
function formatPage(text: string, firstLine: number, limit: number, maxBytes: number): string {
  const lines = text.split(/(?<=\n)/);
  let remainingBytes = maxBytes - NOTE_BYTES;
  const fittingLineCount = lines.findIndex((line, index) => {
    remainingBytes -= measureJsonBytes(line) - '""'.length;
    return remainingBytes < 0 || index === limit;
  });
  if (fittingLineCount < 0) return text;
  if (fittingLineCount > 0) {
    const nextLine = firstLine + fittingLineCount;
    return `${lines.slice(0, fittingLineCount).join("")}[Lines ${firstLine}-${nextLine - 1}. More follows at offset ${nextLine}.]`;
  }
  const lineStart = truncateToBytes((lines[0] ?? "").slice(0, maxBytes / 2), maxBytes - NOTE_BYTES);
  return `${lineStart}\n[Line ${firstLine} is too long to show whole; cut -c in bash shows any part. The next is at offset ${firstLine + 1}.]`;
}
