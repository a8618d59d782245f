import { CodemodeSandbox, type CodemodeResult, type CodemodeTool } from "@earendil-works/pi-codemode";
import { MIB } from "../../core/limits.ts";
import { limitTimeoutSeconds, WALL_TIME_NOTE } from "../tools/timeout.ts";
import { defineTool, STRING_SCHEMA, ToolError, type Tool, type ToolContext } from "../tools/tool.ts";
import { locateAssets } from "./assets.ts";

const SCRIPT_LIMITS = { timeoutSeconds: 120, memoryLimitBytes: 64 * MIB };
/** Only the script's output reaches the model, so its nested calls may return much larger results. */
const NESTED_RESULT_BYTES = MIB;

export function createCodemodeTool(context: ToolContext, tools: readonly Tool[]): Tool {
  return defineTool(
    {
      name: "codemode",
      description:
        "Run JavaScript that calls your other tools as `await tools.<name>(args)`; each gives a string or throws. " +
        "You see only what it passes to text() or returns. It has no other access, and " +
        `${SCRIPT_LIMITS.timeoutSeconds} seconds`,
      parameters: { type: "object", properties: { code: STRING_SCHEMA }, required: ["code"] },
    },
    async ({ code }) => {
      const timeoutSeconds = limitTimeoutSeconds(context, SCRIPT_LIMITS.timeoutSeconds);
      const result = await runCode(code, tools, timeoutSeconds * 1000, context.signal);
      const outputLines = result.output.map((item) =>
        item.type === "text" ? item.text : "[Images cannot be shown.]",
      );
      if (!result.ok) {
        const failure = `[The script failed: ${result.error.message}. Calls that it finished stay in effect.]`;
        const wasShortened = result.error.kind === "timeout" && timeoutSeconds < SCRIPT_LIMITS.timeoutSeconds;
        throw new ToolError(
          [...outputLines, failure, ...(wasShortened ? [`[${WALL_TIME_NOTE}]`] : [])].join("\n"),
        );
      }
      const { value } = result;
      if (value !== undefined) outputLines.push(typeof value === "string" ? value : JSON.stringify(value));
      return outputLines.join("\n") || "[no output]";
    },
  );
}

async function runCode(
  code: string,
  tools: readonly Tool[],
  timeoutMs: number,
  stepSignal: AbortSignal,
): Promise<CodemodeResult> {
  const fatalErrorController = new AbortController();
  const signal = AbortSignal.any([stepSignal, fatalErrorController.signal]);
  // Calls are serialized, since two concurrent edits of one file would overwrite each other.
  let queue: Promise<unknown> = Promise.resolve();
  const nestedTools = tools.map((tool): CodemodeTool => ({
    name: tool.name,
    description: tool.description,
    execute(args, call): Promise<string> {
      const result = queue.then(() => (call.signal.aborted ? "" : tool.run(args, NESTED_RESULT_BYTES)));
      // A script can catch a ToolError. Any other error aborts the script and ends the step.
      queue = result.catch(
        (error: unknown) => error instanceof ToolError || fatalErrorController.abort(error),
      );
      return result;
    },
  }));

  const { memoryLimitBytes } = SCRIPT_LIMITS;
  const sandbox = new CodemodeSandbox({ ...locateAssets(), timeoutMs, memoryLimitBytes, tools: nestedTools });
  const result = await sandbox.execute(code, { signal }).finally(() => sandbox.close());
  await queue;
  signal.throwIfAborted();
  return result;
}
