import type { AgentStepContext } from "../../agent/step-context.ts";
import { validateCheckDefinitions } from "../../checks/scope/check-definitions.ts";
import { createStepTimeoutError } from "../../agent/limits/time-limit.ts";
import { preloadApiClient } from "../../agent/model/pi.ts";
import { SANDBOX_RESTARTED_NOTICE } from "../../agent/prompt.ts";
import { createCascadeFallback, isProviderFailure } from "../../agent/provider-fallback.ts";
import { runAgentStep } from "../../agent/run-step.ts";
import type { StepLimit } from "../../budget/limits.ts";
import type { Candidate } from "../../core/candidate.ts";
import { addWarning, DiagnosticError, createWarningDiagnostic } from "../../core/diagnostic.ts";
import type { IterationStepOptions } from "../../core/iteration.ts";
import { MAX_TIMER_MS } from "../../core/limits.ts";
import type { AgentOutcome, StepTrigger } from "../../core/outcome.ts";
import { getIterationOptions, type AgentStep, type Plan } from "../../core/plan.ts";
import { truncateMiddle, formatList } from "../../util/text.ts";
import type { ContainerSession } from "../../workspace/container-session.ts";
import type { PromptSection } from "../../core/run-input.ts";
import type { RunContext } from "../context.ts";
import { isOptionalStep, resolveProviderRouting } from "../scheduler/provider-routing.ts";
import { evaluateRun } from "../scheduler/strategies/select.ts";
import { describeFailure } from "../scheduler/findings.ts";
import { applyChanges } from "./apply-changes.ts";
import { buildConventionSections } from "./conventions.ts";
import { loadPullRequestRenderer } from "./publish.ts";
import { collectDescription } from "../state/description.ts";
import { replayJournal, type RunState } from "../state/replay.ts";
import { StepSnapshotWriter } from "./snapshot-writer.ts";
import { resolveStepOptions } from "./step-options.ts";

const MAX_DELETED_LIST_LENGTH = 600;

/** One scheduled execution of an agent step. */
interface AgentExecution {
  step: AgentStep;
  trigger: StepTrigger;
  state: RunState;
  startCandidate: Candidate;
}

/** Runs an agent step, and journals its end. */
export async function executeAgentStep(context: RunContext, execution: AgentExecution): Promise<void> {
  const iterationOptions = getIterationOptions(execution.step);
  if (iterationOptions) await runProviderCascade(context, execution, iterationOptions);
  else await runStepWithRole(context, execution, true);
}

/** Runs the step with each usable role of its cascade in turn, until the provider of one does not fail. */
async function runProviderCascade(
  context: RunContext,
  execution: AgentExecution,
  iterationOptions: IterationStepOptions,
): Promise<void> {
  const { plan, journal, progress } = context;
  const { step } = execution;
  const fallback = createCascadeFallback(journal, step.id);
  for (let { state } = execution; ; state = replayJournal(journal.entries)) {
    const { evaluator } = evaluateRun(plan, state);
    const { tier, roleIds, skipReasons } = resolveProviderRouting(
      evaluator,
      step,
      iterationOptions,
      fallback,
    );
    const [roleId] = roleIds;
    if (roleId === undefined) {
      const reasons = skipReasons.join(" ");
      // No provider was tried, so a credential or a grant is missing. The run halts, and can be resumed with it.
      if (step.kind === "task" && fallback.listFailures().length === 0)
        throw new DiagnosticError(
          "PROVIDER_UNAVAILABLE",
          `Step "${step.id}" has no usable provider. ${reasons}`,
        );
      const outcome = { status: "failed", summary: `No provider is left. ${reasons}` } as const;
      journal.append({ type: "agent_finished", stepId: step.id, outcome, work: null });
      return;
    }
    const routedStep = { ...step, roleId, node: { ...iterationOptions, tier } };
    const result = await runStepWithRole(
      context,
      { ...execution, step: routedStep, state },
      roleIds.length === 1,
    );
    if (result.kind === "finished") return;
    fallback.recordFailure(roleId, result.cause);
    progress.logLine(`${step.id}: ${roleId} failed. ${result.cause}`);
  }
}

