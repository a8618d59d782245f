import { DiagnosticError } from "../../core/diagnostic.ts";
import type { Plan } from "../../core/plan.ts";
import type { JournalEntry, JournalEvent } from "../../journal/entry.ts";
import type { RunApproval } from "../context.ts";
import { getStopDecisionAfterResume } from "../scheduler/next-action.ts";
import { replayJournal } from "../state/replay.ts";

/** Returns the journal events for an approval. Throws if `digest` matches no pending or earlier request. */
export function buildApprovalEvents(
  { digest, approver }: RunApproval,
  plan: Plan,
  journal: readonly JournalEntry[],
): JournalEvent[] {
  const { approvals, candidate, historyLossReason } = replayJournal(journal);
  const pending = getStopDecisionAfterResume(plan, journal)?.approvalRequest;
  if (pending?.digest.startsWith(digest ?? ""))
    return [{ type: "approved", digest: pending.digest, by: approver }];
  if (digest === null || approvals.some((approval) => approval.digest.startsWith(digest))) return [];
  // Without a journal there is no Candidate yet. The approval applies if the recovered one has this digest.
  if (historyLossReason !== null && !candidate) return [{ type: "approved", digest, by: approver }];
  const expectation = pending ? `The run waits for ${pending.digest}.` : "The run waits for no approval.";
  throw new DiagnosticError(
    "APPROVAL_MISMATCH",
    `${digest} does not match a pending approval. ${expectation} Nothing was approved.`,
  );
}
