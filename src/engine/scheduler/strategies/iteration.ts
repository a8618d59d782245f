import { createWarningDiagnostic } from "../../../core/diagnostic.ts";
import type { IterationRules } from "../../../core/iteration.ts";
import type { RepairRound } from "../../../journal/entry.ts";
import { findAncestorIds, findDescendantIds } from "../../../util/graph.ts";
import { computeDomainHash } from "../../../util/hash.ts";
import { formatList, pluralize, truncateMiddle } from "../../../util/text.ts";
import { createStopDecision, type Decision, type StopDecision } from "../decision.ts";
import {
  buildRetryRequests,
  findBlockedCheck,
  listAssignedFindings,
  summarizeFindings,
  type AssignedFinding,
} from "../findings.ts";
import type { StepEvaluator } from "../step-evaluator.ts";
import { listJudgmentCriteria } from "../../../checks/kinds/judgment.ts";
import { getPassRatio, hasMetPhaseGoals } from "./goals.ts";
import { buildIterationPrompt, listStepFailures, summarizeIteration } from "./iteration-prompts.ts";
import { applyPerturbedOrder } from "./perturbation.ts";
import type { RunStrategy } from "./strategy.ts";

/** A step waits only for its dependencies to end, and the steps repeat until the goals are met or a limit is reached. */
export function createIterationStrategy(rules: IterationRules): RunStrategy {
  return {
    checkpoints: rules.checkpoints,
    reviewsHaveOutcomes: false,
    isStepComplete: (evaluator, step) => evaluator.hasRun(step),
    isPhaseComplete: (evaluator, phase) =>
      evaluator.steps.every(
        (step) =>
          step.phase !== phase.id ||
          evaluator.isSatisfied(step) ||
          // A review of an earlier tree keeps its phase complete.
          (step.kind === "review" && evaluator.state.agents.has(step.id)),
      ) && hasMetPhaseGoals(evaluator, rules, phase),
    // A review that no check reads is not worth a model call for each tree.
    shouldRepeatReview: (plan, step) => listJudgmentCriteria(plan, step).length > 0,
    findAgentFailure: () => null,
    orderSteps: applyPerturbedOrder,
    decideNextRound: (evaluator) =>
      findProviderOutage(evaluator) ?? findBlockedCheck(evaluator) ?? decideNextIteration(evaluator, rules),
    buildPromptSections: (evaluator, step) => buildIterationPrompt(evaluator, rules, step),
    // A Plan that was reduced to its checks has lost its judges, so it cannot say that a goal is met.
    listGoals: (evaluator) =>
      (evaluator.steps.some(({ kind }) => kind === "task") ? rules.goals : []).map((goal) => ({
        id: goal.id,
        holds: evaluator.state.candidate !== null && getPassRatio(evaluator, goal) === 1,
      })),
    listWarnings: (evaluator) =>
      listStepFailures(evaluator).map((message) => createWarningDiagnostic("AGENT_FAILED", message)),
  };
}

function findProviderOutage(evaluator: StepEvaluator): StopDecision | null {
  const { plan, state } = evaluator;
  const records = plan.steps.flatMap(({ id, kind }) => (kind === "task" && state.agents.get(id)) || []);
  if (records.length === 0 || records.some(({ roleIds }) => roleIds.length > 0)) return null;
  return createStopDecision(
    "PROVIDER_UNAVAILABLE",
    `No step found a provider that works. ${listStepFailures(evaluator).join(" ")}`,
  );
}

function decideNextIteration(evaluator: StepEvaluator, rules: IterationRules): Decision | null {
  const { repairs, changesByStep } = evaluator.state;
  // Met goals never outweigh a write that is out of scope, or that a merge rejected.
  const isChangeValid =
    evaluator.isInScope && [...changesByStep.values()].every(({ findings }) => findings.length === 0);
  const hasSucceeded =
    isChangeValid && rules.goals.every((goal) => getPassRatio(evaluator, goal) >= goal.share);
  if (hasSucceeded && rules.stopsOnSuccess) return null;

  const allFindings = listAssignedFindings(evaluator);
  const findings = hasSucceeded ? allFindings : allFindings.filter(({ required }) => required);
  const stepIds = selectStepsToRetry(evaluator, rules, findings, isChangeValid);
  const signature = computeProgressSignature(evaluator, rules);
  const stallCount = repairs.length - 1 - repairs.findLastIndex((repair) => repair.signature !== signature);
  const stop = findStopCondition(evaluator, rules, { findings, stepIds, stallCount });
  if (stop) return hasSucceeded ? null : stop;

  const isPerturbed = rules.perturbation !== null && stallCount >= rules.perturbation.afterStalls;
  const advisorIds = [
    isPerturbed && rules.perturbation?.stepId,
    rules.summaries.carried > 0 && rules.summaries.stepId,
  ].flatMap((id) => id || []);
  const reviewIds = listInterveningReviews(evaluator, stepIds).filter((id) => !stepIds.includes(id));
  const steps: RepairRound["steps"] = [
    ...buildRetryRequests(stepIds, allFindings),
    ...[...advisorIds, ...reviewIds].map((stepId) => ({ stepId, occasion: { kind: "start" as const } })),
  ];
  const summary = truncateMiddle(
    summarizeIteration(evaluator, rules, allFindings),
    rules.summaries.characters,
  );
  return { kind: "repair", repair: { kind: "implementation", signature, steps, summary, isPerturbed } };
}