/** Runs `step` with the role `step.roleId`. Journals the step's end, unless its cascade should try another role. */
async function runStepWithRole(
  context: RunContext,
  { step, trigger, state, startCandidate }: AgentExecution,
  isLastRole: boolean,
): Promise<{ kind: "finished" } | { kind: "provider_failed"; cause: string }> {
  const { plan, directory, journal, vault, progress, deadline, store, candidateStore, getContainerRunner } =
    context;
  const { strategy, evaluator } = evaluateRun(plan, state);
  const savedSnapshot = state.stepSnapshots.get(step.id);
  const options = resolveStepOptions(plan, step);
  const { provider } = options;
  const command = provider.kind === "command" ? provider.role : undefined;
  const diff =
    step.kind === "review"
      ? await store.createPatch(store.base.tree, startCandidate.tree, { binary: false })
      : null;

  const isTask = step.kind === "task";
  let conventionSections: Promise<PromptSection[]> | undefined;
  const getConventionSections = (): Promise<PromptSection[]> =>
    (conventionSections ??= isTask ? buildConventionSections(context) : Promise.resolve([]));
  // Starting processes and loading code block the event loop, so they run while Docker starts the container.
  const onStartRequested = (): void => {
    if (provider.kind !== "command") preloadApiClient(provider.role);
    // A failure recurs where the result is needed.
    void Promise.allSettled([getConventionSections(), plan.publication && loadPullRequestRenderer()]);
  };

  // The container starts first, so that no tokens are spent if the sandbox does not work.
  const usesTools = (step.kind === "task" || step.kind === "review") && trigger.kind !== "format";
  const initialCandidate = savedSnapshot
    ? await candidateStore.packfiles.restoreCandidate(savedSnapshot.tree)
    : startCandidate;
  const sessionOptions = { network: command?.network, onStartRequested };
  await using session =
    usesTools || command
      ? await (await getContainerRunner(step.runtimeId)).openSession(initialCandidate, sessionOptions)
      : null;
  const snapshotWriter =
    session && step.kind === "task" ? new StepSnapshotWriter(context, step.id, session, savedSnapshot) : null;
  // A command provider has no conversation to receive a notice, so these deletions become a finding.
  const deletedByReclaim: string[] = [];
  const reclaimDiskSpace = async (): Promise<string | null> => {
    const deleted = await session?.reclaimDiskSpace(plan.submissionPath);
    if (!deleted) return null;
    if (command) deletedByReclaim.push(...deleted);
    return reportFullDisk(context, step.id, deleted);
  };
  // A command provider applies the limit as its program's timeout.
  using stepTimeout = createStepTimeout(step.id, command ? null : options.timeLimit);
  const agentOutcome = await runAgentStep({
    plan,
    step,
    options,
    trigger,
    round: state.roundCounts.get(step.id) ?? 0,
    snapshots: snapshotWriter,
    inputSections: context.runInput.material,
    engineSections: [
      ...strategy.buildPromptSections(evaluator, step),
      ...(session ? (await getContainerRunner(step.runtimeId)).setupNotes : []),
      ...(await getConventionSections()),
    ],
    description: isTask ? collectDescription(plan, journal.entries) : undefined,
    inputs: collectStepInputs(plan, state, step, startCandidate),
    diff: diff?.toString() ?? null,
    shell: session?.shell ?? null,
    reclaimDiskSpace,
    readTargetFile: context.readTargetFile,
    transcriptDirectory: directory.transcriptsPath,
    journal,
    budgetTracker: context.budgetTracker,
    vault,
    progress,
    signal: AbortSignal.any([deadline.abortSignal, stepTimeout.signal]),
    stopSchedulingSignal: deadline.stopSchedulingSignal,
    getAgentTimeLeftMs: () => deadline.getAgentTimeLeftMs(),
    validateCheckDefinition: async (path) =>
      (await validateCheckDefinitions(plan, store, [path])).get(path) ?? null,
  });

  const callCount = (await snapshotWriter?.flushSnapshots()) ?? null;
  context.forceAbortSignal.throwIfAborted();
  const halt = getIterationOptions(step) && agentOutcome.status === "halted" ? agentOutcome.diagnostic : null;
  // If a task's last model fails, the run halts and keeps its work, as it does without a cascade.
  if (halt && isProviderFailure(halt) && (command || !isLastRole || step.kind !== "task"))
    return { kind: "provider_failed", cause: halt.message };
  const endsOnlyStep =
    halt?.code === "NODE_LIMIT" || (halt?.code === "BUDGET_EXHAUSTED" && isOptionalStep(plan, step));
  const outcome: AgentOutcome =
    halt && endsOnlyStep ? { status: "failed", summary: halt.message } : agentOutcome;
  const files =
    session && snapshotWriter && callCount !== null
      ? {
          session,
          snapshotWriter,
          callCount,
          baseTree: savedSnapshot?.baseTree ?? startCandidate.tree,
          deletedByReclaim,
        }
      : null;
  await recordStepEnd(context, step, outcome, files);
  return { kind: "finished" };
}

