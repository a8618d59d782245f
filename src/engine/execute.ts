import { isDeepStrictEqual } from "node:util";
import { BudgetTracker } from "../budget/tracker.ts";
import { computeActiveTimeMs } from "../budget/usage.ts";
import type { Candidate } from "../core/candidate.ts";
import { DiagnosticError } from "../core/diagnostic.ts";
import { computeRunIdentity } from "../core/identity.ts";
import { isAgentStep } from "../core/plan.ts";
import { checkScope } from "../checks/scope/run.ts";
import { CandidateStore } from "./candidate-store.ts";
import type { LockedRun, RunContext } from "./context.ts";
import { RunDeadline } from "./deadline.ts";
import { loadAgentExecutor, runDecisionLoop } from "./decision-loop.ts";
import { runPreflight } from "./preflight.ts";
import { RunEnvironment } from "./run-environment.ts";
import type { StopDecision } from "./scheduler/decision.ts";
import { decideAfterPublication, decideNextAction } from "./scheduler/next-action.ts";
import { replayJournal } from "./state/replay.ts";
import { createPublisherClient, type PublisherClient } from "./publisher-client.ts";
import { stopBaselines } from "./steps/check.ts";
import { publishCandidate, recordPublishOutcome } from "./steps/publish.ts";

/** Checks out the base commit, restores the stored Candidate if there is one, and runs steps until the run stops. */
export async function executeRun(run: LockedRun): Promise<StopDecision> {
  const { plan, journal, cancellation } = run;
  const state = replayJournal(journal.entries);
  const storedCandidate = state.candidate;
  const isReadyToPublish = storedCandidate !== null && decideNextAction(plan, state).kind === "publish";
  using deadline = new RunDeadline(plan, computeActiveTimeMs(journal.entries), cancellation);
  if (run.head !== null) await run.clone.fetchCommit(run.head);
  const revision = storedCandidate?.baseCommit ?? plan.target.baseRevision;
  // Publishing is exempt from the wall time.
  const signal = isReadyToPublish ? cancellation : deadline.stopSchedulingSignal;
  await using environment = new RunEnvironment(run, revision, deadline, signal);

  // The sandboxes are prepared during the preflight. Their failure matters only if there is work to do.
  const sandboxesReady = storedCandidate ? null : environment.prepareSandboxes();
  sandboxesReady?.catch(() => undefined);
  // The agent's modules load while git and Docker work. `startStep` reports a failure to load them.
  if (!isReadyToPublish && plan.steps.some(isAgentStep)) loadAgentExecutor().catch(() => undefined);
  const publisher = await createPublisherClient(run);
  const existingOutcome = isReadyToPublish ? null : await runPreflight(run, publisher, signal);
  if (existingOutcome) {
    recordPublishOutcome(run, existingOutcome);
    return decideAfterPublication(existingOutcome);
  }
  await sandboxesReady;

  const { store, readTargetFile, upstreamTree } = await environment.checkout;
  const context: RunContext = {
    ...run,
    identity: computeRunIdentity(plan, run.runId),
    deadline,
    budgetTracker: new BudgetTracker(run.journal, plan),
    store,
    readTargetFile,
    upstreamTree: run.runInput.revision && upstreamTree,
    candidateStore: new CandidateStore(run.directory, store, run.warnings),
    baselines: new Map(),
    commandBaselines: new Map(),
    getContainerRunner: (runtimeId) => environment.getContainerRunner(runtimeId),
  };
  await using resources = new AsyncDisposableStack();
  resources.defer(() => stopBaselines(context));
  if (storedCandidate) await restoreCandidate(context, storedCandidate);
  else await initializeCandidate(context, environment);

  return await runDecisionLoop(context, async (candidate) => {
    if (storedCandidate) await assertInScope(context, candidate);
    await publishCandidate(context, candidate, publisher as PublisherClient);
  });
}

async function initializeCandidate(
  { plan, head, store, candidateStore, journal }: RunContext,
  environment: RunEnvironment,
): Promise<void> {
  const start =
    head === null
      ? store.base
      : await store.createCandidate(await store.git.runForText(["rev-parse", `${head}^{tree}`]));
  await candidateStore.saveCandidate(start);
  journal.append({ type: "checked_out", start, facts: environment.provenance });
  // A checkpoint can require approval before setup runs.
  if (decideNextAction(plan, replayJournal(journal.entries)).kind === "stop") return;
  // Setup runs now, so that no token is spent on a run whose checks could never run.
  for (const runtimeId of environment.runtimeIds) await environment.getContainerRunner(runtimeId);
}

async function restoreCandidate(
  { candidateStore, directory }: RunContext,
  candidate: Candidate,
): Promise<void> {
  await candidateStore.packfiles.loadPackfiles();
  if (isDeepStrictEqual(await candidateStore.packfiles.restoreCandidate(candidate.tree), candidate)) return;
  throw new DiagnosticError(
    "STATE_UNAVAILABLE",
    "The changes that the journal lists differ from those of the stored tree. Restore the run directory from a copy, or start a new run.",
    { file: directory.path },
  );
}

/** A stored run directory is untrusted, so its scope verdict is not enough to publish `candidate`. */
async function assertInScope({ plan, store }: RunContext, candidate: Candidate): Promise<void> {
  const { status, summary } = await checkScope(plan, candidate, store);
  if (status !== "passed")
    throw new DiagnosticError("VERIFICATION_FAILED", `The saved change is out of scope. ${summary}`);
}
