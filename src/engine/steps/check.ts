import type { CheckContext } from "../../checks/context.ts";
import { getCheckDefinition, runCheck } from "../../checks/registry.ts";
import type { Candidate } from "../../core/candidate.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { listCheckSteps } from "../../plan/queries.ts";
import { raceWithAbort } from "../../util/async.ts";
import { truncateEnd, truncateMiddle } from "../../util/text.ts";
import { getById, type CheckStep } from "../../core/plan.ts";
import { getCheckLogPath } from "../../core/result.ts";
import type { RunContext } from "../context.ts";
import { getStepName } from "../scheduler/step-evaluator.ts";
import type { RunState } from "../state/replay.ts";
import { MAX_DETAIL_LENGTH, MAX_SUMMARY_LENGTH, truncateOutcomeText } from "./outcome-text.ts";

/** Runs the check of `step` on `candidate`, stores its output, and journals its verdict. */
export async function executeCheckStep(
  context: RunContext,
  step: CheckStep,
  state: RunState,
  candidate: Candidate,
): Promise<void> {
  const { directory, journal, vault, progress } = context;
  const { detail = "", ...outcome } = await runCheck(buildCheckContext(context, step, state, candidate));
  context.forceAbortSignal.throwIfAborted();

  const verdict = vault.redactData(outcome);
  const { finding, testEvidence } = verdict;
  const output = vault.redactText(detail);
  const text = truncateOutcomeText(verdict.summary, output);
  if (output) directory.writeFile(getCheckLogPath(step.checkId, candidate.tree), output);
  journal.append({
    type: "check_finished",
    stepId: step.id,
    verdict: {
      ...verdict,
      ...text,
      finding: finding && truncateMiddle(finding, MAX_DETAIL_LENGTH),
      testEvidence: testEvidence && {
        ...testEvidence,
        notes: testEvidence.notes.map((note) => truncateEnd(note, MAX_SUMMARY_LENGTH)),
      },
    },
  });
  const testLine = testEvidence?.headline ? ` Tests: ${testEvidence.headline}.` : "";
  progress.logLine(`${step.checkId} ${verdict.status}: ${text.summary}${testLine}`);
}

/** Starts each check's work on the base commit, in the background. */
export function prepareChecks(context: RunContext, state: RunState): void {
  for (const step of listCheckSteps(context.plan.steps)) {
    const checkContext = buildCheckContext(context, step, state, context.store.base);
    // The check meets the same error when it runs.
    getCheckDefinition(step.check)
      .prepare?.(step.check, checkContext)
      .catch(() => undefined);
  }
}

/** Aborts the baselines that are still running when the run ends, and waits for their containers to stop. */
export async function stopBaselines({ baselines, deadline, forceAbortSignal }: RunContext): Promise<void> {
  deadline.abortSteps(new DiagnosticError("CANCELLED", "The run has ended."));
  const ends = [...baselines.values()].map(async (baseline) => (await baseline)?.waitForEnd());
  // A Docker engine that does not respond must not keep a cancelled run from writing its result.
  await raceWithAbort(Promise.allSettled(ends), forceAbortSignal).catch(() => undefined);
}

function buildCheckContext(
  context: RunContext,
  step: CheckStep,
  { agents, checkOutcomes }: RunState,
  candidate: Candidate,
): CheckContext {
  const { plan, deadline, store } = context;
  return {
    ...context,
    step,
    candidate,
    loadContent: () => store.readCandidateContent(candidate),
    getContainerRunner: () => context.getContainerRunner(step.runtimeId),
    getTimeLeftMs: () => deadline.getTimeLeftMs(),
    signal: deadline.abortSignal,
    dependencyResults: step.dependsOn.map((id) => ({
      ...agents.get(id),
      checkOutcome: checkOutcomes.get(id)?.get(candidate.tree),
      id: getStepName(getById(plan.steps, id)),
    })),
  };
}