/** The container of a task step whose agent has ended, and whose files can be kept. */
interface StepFiles {
  session: ContainerSession;
  snapshotWriter: StepSnapshotWriter;
  /** The number of tool calls that the files reflect. */
  callCount: number;
  baseTree: string;
  deletedByReclaim: string[];
}

/** Merges `files` into the Candidate, if there are any, and journals the step's end. */
async function recordStepEnd(
  context: RunContext,
  step: AgentStep,
  outcome: AgentOutcome,
  files: StepFiles | null,
): Promise<void> {
  const { plan, journal, candidateStore } = context;
  const iterationOptions = getIterationOptions(step);
  const event = { type: "agent_finished", stepId: step.id, roleId: iterationOptions && step.roleId } as const;
  if (!files) {
    journal.append({ ...event, outcome, work: null });
    return;
  }
  const snapshot = await files.session.stopAndSnapshot(plan.submissionPath);
  const rejectionMessages = [...files.deletedByReclaim, ...snapshot.rejectionMessages];
  const output = {
    stepId: step.id,
    baseTree: files.baseTree,
    snapshot: { ...snapshot, rejectionMessages },
    protectedGlobs: iterationOptions?.protected ?? [],
  };
  await applyChanges(context, output, async ({ work, stepTree, secretExposure }) => {
    if (outcome.status === "halted") {
      // A resumed step continues from its own files, not from the merged Candidate.
      await candidateStore.packfiles.saveTree(stepTree);
      context.forceAbortSignal.throwIfAborted();
      files.snapshotWriter.recordSnapshot(stepTree, files.callCount, rejectionMessages);
    }
    journal.append({
      ...event,
      outcome: secretExposure ? { status: "halted", diagnostic: secretExposure } : outcome,
      work,
    });
  });
}

/** Logs that step `stepId` filled the disk, and returns the notice for its model. */
function reportFullDisk(
  { warnings, progress, vault }: RunContext,
  stepId: string,
  deleted: string[],
): string {
  const deletedText =
    deleted.length > 0
      ? ` Also deleted: ${truncateMiddle(vault.redactText(formatList(deleted)), MAX_DELETED_LIST_LENGTH)}.`
      : "";
  const message =
    `The disk became full during step ${stepId}, so its sandbox was restarted without the files that git ignores.` +
    `${deletedText} If the task needs more space, free some in the temporary directory (TMPDIR, or RUNNER_TEMP).`;
  progress.logLine(message);
  addWarning(warnings, createWarningDiagnostic("DISK_FULL", message));
  return `The disk became full (no space left on device), so this call's writes may be incomplete. ${SANDBOX_RESTARTED_NOTICE}${deletedText} Use less disk space.`;
}

function createStepTimeout(stepId: string, limit: StepLimit | null): { signal: AbortSignal } & Disposable {
  const controller = new AbortController();
  const timer = limit
    ? setTimeout(
        () => controller.abort(createStepTimeoutError(stepId, limit)),
        Math.min(limit.max, MAX_TIMER_MS),
      )
    : undefined;
  return { signal: controller.signal, [Symbol.dispose]: (): void => clearTimeout(timer) };
}

/** Returns the summaries of the step's dependencies and, on its first run, the checks that have failed on `tree`. */
function collectStepInputs(
  plan: Plan,
  { agents, checkOutcomes }: RunState,
  step: AgentStep,
  { tree }: Candidate,
): AgentStepContext["inputs"] {
  return plan.steps.flatMap(({ id: stepId }) => {
    const outcome = step.dependsOn.includes(stepId) ? agents.get(stepId)?.outcome : undefined;
    if (outcome && "summary" in outcome) return { stepId, summary: outcome.summary };
    const checkOutcome = checkOutcomes.get(stepId)?.get(tree);
    return checkOutcome?.status === "failed" && !agents.has(step.id)
      ? { stepId, summary: describeFailure(checkOutcome) }
      : [];
  });
}
