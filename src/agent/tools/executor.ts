import { runToolCall, type AgentTool, type ToolCallHooks } from "@earendil-works/pi-agent-core";
import type { AssistantMessage, Message, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import { toDiagnostic } from "../../core/diagnostic.ts";
import { getContextBudget, type AgentSession } from "../session.ts";
import { ToolError, type Tool } from "./tool.ts";

/** The minimum size of a result, however many calls a turn makes. A turn that overflows as a result is compacted. */
const MIN_RESULT_BYTES = 512;

/** Adapts a step's tools to Pi, and records their results in the transcript. */
export class ToolExecutor {
  readonly tools: AgentTool[];
  readonly hooks: ToolCallHooks;
  /** Aborted once no further call may start. */
  readonly stopSignal: AbortSignal;
  /** The notices about a full disk that were prepended to tool results. */
  readonly diskFullNotices: string[] = [];
  readonly #session: AgentSession;
  // Pi returns every error of a tool to the model, so an error that must end the step is passed through this
  // controller.
  readonly #fatalErrorController = new AbortController();
  #hasStartedCall = false;

  constructor(session: AgentSession) {
    const { signal, stopSchedulingSignal, trigger } = session.stepContext;
    this.#session = session;
    this.stopSignal = AbortSignal.any([signal, stopSchedulingSignal, this.#fatalErrorController.signal]);
    this.tools = session.tools.map((tool) => this.#toPiTool(tool));
    this.hooks = {
      missingToolError: ({ name }): string =>
        `There is no tool "${name}". You have: ${this.tools.map((tool) => tool.name).join(", ") || "none"}.`,
      beforeToolCall: ({ assistantMessage }): Promise<{ block: boolean; reason: string }> =>
        Promise.resolve(
          trigger.kind === "format"
            ? { block: true, reason: "Tools are off. Reply with the JSON object alone." }
            : {
                block: assistantMessage.stopReason === "length",
                reason: "The call was cut off, and did not run.",
              },
        ),
    };
  }

  recordMessage(message: Message): void {
    // A call that did not start because of a stop gets no result, so that a resumed step executes it.
    const wasNotStarted = message.role === "toolResult" && this.stopSignal.aborted && !this.#hasStartedCall;
    this.#hasStartedCall = false;
    if (!wasNotStarted) this.#session.transcript.append({ type: "message", message });
  }

  /** Executes `call` of `assistantMessage`, a turn that is already in the transcript. */
  async executeCall(call: ToolCall, assistantMessage: AssistantMessage): Promise<ToolResultMessage> {
    const { tools, hooks, stopSignal: signal } = this;
    const context = { messages: [], tools };
    const { result, isError } = await runToolCall(call, {
      ...hooks,
      tools,
      assistantMessage,
      context,
      signal,
    });
    const resultFields = { toolCallId: call.id, toolName: call.name, content: result.content, isError };
    return { role: "toolResult", ...resultFields, timestamp: Date.now() };
  }

  /** The transcript may be on the volume that the call filled, so space is freed before its result is recorded. */
  async #runTool(tool: Tool, args: unknown): Promise<string> {
    const result = await tool.run(args, getMaxResultBytes(this.#session)).catch((error: unknown) => {
      if (error instanceof ToolError) return error;
      throw error;
    });
    const notice = await this.#session.stepContext.reclaimDiskSpace?.();
    if (notice) this.diskFullNotices.push(notice);
    const prefix = notice ? `${notice}\n\n` : "";
    if (result instanceof ToolError) throw new ToolError(prefix + result.message, { cause: result });
    return prefix + result;
  }

  #toPiTool(tool: Tool): AgentTool {
    return {
      ...tool,
      label: tool.name,
      execute: async (_id, args): ReturnType<AgentTool["execute"]> => {
        this.#hasStartedCall = true;
        try {
          const text = await this.#runTool(tool, args);
          return { content: [{ type: "text", text }], details: undefined };
        } catch (error) {
          if (toDiagnostic(error).code === "APPROVAL_REQUIRED") this.#hasStartedCall = false;
          if (!(error instanceof ToolError)) this.#fatalErrorController.abort(error);
          throw error;
        }
      },
    };
  }
}

/** Returns the maximum size of one result. The calls of a turn share `turnResultBytes` equally. */
function getMaxResultBytes(session: AgentSession): number {
  const { toolResultBytes, turnResultBytes } = getContextBudget(session);
  const turn = session.transcript.conversation.messages.findLast((message) => message.role === "assistant");
  const callCount = turn?.content.filter(({ type }) => type === "toolCall").length ?? 1;
  const bytes = Math.min(
    session.role.context.toolReserve,
    toolResultBytes,
    Math.floor(turnResultBytes / callCount),
  );
  return Math.max(MIN_RESULT_BYTES, bytes);
}
