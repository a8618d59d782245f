import { computeActiveTimeMs, computeUsage } from "../../budget/usage.ts";
import type { RunStatusSummary } from "../../core/status-summary.ts";
import { listOutboundRequests } from "../../journal/outbound-requests.ts";
import type { JournalEntry } from "../../journal/entry.ts";
import { replayJournal, type RunState } from "./replay.ts";

export function buildStatusSummary(
  runId: string,
  journal: readonly JournalEntry[],
  isLocked: boolean,
): RunStatusSummary {
  const state = replayJournal(journal);
  const { candidate, publication, running } = state;
  const first = journal[0];
  const last = journal.at(-1);
  const pendingRequests = listOutboundRequests(journal).filter(
    (outbound) => !outbound.outcome && (outbound.kind === "publication" || outbound.tree === candidate?.tree),
  );
  const hasUnknownOutcome = pendingRequests.some(
    (outbound) => outbound.kind === "publication" || running.has(outbound.stepId),
  );
  const unfinishedStatus = hasUnknownOutcome ? "reconcile_required" : "interrupted";
  const status = isLocked ? "running" : last?.type === "run_finished" ? last.status : unfinishedStatus;
  const startedStepIds = new Set(
    journal.flatMap((entry) => (entry.type === "step_started" ? entry.stepId : [])),
  );
  return {
    runId,
    task: first?.type === "run_started" ? first.task : "",
    status,
    externalEffects:
      publication?.state === "confirmed"
        ? "confirmed"
        : hasUnknownOutcome || status === "reconcile_required"
          ? "unknown"
          : "none",
    pullRequestUrl: publication && "url" in publication ? publication.url : null,
    open: pendingRequests.map(({ kind, request }) => ({ kind, request })),
    candidate: candidate && {
      baseCommit: candidate.baseCommit,
      tree: candidate.tree,
      digest: candidate.digest,
      files: candidate.changes.length,
    },
    steps: [...startedStepIds].map((id) => ({ id, state: getStepState(state, id, isLocked) })),
    usage: { ...computeUsage(journal), wallTimeMs: computeActiveTimeMs(journal) },
    halt: state.halt,
    updatedAt: new Date(last?.at ?? 0).toISOString(),
  };
}

function getStepState(
  { running, agents, commandOutcomes, checkOutcomes, candidate }: RunState,
  id: string,
  isLocked: boolean,
): string {
  if (running.has(id)) return isLocked ? "running" : "interrupted";
  return (
    agents.get(id)?.outcome.status ??
    commandOutcomes.get(id)?.status ??
    checkOutcomes.get(id)?.get(candidate?.tree ?? "")?.status ??
    "pending"
  );
}
