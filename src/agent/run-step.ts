import { contentText } from "@earendil-works/pi-ai";
import { toDiagnostic } from "../core/diagnostic.ts";
import type { AgentOutcome } from "../core/outcome.ts";
import type { AdvisorStep, ReviewStep, TaskStep } from "../core/plan.ts";
import type { AgentStepContext } from "./step-context.ts";
import { runCommandProvider } from "./command-provider.ts";
import { runCompactStep } from "./compact-step.ts";
import { joinWithinBytes } from "./context/truncate.ts";
import { computeContextBudget } from "./context/context-budget.ts";
import { Transcript, createUserMessage } from "./context/transcript.ts";
import { getContinuationPrompt, isContinuationRequest } from "./continuation.ts";
import { AgentLoop } from "./loop.ts";
import { ModelClient } from "./model/client.ts";
import {
  buildBasePrompt,
  buildFormatRepairPrompt,
  buildRepairSections,
  SANDBOX_RESTARTED_NOTICE,
  getPromptInputs,
  appendPromptInputs,
} from "./prompt.ts";
import { countCompletedCalls, executePendingCalls, replayToolCalls } from "./replay.ts";
import { addRootInstructions } from "./repository-instructions/deliver.ts";
import { getContextBudget, type AgentSession } from "./session.ts";
import { resolveReport, resolveSubmission, watchSubmissionFile, type SubmissionFile } from "./submission.ts";
import { createToolContext } from "./tool-context.ts";
import { createTools } from "./tools/create-tools.ts";

/** Runs one agent step. Errors are returned as a `halted` outcome, so that the step's files can still be saved. */
export async function runAgentStep(stepContext: AgentStepContext): Promise<AgentOutcome> {
  const outcome = await runProvider(stepContext).catch((error: unknown): AgentOutcome => ({
    status: "halted",
    diagnostic: toDiagnostic(error),
  }));
  return stepContext.vault.redactData(outcome);
}

async function runProvider(stepContext: AgentStepContext): Promise<AgentOutcome> {
  const { step, options, transcriptDirectory, vault } = stepContext;
  const { provider } = options;
  if (provider.kind === "command")
    return resolveReport(await runCommandProvider(stepContext, provider), step.kind === "task");
  const { role } = provider;
  const modelClient = new ModelClient(stepContext, role);
  if (step.kind === "compact") return runCompactStep(stepContext, modelClient);

  const toolContext = createToolContext(stepContext);
  const readSubmissionFile = watchSubmissionFile(toolContext);
  const transcript = new Transcript(transcriptDirectory, step.id, vault);
  const session = {
    stepContext,
    role,
    modelClient,
    transcript,
    tools: await createTools(toolContext, role, step.kind),
    savedCallCount: 0,
  };
  const { round, snapshots } = stepContext;
  const isResumed = transcript.round.number === round;
  if (!isResumed && (transcript.round.number < round - 1 || snapshots?.restoredCallCount))
    throw transcript.createCorruptionError("its last records are missing");
  if (!isResumed) await appendInitialPrompt(session, step);
  const replayMismatches = isResumed ? await replayToolCalls(session) : [];
  try {
    if (isResumed) {
      await executePendingCalls(session, replayMismatches);
      if (hasFinalReply(transcript)) await requestContinuation(session, readSubmissionFile);
      // `executePendingCalls` reports the restart only after a tool result.
      if (isContinuationRequest(transcript.round.messages.at(-1)) && countCompletedCalls(session) > 0)
        transcript.append({ type: "message", message: createUserMessage(SANDBOX_RESTARTED_NOTICE) });
    }
    if (!hasFinalReply(transcript)) {
      const agentLoop = new AgentLoop(session);
      do await agentLoop.runUntilReply();
      while (await requestContinuation(session, readSubmissionFile));
    }
  } finally {
    snapshots?.recordFinalCallCount(countCompletedCalls(session));
  }

  const lastMessage = transcript.conversation.messages.at(-1);
  const message = lastMessage?.role === "assistant" ? contentText(lastMessage.content) : "";
  return options.resultFormat === "report"
    ? resolveReport(message, step.kind === "task")
    : resolveSubmission(message, await readSubmissionFile(), step.kind === "review");
}

function hasFinalReply({ round }: Transcript): boolean {
  const lastMessage = round.messages.at(-1);
  return lastMessage?.role === "assistant" && lastMessage.stopReason !== "length";
}

/** Asks the model to continue if it stopped without a submission. Returns true if a request was appended. */
async function requestContinuation(
  session: AgentSession,
  readSubmissionFile: () => Promise<SubmissionFile | null>,
): Promise<boolean> {
  const prompt = getContinuationPrompt(session);
  if (prompt === null || (await readSubmissionFile())) return false;
  session.transcript.append({ type: "message", message: createUserMessage(prompt) });
  return true;
}

/** Starts a conversation, or appends the repair request to the existing one. */
async function appendInitialPrompt(
  session: AgentSession,
  step: TaskStep | ReviewStep | AdvisorStep,
): Promise<void> {
  const { stepContext, modelClient, transcript, tools } = session;
  const promptInputs = getPromptInputs(stepContext);
  const { trigger, description } = promptInputs;
  const { round } = stepContext;
  const appendUserMessage = (text: string): void =>
    transcript.append({ type: "message", message: createUserMessage(text), round });
  const continuesConversation = transcript.hasStarted && step.kind === "task" && step.onRepair === "continue";

  if (trigger.kind === "format" && step.kind !== "consult") {
    appendUserMessage(buildFormatRepairPrompt(step, trigger.problem));
  } else if (trigger.kind === "implementation" && continuesConversation) {
    appendUserMessage(
      joinWithinBytes(
        buildRepairSections(trigger.findings, description),
        getContextBudget(session).findingBytes,
      ),
    );
  } else {
    const basePrompt = buildBasePrompt(stepContext.plan, step, stepContext.options);
    const prompt = step.kind === "consult" ? basePrompt : await addRootInstructions(session, basePrompt);
    const maxBytes = computeContextBudget(
      modelClient.window.maxRequestBytes,
      prompt,
      tools,
    ).promptSectionBytes;
    transcript.append({
      type: "start",
      prompt: appendPromptInputs(prompt, promptInputs, maxBytes),
      round,
    });
  }
}
