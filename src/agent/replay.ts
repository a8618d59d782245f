import {
  contentText,
  type AssistantMessage,
  type ToolCall,
  type ToolResultMessage,
} from "@earendil-works/pi-ai";
import { truncateMiddle } from "../util/text.ts";
import { ToolExecutor } from "./tools/executor.ts";
import { getToolEffect } from "./tools/create-tools.ts";
import { createUserMessage } from "./context/transcript.ts";
import { SANDBOX_RESTARTED_NOTICE } from "./prompt.ts";
import { isInstructionMessage } from "./repository-instructions/deliver.ts";
import type { AgentSession } from "./session.ts";

// A step's files are its latest snapshot plus the tool calls made since. Replaying a write or an edit is faster than
// a snapshot, so only a turn that ran code is saved, concurrently with the next model call.

interface RecordedToolCall {
  call: ToolCall;
  turn: AssistantMessage;
  /** Null if the process exited before the call completed. */
  result: ToolResultMessage | null;
}

export function saveSnapshotIfCodeRan(session: AgentSession): void {
  const calls = listToolCalls(session);
  if (!calls.slice(session.savedCallCount).some(hasRunCode)) return;
  session.savedCallCount = calls.length;
  session.stepContext.snapshots?.saveSnapshot(calls.length);
}

export function countCompletedCalls(session: AgentSession): number {
  return listToolCalls(session).filter(({ result }) => result).length;
}

/**
 * Replays the calls made since the restored snapshot. Returns a notice for each missing file or changed exit status.
 */
export async function replayToolCalls(session: AgentSession): Promise<string[]> {
  const { stepContext, transcript } = session;
  const calls = listToolCalls(session);
  const restoredCallCount = stepContext.snapshots?.restoredCallCount ?? 0;
  if (restoredCallCount > calls.length)
    throw transcript.createCorruptionError("it has fewer tool calls than the journal's snapshot");

  const executor = new ToolExecutor(session);
  const omittedFiles = stepContext.snapshots?.omittedFiles ?? [];
  const replayMismatches =
    omittedFiles.length > 0
      ? [`These files could not be saved, and are gone from the work tree:\n${omittedFiles.join("\n")}`]
      : [];
  for (const recorded of stepContext.snapshots
    ? calls.slice(restoredCallCount).filter(mayHaveChangedFiles)
    : []) {
    const replayed = await executor.executeCall(recorded.call, recorded.turn);
    executor.stopSignal.throwIfAborted();
    const originalText = contentText(recorded.result?.content ?? []);
    replayMismatches.push(
      ...executor.diskFullNotices.splice(0).filter((notice) => !originalText.includes(notice)),
    );
    if (getExitStatus(replayed) !== getExitStatus(recorded.result)) {
      const argumentsText = truncateMiddle(JSON.stringify(recorded.call.arguments), 400);
      const resultText = truncateMiddle(contentText(replayed.content), 400);
      replayMismatches.push(
        `To get them back, ${recorded.call.name} ${argumentsText} was run again, but ended otherwise. Check what it left: ${resultText}`,
      );
    }
  }
  session.savedCallCount = restoredCallCount;
  return replayMismatches;
}

/** Executes the last turn's calls that have no result, and tells the model of the restart and of `replayMismatches`. */
export async function executePendingCalls(session: AgentSession, replayMismatches: string[]): Promise<void> {
  const { transcript } = session;
  const calls = listToolCalls(session);
  const executor = new ToolExecutor(session);
  for (const { call, turn } of calls.filter(({ result }) => !result)) {
    executor.recordMessage(await executor.executeCall(call, turn));
    executor.stopSignal.throwIfAborted();
  }
  const lastMessage = transcript.round.messages.findLast((message) => !isInstructionMessage(message));
  if (replayMismatches.length > 0 || (calls.some(hasRunCode) && lastMessage?.role === "toolResult"))
    transcript.append({
      type: "message",
      message: createUserMessage([SANDBOX_RESTARTED_NOTICE, ...replayMismatches].join("\n")),
    });
}

/** Pairs calls with results by index, since calls run sequentially. Ids are unreliable: some providers repeat them. */
function listToolCalls({ transcript }: AgentSession): RecordedToolCall[] {
  const { messages } = transcript.round;
  const results = messages.filter((message) => message.role === "toolResult");
  return messages
    .filter((message) => message.role === "assistant")
    .flatMap((turn) => turn.content.flatMap((call) => (call.type === "toolCall" ? { call, turn } : [])))
    .map((recorded, index) => ({ ...recorded, result: results[index] ?? null }));
}

/** Returns the part of `result` that a replay must reproduce. The output itself varies between executions. */
function getExitStatus(result: ToolResultMessage | null): string {
  return result?.isError
    ? "error"
    : (/\[exit code \d+\]$/.exec(contentText(result?.content ?? []))?.[0] ?? "");
}

function hasRunCode({ call, turn, result }: RecordedToolCall): boolean {
  return result !== null && getToolEffect(call.name) === "runs_code" && turn.stopReason !== "length";
}

function mayHaveChangedFiles(recorded: RecordedToolCall): boolean {
  return (
    hasRunCode(recorded) ||
    (getToolEffect(recorded.call.name) === "writes_file" && recorded.result?.isError === false)
  );
}
