import { DiagnosticError, toDiagnostic } from "../core/diagnostic.ts";
import type { RunResult } from "../core/result.ts";
import { applyRunInput, EMPTY_RUN_INPUT } from "../core/run-input.ts";
import { JOURNAL_VERSION } from "../journal/entry.ts";
import { cleanUpScratch } from "../sandbox/cleanup.ts";
import { findSiblingScratchDirectories } from "../sandbox/scratch.ts";
import { createDelayedSignal } from "../util/async.ts";
import { computePlanFingerprint } from "../plan/digest.ts";
import { toChecksOnlyPlan } from "../plan/queries.ts";
import type { LockedRun, RunRequest } from "./context.ts";
import { executeRun } from "./execute.ts";
import { buildApprovalEvents } from "./recovery/approval.ts";
import { buildReceiptEvents, type ReceiptEvents } from "./recovery/receipt.ts";
import { recoverRun } from "./recovery/recover.ts";
import { resolveResumedPlan } from "./recovery/stored-plan.ts";
import { reportResult } from "./report-result.ts";
import { RunDirectory } from "./run-directory.ts";
import { createStopDecision, toStopDecision, type StopDecision } from "./scheduler/decision.ts";
import { replayJournal } from "./state/replay.ts";
import { buildRunResult } from "./state/result.ts";
import { assertHasCredential } from "./publisher-client.ts";

/**
 * The engine's one entry point. Locks the run directory, recovers a stored run, executes the Plan, and writes and
 * posts the result. Throws if it rejects `request`, or cannot write the journal or the result files. Any other
 * failure is in the returned result.
 */
export async function runPlan(request: RunRequest): Promise<RunResult> {
  const directory = new RunDirectory(request.runRoot, request.runId, request.vault);
  using lock = await directory.acquireLock();
  // This process holds the lock, so the sibling scratch directories are stale.
  const cleanupWarnings = await Promise.all(
    findSiblingScratchDirectories(request.host.scratch).map((scratch) =>
      cleanUpScratch(scratch, { dockerState: request.host.dockerState }),
    ),
  );
  const { run, receiptEvents } = openRun({
    ...request,
    runInput: request.runInput ?? EMPTY_RUN_INPUT,
    warnings: [...request.warnings, ...cleanupWarnings.flat()],
    directory,
    journal: lock.journal,
    isVerifyOnly: request.head !== null,
    forceAbortSignal: createDelayedSignal(request.cancellation),
  });

  const stop = await recoverAndExecute(run, receiptEvents);
  const lastEntry = run.journal.entries.at(-1);
  if (lastEntry?.type !== "run_finished" || lastEntry.status !== stop.status)
    run.journal.append({ type: "run_finished", status: stop.status });
  return await reportResult(run, run.vault.redactData(buildRunResult(run, stop)));
}

/** Validates `requested` against the journal, starts the journal if it is empty, and resolves the effective Plan. */
function openRun(requested: LockedRun): { run: LockedRun; receiptEvents: ReceiptEvents | null } {
  const { runMode, journal } = requested;
  const recovery = runMode.kind === "run" ? null : runMode;
  const started = journal.entries.find((entry) => entry.type === "run_started");
  if (started) assertCanContinue(requested, started.runId);
  if (!recovery) assertHasCredential(requested);
  const receiptEvents = recovery?.receipt ? buildReceiptEvents(recovery.receipt, requested) : null;
  const configuredPlan = started ? resolveResumedPlan(requested, started) : requested.plan;
  if (!started) startJournal(requested, recovery?.historyLossReason ?? null);

  // The journal's copy is redacted, and is the same for every process of the run.
  const runInput = journal.entries.find((entry) => entry.type === "run_started")?.order ?? EMPTY_RUN_INPUT;
  const fullPlan = applyRunInput(configuredPlan, runInput);
  // A run whose history is lost cannot know its remaining budget, so it runs no agent.
  const isHistoryLost = replayJournal(journal.entries).historyLossReason !== null;
  const plan = isHistoryLost ? toChecksOnlyPlan(fullPlan) : fullPlan;
  if (recovery?.approval) {
    for (const event of buildApprovalEvents(recovery.approval, plan, journal.entries)) journal.append(event);
  }
  return { run: { ...requested, runInput, plan }, receiptEvents };
}

function assertCanContinue({ runMode, runId, directory }: LockedRun, storedRunId: string): void {
  if (runMode.kind === "run") {
    throw new DiagnosticError(
      "RECOVERY_REQUIRED",
      `${directory.path} already holds a run. Use \`resume\` to continue that run, or another run id to start a new one.`,
    );
  }
  if (storedRunId !== runId) {
    throw new DiagnosticError(
      "RECOVERY_REQUIRED",
      `${directory.path} holds the run ${storedRunId}. Rename the directory to that run id.`,
    );
  }
}

function startJournal({ journal, runId, plan, runInput }: LockedRun, historyLossReason: string | null): void {
  journal.append({
    type: "run_started",
    version: JOURNAL_VERSION,
    runId,
    task: plan.name,
    ...computePlanFingerprint(plan),
    contractHash: plan.contractHash,
    order: runInput,
  });
  if (historyLossReason) journal.append({ type: "history_lost", cause: historyLossReason });
}

async function recoverAndExecute(run: LockedRun, receiptEvents: ReceiptEvents | null): Promise<StopDecision> {
  const { runMode, journal } = run;
  const toFailure = (error: unknown): StopDecision => {
    const diagnostic = toDiagnostic(error);
    // A publication with an unknown outcome needs `reconcile`, whatever else failed.
    return replayJournal(journal.entries).publication?.state === "unknown"
      ? createStopDecision("RECOVERY_REQUIRED", diagnostic.message)
      : toStopDecision(diagnostic);
  };
  // A failed recovery is not journalled as a halt, since it says nothing about the run itself.
  const recovered =
    runMode.kind === "run" ? run : await recoverRun(run, runMode, receiptEvents).catch(toFailure);
  if ("status" in recovered) return recovered;
  try {
    return await executeRun(recovered);
  } catch (error) {
    journal.append({ type: "halted", stepId: null, diagnostic: toDiagnostic(error) });
    return toFailure(error);
  }
}
