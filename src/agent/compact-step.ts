import { findAncestorIds } from "../util/graph.ts";
import type { AgentOutcome } from "../core/outcome.ts";
import type { AgentStepContext } from "./step-context.ts";
import { compactTranscript } from "./context/compaction.ts";
import { computeContextBudget } from "./context/context-budget.ts";
import { Transcript } from "./context/transcript.ts";
import type { ModelClient } from "./model/client.ts";

/** Summarises the conversation of every step that the compact step depends on, directly or transitively. */
export async function runCompactStep(
  stepContext: AgentStepContext,
  modelClient: ModelClient,
): Promise<AgentOutcome> {
  const { plan, step, transcriptDirectory, vault } = stepContext;
  const ancestorIds = findAncestorIds(plan.steps, step);
  const summaries: string[] = [];
  for (const { id } of plan.steps.filter((planStep) => ancestorIds.has(planStep.id))) {
    const transcript = new Transcript(transcriptDirectory, id, vault);
    const { prompt, messages } = transcript.conversation;
    const summaryBytes = computeContextBudget(modelClient.window.maxRequestBytes, prompt, []).summaryBytes;
    if (messages.length > 0)
      await compactTranscript(transcript, modelClient, { keptMessageCount: 0, summaryBytes });
    const { summary } = transcript.conversation;
    if (summary !== null) summaries.push(`${id}: ${summary}`);
  }
  return {
    status: "completed",
    summary: summaries.join("\n\n") || "There was no conversation to summarise.",
  };
}
