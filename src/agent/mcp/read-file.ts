import { MIB } from "../../core/limits.ts";
import type { McpServer } from "../../core/role.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { toContainerPath, runScript } from "../tools/container.ts";
import { defineTool, STRING_SCHEMA, ToolError, type Tool, type ToolContext } from "../tools/tool.ts";
import { LOCAL_MCP_SCRIPT } from "./local-script.ts";

const MAX_FILE_BYTES = MIB;

export function createMcpTool(context: ToolContext, server: McpServer): Tool {
  return defineTool(
    {
      name: "mcp__workspace__read_file",
      description: "Read a text file from the workspace server",
      parameters: { type: "object", properties: { path: STRING_SCHEMA }, required: ["path"] },
    },
    async ({ path }) => {
      const text =
        server.transport === "local"
          ? await readLocalFile(context, server, path)
          : await (await import("./remote.ts")).readRemoteFile(context, server, path, MAX_FILE_BYTES);
      return text || "[empty]";
    },
  );
}

async function readLocalFile(context: ToolContext, server: McpServer, path: string): Promise<string> {
  const command = `sh -c ${quoteShellWord(LOCAL_MCP_SCRIPT)} read_file ${quoteShellWord(toContainerPath(path))} ${MAX_FILE_BYTES + 1}`;
  // The script prints its result at once, so its whole duration counts as idle time.
  const script = `timeout ${Math.ceil(server.idleTimeoutMs / 1000)} ${command}`;
  const content = await runScript(context, script, server.absoluteTimeoutMs).catch((error: unknown) => {
    throw error instanceof ToolError
      ? new ToolError(
          `${path}: ${error.message || "the workspace server timed out"}. Name a file of the repository.`,
        )
      : error;
  });
  if (content.length > MAX_FILE_BYTES)
    throw new ToolError(`${path} is over ${MAX_FILE_BYTES / MIB} MiB. Use another tool.`);
  if (content.includes(0)) throw new ToolError(`${path} is a binary file, and cannot be shown as text.`);
  return content.toString();
}
