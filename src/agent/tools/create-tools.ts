import type { AgentStep } from "../../core/plan.ts";
import type { Role, ToolName } from "../../core/role.ts";
import { truncateToBytes } from "../context/truncate.ts";
import { createBashTool } from "./bash.ts";
import { createEditTool } from "./edit.ts";
import { createReadTool } from "./read.ts";
import { ToolError, type Tool, type ToolContext } from "./tool.ts";
import { createWriteTool } from "./write.ts";

/**
 * - `none`: the files are unchanged.
 * - `writes_file`: reviews do not get the tool, and a resumed step replays its successful calls.
 * - `runs_code`: any file may change, so a snapshot follows the turn.
 */
type ToolEffect = "none" | "writes_file" | "runs_code";

interface ToolKind {
  effect: ToolEffect;
  /** Returns null if `role` lacks the tool's settings. `precedingTools` are the step's tools from earlier rows. */
  create(context: ToolContext, role: Role, precedingTools: readonly Tool[]): Tool | Promise<Tool | null>;
}

/** In the order in which tools are declared to the model. */
const TOOL_KINDS: Record<ToolName, ToolKind> = {
  read: { effect: "none", create: createReadTool },
  write: { effect: "writes_file", create: createWriteTool },
  edit: { effect: "writes_file", create: createEditTool },
  bash: { effect: "runs_code", create: createBashTool },
  mcp__workspace__read_file: {
    effect: "none",
    create: async (context, { mcp }) =>
      mcp && (await import("../mcp/read-file.ts")).createMcpTool(context, mcp),
  },
  // Last, so that its scripts can call every other tool, under the same limits.
  codemode: {
    effect: "runs_code",
    create: async (context, _role, tools) =>
      (await import("../codemode/codemode.ts")).createCodemodeTool(context, tools),
  },
};

/** Creates the tools of `role` that a step of `stepKind` may use. */
export async function createTools(
  context: ToolContext,
  role: Role,
  stepKind: AgentStep["kind"],
): Promise<Tool[]> {
  if (stepKind === "consult") return [];
  const tools: Tool[] = [];
  for (const [name, kind] of Object.entries(TOOL_KINDS)) {
    if (!role.tools.includes(name as ToolName) || (stepKind === "review" && kind.effect === "writes_file"))
      continue;
    const tool = await kind.create(context, role, [...tools]);
    if (tool) tools.push(wrapTool(context, tool));
  }
  return tools;
}

/** `name` comes from the model, so it may be that of no tool. */
export function getToolEffect(name: string): ToolEffect {
  return Object.hasOwn(TOOL_KINDS, name) ? TOOL_KINDS[name as ToolName].effect : "none";
}

/** Logs each call of `tool`, and redacts and truncates its result or ToolError. */
function wrapTool(context: ToolContext, tool: Tool): Tool {
  return {
    ...tool,
    async run(args, maxBytes): Promise<string> {
      const sanitizeResult = (text: string): string =>
        truncateToBytes(context.vault.redactText(text), maxBytes);
      const { path, command, code } = Object(args) as Record<string, unknown>;
      const subject = [path, command, code].find((value) => typeof value === "string") ?? "";
      context.logProgress(`${tool.name} ${subject}`);
      try {
        return sanitizeResult(await tool.run(args, maxBytes));
      } catch (error) {
        throw error instanceof ToolError ? new ToolError(sanitizeResult(error.message)) : error;
      }
    },
  };
}