/** Returns the ids of the steps that are assigned `findings` and have a revision left. An invalid change has no such limit. */
function selectStepsToRetry(
  { plan, state }: StepEvaluator,
  { goals, maxRevisions }: IterationRules,
  findings: AssignedFinding[],
  isChangeValid: boolean,
): string[] {
  const taskIds = new Set(plan.steps.flatMap(({ id, kind }) => (kind === "task" ? id : [])));
  const canRetry = (id: string): boolean =>
    !isChangeValid || !taskIds.has(id) || (state.agents.get(id)?.revisionCount ?? 0) < maxRevisions;
  const listAssignees = (selected: AssignedFinding[]): string[] =>
    selected.flatMap(({ assignedStepIds }) => assignedStepIds).filter(canRetry);
  // One unmet goal may be why an overall check fails, so the other goals' steps are not retried for it yet.
  const goalCheckIds = new Set(goals.flatMap(({ checks, isWhole }) => (isWhole ? [] : checks)));
  const overallCheckIds = new Set(goals.flatMap(({ checks }) => checks)).difference(goalCheckIds);
  const goalStepIds = listAssignees(
    findings.filter(({ sourceStepId }) => !overallCheckIds.has(sourceStepId)),
  );
  return goalStepIds.length > 0 ? goalStepIds : listAssignees(findings);
}

function findStopCondition(
  evaluator: StepEvaluator,
  rules: IterationRules,
  { findings, stepIds, stallCount }: { findings: AssignedFinding[]; stepIds: string[]; stallCount: number },
): StopDecision | null {
  const { stop, limitNames } = evaluator.plan;
  const summary = summarizeFindings(findings);
  if (rules.stallLimit !== null && stallCount >= rules.stallLimit) {
    return createStopDecision(
      "REPEAT_FAILURE",
      `No verdict has changed in ${pluralize(stallCount, "iteration")} (${limitNames.stallLimit}). ${summary}`,
    );
  }
  if (findings.every(({ assignedStepIds }) => assignedStepIds.length === 0))
    return createStopDecision("VERIFICATION_FAILED", describeUnfixableGoals(evaluator, rules, summary));
  if (1 + evaluator.state.repairs.length >= stop.maxAttempts) {
    return createStopDecision(
      "ATTEMPT_LIMIT",
      `No iteration is left (${limitNames.maxAttempts} is ${stop.maxAttempts}). ${summary}`,
    );
  }
  if (stepIds.length === 0) {
    return createStopDecision(
      "ATTEMPT_LIMIT",
      `No step that could fix the findings has a revision left (${limitNames.maxRevisions} is ${rules.maxRevisions}). ${summary}`,
    );
  }
  return null;
}

function describeUnfixableGoals(
  evaluator: StepEvaluator,
  { goals }: IterationRules,
  summary: string,
): string {
  const unmetGoalIds = goals.filter((goal) => getPassRatio(evaluator, goal) < goal.share).map(({ id }) => id);
  const unstartedIds = evaluator.steps
    .filter(({ id, kind }) => (kind === "task" || kind === "review") && !evaluator.state.agents.has(id))
    .map(({ id }) => id);
  const deadlockNote =
    unstartedIds.length > 0
      ? ` These steps never started, since they wait for a phase or a step that waits for them: ${formatList(unstartedIds)}.`
      : "";
  return `No step can fix the unmet goals: ${formatList(unmetGoalIds)}. ${summary}${deadlockNote}`;
}

/** Equal for two iterations with the same scope verdict, passed check counts and number of started tasks. */
function computeProgressSignature(evaluator: StepEvaluator, { goals }: IterationRules): string {
  const { plan, state, candidate, scopeCheck } = evaluator;
  const hasPassed = (id: string): boolean =>
    state.checkOutcomes.get(id)?.get(candidate.tree)?.status === "passed";
  return computeDomainHash("loopwright.dev/progress/v1", [
    evaluator.getCheckOutcome(scopeCheck)?.status === "failed",
    goals.map(({ checks }) => checks.filter(hasPassed).length),
    plan.steps.filter(({ id, kind }) => kind === "task" && state.agents.has(id)).length,
  ]);
}

/** Returns the reviews that lie between two of `stepIds`. They run again, so that the later step gets a current reply. */
function listInterveningReviews({ plan: { steps }, state }: StepEvaluator, stepIds: string[]): string[] {
  const retriedIds = new Set(stepIds);
  const descendantIds = findDescendantIds(steps, ({ id }) => retriedIds.has(id));
  const ancestorIds = findAncestorIds(steps, { id: "", dependsOn: stepIds });
  return steps
    .filter(
      ({ id, kind }) =>
        kind === "review" && state.agents.has(id) && descendantIds.has(id) && ancestorIds.has(id),
    )
    .map(({ id }) => id);
}
