import { runAgentLoopContinue, type AgentLoopConfig, type StreamFn } from "@earendil-works/pi-agent-core";
import {
  createAssistantMessageEventStream,
  normalizeContext,
  type AssistantMessage,
  type Message,
  type Tool as Declaration,
  type TranscriptContext,
} from "@earendil-works/pi-ai";
import { BudgetExceededError } from "../budget/limits.ts";
import { ToolExecutor } from "./tools/executor.ts";
import { compactTranscript, countMessagesToKeep } from "./context/compaction.ts";
import { buildRequestMessages, createUserMessage, type Transcript } from "./context/transcript.ts";
import { ContextOverflowError } from "./context/window.ts";
import { StepBudget } from "./limits/step-budget.ts";
import type { ModelClient } from "./model/client.ts";
import { toPiModel } from "./model/pi.ts";
import { TRUNCATED_REPLY_PROMPT } from "./prompt.ts";
import { saveSnapshotIfCodeRan } from "./replay.ts";
import { takeNestedInstructions } from "./repository-instructions/deliver.ts";
import { getContextBudget, type AgentSession } from "./session.ts";

/** A format repair only restates the answer, so it gets one retry instead of the whole budget. */
const MAX_FORMAT_REPAIR_TURNS = 2;

/** Runs a session's model calls and tool calls within the step's budget. */
export class AgentLoop {
  readonly #session: AgentSession;
  readonly #budget: StepBudget;

  constructor(session: AgentSession) {
    this.#session = session;
    this.#budget = new StepBudget(session);
  }

  /** Continues the conversation until the model ends it, compacting when a request exceeds the window or the budget. */
  async runUntilReply(): Promise<void> {
    try {
      while (!(await this.#runTurnsOrRecover()));
      this.#budget.assertFinished();
    } finally {
      this.#budget.releaseReserve();
    }
  }

  /** Returns false if a request was rejected, and the conversation has been changed so that the next may be sent. */
  async #runTurnsOrRecover(): Promise<boolean> {
    const { modelClient, transcript } = this.#session;
    try {
      await runTurns(this.#session, this.#budget);
      return true;
    } catch (error) {
      if (error instanceof BudgetExceededError) {
        await this.#budget.recoverFromBudgetError(error);
        return false;
      }
      const { keptMessageBytes, summaryBytes } = getContextBudget(this.#session);
      const keptMessageCount = countMessagesToKeep(transcript.conversation.messages, keptMessageBytes);
      if (!(error instanceof ContextOverflowError) || keptMessageCount === null) throw error;
      const reserve = [this.#budget.computeMinWorstCase()];
      await compactTranscript(transcript, modelClient, { keptMessageCount, summaryBytes, reserve });
      return false;
    }
  }
}

async function runTurns(session: AgentSession, budget: StepBudget): Promise<void> {
  const { stepContext, role, modelClient, transcript } = session;
  const executor = new ToolExecutor(session);
  const { stopSignal, tools } = executor;
  const isFormatRepair = stepContext.trigger.kind === "format";
  let turnCount = 0;

  const config: AgentLoopConfig = {
    model: toPiModel(role),
    convertToLlm: (messages) => messages,
    toolExecution: "sequential",
    ...executor.hooks,
    finishTurn: () =>
      isFormatRepair && (turnCount += 1) >= MAX_FORMAT_REPAIR_TURNS ? { action: "end" } : undefined,
    getSteeringMessages: async () => (stopSignal.aborted ? [] : takeSteeringMessages(session, budget)),
  };
  const streamTurn: StreamFn = async (_model, context) => {
    stopSignal.throwIfAborted();
    budget.assertTimeLeft();
    saveSnapshotIfCodeRan(session);
    const stream = createAssistantMessageEventStream();
    stream.end(await requestTurn(modelClient, budget, context));
    return stream;
  };

  // Pi can continue only from a user message or a tool result.
  if (transcript.conversation.messages.at(-1)?.role === "assistant")
    executor.recordMessage(createUserMessage(TRUNCATED_REPLY_PROMPT));
  const { conversation } = transcript;
  const { messages } = normalizeContext({
    systemPrompt: conversation.prompt.system,
    tools: tools.map(({ name, description, parameters }): Declaration => ({ name, description, parameters })),
    messages: buildRequestMessages(conversation),
  });
  await runAgentLoopContinue(
    { messages, tools },
    config,
    (event) => {
      if (event.type === "message_end") executor.recordMessage(event.message);
    },
    stopSignal,
    streamTurn,
  );
}

async function requestTurn(
  modelClient: ModelClient,
  budget: StepBudget,
  context: TranscriptContext,
): Promise<AssistantMessage> {
  const reserve = budget.getReserve();
  try {
    return await modelClient.requestCompletion({ context, purpose: "turn", reserve });
  } catch (error) {
    // Before the first reply there is no work to submit, and a step may need only one call.
    if (!(error instanceof BudgetExceededError) || reserve.length === 0 || budget.countReplies() > 0)
      throw error;
    return await modelClient.requestCompletion({ context, purpose: "turn", reserve: [] });
  }
}

/** Any message makes Pi request another turn, so there is none after a reply that ends the conversation. */
async function takeSteeringMessages(session: AgentSession, budget: StepBudget): Promise<Message[]> {
  const { transcript } = session;
  if (isReplyTruncated(transcript))
    return [createUserMessage(TRUNCATED_REPLY_PROMPT), ...budget.takeNotices()];
  if (transcript.conversation.messages.at(-1)?.role === "assistant") return [];
  return [...(await takeNestedInstructions(session)), ...budget.takeNotices()];
}

function isReplyTruncated({ conversation }: Transcript): boolean {
  const lastMessage = conversation.messages.findLast(({ role }) => role !== "toolResult");
  return lastMessage?.role === "assistant" && lastMessage.stopReason === "length";
}
