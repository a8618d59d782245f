import type { PublishOutcome } from "../../core/outcome.ts";
import type { SignedRequestRecord } from "../../journal/entry.ts";
import { listOutboundRequests } from "../../journal/outbound-requests.ts";
import { lookUpRequest, lookUpRun } from "../../publish/client/lookup-client.ts";
import { getPublishDestination } from "../../publish/client/publish.ts";
import { getTrailer, isRunCommit } from "../../publish/github/trailers.ts";
import { computeExponentialBackoffMs, sleepUnlessAborted } from "../../util/backoff.ts";
import { REQUEST_LIFETIME_MS, type RequestLookup } from "../../publish/protocol/messages.ts";
import type { LockedRun, RecoveryMode } from "../context.ts";
import { createStopDecision, type StopDecision } from "../scheduler/decision.ts";
import { getStopDecision, getStopDecisionAfterResume } from "../scheduler/next-action.ts";
import { replayJournal } from "../state/replay.ts";
import { createPublisherClient, type PublisherClient } from "../publisher-client.ts";
import { recordPublishOutcome } from "../steps/publish.ts";
import type { ReceiptEvents } from "./receipt.ts";

const POLL_BACKOFF = { initialMs: 500, maxMs: 15_000 };

/**
 * Determines the external effects of the run's earlier processes, before this process spends or sends anything.
 * Returns the run to execute, or the decision that ends it.
 */
export async function recoverRun(
  run: LockedRun,
  mode: RecoveryMode,
  receiptEvents: ReceiptEvents | null,
): Promise<LockedRun | StopDecision> {
  const { plan, journal } = run;
  if (receiptEvents) return applyReceipt(run, receiptEvents);

  run.progress.startSection("Recovery");
  const requests = listOutboundRequests(journal.entries);
  const pendingPublication = requests.find(({ kind, outcome }) => kind === "publication" && !outcome);
  if (pendingPublication)
    recordPublishOutcome(run, await pollPublishOutcome(run, mode, pendingPublication.request));

  const { historyLossReason, candidate } = replayJournal(journal.entries);
  const hasPendingGate = requests.some(
    (request) => request.kind === "gate" && !request.outcome && request.tree === candidate?.tree,
  );
  if (mode.kind === "reconcile" && (pendingPublication || (historyLossReason === null && !hasPendingGate)))
    return getCurrentStop(run);
  const stop = getStopDecisionAfterResume(plan, journal.entries, Date.now());
  if (stop) return stop;

  const publisher = await createPublisherClient(run);
  const lookup =
    publisher && !pendingPublication ? await lookUpRun(publisher, run.runInput.revision?.pullNumber) : null;
  if (lookup?.state === "confirmed") {
    if (historyLossReason === null && !requests.some(({ kind }) => kind === "publication"))
      journal.append({ type: "history_lost", cause: "This is an old copy of the journal." });
    recordPublishOutcome(run, lookup);
    return getCurrentStop(run);
  }
  const resumedRun =
    historyLossReason === null || candidate ? run : publisher && (await resumeFromBranch(run, publisher));
  if (!resumedRun) {
    const lookupReason = lookup && "reason" in lookup ? ` ${lookup.reason}` : "";
    return createStopDecision(
      "HISTORY_LOST",
      `${historyLossReason ?? ""} What the run has spent is unknown, so it spends no more.${lookupReason} Start a new run.`,
    );
  }
  journal.append({ type: "resumed" });
  return resumedRun;
}

/** The run continues after a gate's verdict. A publication's receipt only settles the outcome. */
function applyReceipt(run: LockedRun, events: ReceiptEvents): LockedRun | StopDecision {
  const { plan, journal } = run;
  const isGateVerdict = events.some(({ type }) => type === "check_finished");
  if (isGateVerdict) journal.append({ type: "resumed" });
  for (const event of events) journal.append(event);
  return isGateVerdict ? (getStopDecision(plan, journal.entries) ?? run) : getCurrentStop(run);
}

function getCurrentStop({ plan, journal }: LockedRun): StopDecision {
  return (
    getStopDecision(plan, journal.entries) ??
    createStopDecision(
      "RESUME_REQUIRED",
      "The run was interrupted, and has no request with an unknown outcome.",
    )
  );
}

async function pollPublishOutcome(
  run: LockedRun,
  { shouldWait }: RecoveryMode,
  request: SignedRequestRecord,
): Promise<PublishOutcome> {
  const publisher = (await createPublisherClient(run)) as PublisherClient;
  const lookup = request as RequestLookup;
  // A working publisher knows the outcome once the request has expired.
  const pollUntil = Math.max(Date.now(), Number(lookup.expiresAtMs)) + REQUEST_LIFETIME_MS;
  for (let pollCount = 0; ; pollCount++) {
    const outcome = await lookUpRequest(publisher, lookup);
    if (outcome.state !== "unknown" || !shouldWait || Date.now() > pollUntil) return outcome;
    const delayMs = computeExponentialBackoffMs(POLL_BACKOFF, pollCount);
    run.progress.logLine(`${outcome.reason} Asking again in ${delayMs / 1000} s.`);
    await sleepUnlessAborted(delayMs, run.cancellation).catch(() => undefined);
    if (run.cancellation.aborted) return outcome;
  }
}

/**
 * If the run's branch has its commit but no pull request, returns `run` with that commit as its `head`. The commit is
 * verified again, since anyone with push access can write its trailers.
 */
async function resumeFromBranch(run: LockedRun, publisher: PublisherClient): Promise<LockedRun | null> {
  const { plan, runId } = run;
  const { headBranch } = getPublishDestination(publisher);
  const tip = await run.clone.findBranchTip(headBranch);
  const commit = tip && { message: tip.message, tree: { sha: tip.tree }, parents: [] };
  if (!commit || !isRunCommit(commit, { task: plan.name, runId })) return null;
  run.progress.logLine(`The run left its commit on ${headBranch}.`);
  const baseRevision = getTrailer(commit, "Base") ?? "";
  return { ...run, head: tip.commit, plan: { ...plan, target: { ...plan.target, baseRevision } } };
}
