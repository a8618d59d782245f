import { contentText, type Message } from "@earendil-works/pi-ai";
import { isBudgetNotice } from "./limits/notices.ts";
import { isEmptyReply } from "./model/reply.ts";
import { buildContinuationPrompt, CONTINUATION_PREFIX, EMPTY_REPLY_PROMPT } from "./prompt.ts";
import { isInstructionMessage } from "./repository-instructions/deliver.ts";
import type { AgentSession } from "./session.ts";
import { hasSubmissionSyntax, resolveSubmission } from "./submission.ts";

/** `consecutive` counts requests since the last tool call. `perRound` bounds a model that alternates the two. */
const MAX_CONTINUATIONS = { consecutive: 2, perRound: 8 };
/** Tool calls in the syntax of common chat templates, which a server failed to parse or a model wrote as JSON. */
const TEXT_TOOL_CALL =
  /<(?:[\w-]+:)?(?:tool_call|tool_use|function_calls?|invoke\s+name|function=)|<[|｜]tool|\[TOOL_CALLS\]|"name"\s*:\s*"\w+"\s*,\s*"(?:arguments|parameters|input)"\s*:/;

/**
 * Returns the message that asks the model to continue, or null if its last reply ends the round. The result depends
 * only on the transcript, so the limits hold across a resume.
 */
export function getContinuationPrompt({ stepContext, transcript, tools }: AgentSession): string | null {
  const { step, options, trigger } = stepContext;
  const reply = transcript.round.messages.at(-1);
  const messages = transcript.round.messages.filter(
    (message) => !isBudgetNotice(message) && !isInstructionMessage(message),
  );
  if (trigger.kind === "format" || reply?.role !== "assistant") return null;
  if (isEmptyReply(reply)) return messages.at(-2)?.role === "toolResult" ? EMPTY_REPLY_PROMPT : null;
  if ((step.kind !== "task" && step.kind !== "review") || tools.length === 0) return null;

  const sinceToolCall = messages.slice(messages.findLastIndex(({ role }) => role === "toolResult") + 1);
  if (sinceToolCall.filter(isContinuationRequest).length >= MAX_CONTINUATIONS.consecutive) return null;
  if (messages.filter(isContinuationRequest).length >= MAX_CONTINUATIONS.perRound) return null;

  const text = contentText(reply.content);
  const isTextToolCall = TEXT_TOOL_CALL.test(text);
  if (options.resultFormat === "report")
    return isTextToolCall ? buildContinuationPrompt(step, options, true) : null;
  // A malformed submission is left to the format repair.
  const isFinished = isTextToolCall
    ? resolveSubmission(text, null, step.kind === "review").status !== "malformed"
    : hasSubmissionSyntax(text);
  return isFinished ? null : buildContinuationPrompt(step, options, isTextToolCall);
}

export function isContinuationRequest(message: Message | undefined): boolean {
  return message?.role === "user" && contentText(message.content).startsWith(CONTINUATION_PREFIX);
}
