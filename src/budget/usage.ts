import type { ModelUsage } from "../core/outcome.ts";
import type { CallCost, JournalEntry } from "../journal/entry.ts";

/** Returns the usage of a run, or of step `stepId`. A call counts at its worst case until its cost is recorded. */
export function computeUsage(entries: readonly JournalEntry[], stepId?: string): ModelUsage {
  const costsByCall = new Map<number, CallCost>();
  let transportRetries = 0;
  for (const entry of entries) {
    if (entry.type === "call_settled" && costsByCall.has(entry.call))
      costsByCall.set(entry.call, entry.charge);
    if (entry.type !== "call_admitted" || (stepId !== undefined && entry.stepId !== stepId)) continue;
    costsByCall.set(entry.call, entry.worstCase);
    if (entry.isRetry) transportRetries += 1;
  }

  let totalTokens = 0;
  let costUsd: number | null = 0;
  for (const cost of costsByCall.values()) {
    totalTokens += cost.tokens;
    costUsd = costUsd === null || cost.costUsd === null ? null : costUsd + cost.costUsd;
  }
  return { modelCalls: costsByCall.size, transportRetries, totalTokens, costUsd };
}

/** Returns the wall time that a run has used, excluding the time between processes and the time spent publishing. */
export function computeActiveTimeMs(entries: readonly JournalEntry[]): number {
  const followsInactivePeriod = ({ type }: JournalEntry): boolean =>
    ["resumed", "approved", "limits_raised", "history_lost", "publication_settled", "run_finished"].includes(
      type,
    );
  return entries.reduce(
    (sum, entry, index) =>
      sum + (followsInactivePeriod(entry) ? 0 : Math.max(0, entry.at - (entries[index - 1] ?? entry).at)),
    0,
  );
}
