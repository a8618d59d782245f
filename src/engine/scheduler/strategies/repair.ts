import type { Step } from "../../../core/plan.ts";
import type { RepairRound } from "../../../journal/entry.ts";
import { computeDomainHash } from "../../../util/hash.ts";
import { pluralize } from "../../../util/text.ts";
import { buildCommandSections, listCommandNotices } from "../command-steps.ts";
import { createStopDecision, type Decision, type StopDecision } from "../decision.ts";
import {
  buildRetryRequests,
  findBlockedCheck,
  listAssignedFindings,
  summarizeFindings,
} from "../findings.ts";
import { isVerificationStep, type StepEvaluator } from "../step-evaluator.ts";
import type { RunStrategy } from "./strategy.ts";

/** A step must succeed before its dependents start, and a failure goes back to the steps that can fix it. */
export const REPAIR_STRATEGY: RunStrategy = {
  checkpoints: { start: [], publication: [] },
  reviewsHaveOutcomes: true,
  isStepComplete,
  isPhaseComplete: (evaluator, { id }) =>
    evaluator.steps.every((step) => step.phase !== id || evaluator.isSatisfied(step)),
  shouldRepeatReview: () => true,
  findAgentFailure,
  orderSteps: (_evaluator, steps) => steps,
  decideNextRound: (evaluator) =>
    evaluator.steps.every((step) => evaluator.isSatisfied(step))
      ? null
      : (decideFormatRepair(evaluator) ??
        findBlockedCheck(evaluator) ??
        decideImplementationRepair(evaluator)),
  buildPromptSections: buildCommandSections,
  listGoals: () => [],
  listWarnings: () => [],
};

function isStepComplete(evaluator: StepEvaluator, step: Step): boolean {
  if (isVerificationStep(step))
    return step.required ? evaluator.hasPassed(step) : evaluator.getCheckOutcome(step) !== undefined;
  const { agents, changesByStep } = evaluator.state;
  const hasFindings = Boolean(changesByStep.get(step.id)?.findings.length);
  if (step.kind === "command") {
    const status = evaluator.getCommandOutcome(step)?.status;
    if (status === undefined) return evaluator.isCommandSkipped(step);
    return (status === "passed" || status === "failed_on_base") && !hasFindings;
  }
  const status = agents.get(step.id)?.outcome.status;
  return (status === "completed" || status === "no_change") && !hasFindings;
}

function findAgentFailure({ steps, state }: StepEvaluator): StopDecision | null {
  for (const { id } of steps.filter((step) => !isVerificationStep(step))) {
    const outcome = state.agents.get(id)?.outcome;
    if (outcome?.status === "failed")
      return createStopDecision(
        "AGENT_FAILED",
        `The agent of step "${id}" reported failure: ${outcome.summary}`,
      );
    if (outcome?.status === "blocked")
      return createStopDecision("AGENT_BLOCKED", `The agent of step "${id}" is blocked: ${outcome.summary}`);
  }
  return null;
}

function decideFormatRepair(evaluator: StepEvaluator): Decision | null {
  const retries = evaluator.steps.flatMap(({ id }) => {
    const outcome = evaluator.state.agents.get(id)?.outcome;
    return outcome?.status === "malformed"
      ? { stepId: id, occasion: { kind: "format" as const, problem: outcome.problem } }
      : [];
  });
  if (retries.length === 0) return null;
  const summary = retries
    .map(({ stepId, occasion }) => `Step ${stepId} did not end with a submission: ${occasion.problem}`)
    .join(" ");
  const signature = computeFailureSignature(evaluator, retries);
  return applyRepairLimits(evaluator, { kind: "format", steps: retries, signature }, summary);
}

function decideImplementationRepair(evaluator: StepEvaluator): Decision {
  const findings = listAssignedFindings(evaluator);
  const requiredFindings = findings.filter(({ required }) => required);
  const summary = summarizeFindings(requiredFindings);
  if (
    requiredFindings.length === 0 ||
    requiredFindings.some(({ assignedStepIds }) => assignedStepIds.length === 0)
  ) {
    const cause = evaluator.steps.some(({ kind }) => kind === "task")
      ? ", and no agent step can fix the failure"
      : "";
    const isCommand = requiredFindings.some(({ sourceStepId }) =>
      evaluator.state.commandOutcomes.has(sourceStepId),
    );
    const subject = isCommand ? "A command" : "A required check";
    return createStopDecision("VERIFICATION_FAILED", `${subject} failed${cause}. ${summary}`);
  }

  // The signature omits command output, which contains timings and temporary names.
  const failures = requiredFindings.map(({ finding }) => [finding.source, finding.reason]);
  const signature = computeFailureSignature(evaluator, failures);
  const failureCount = 1 + evaluator.state.repairs.filter((repair) => repair.signature === signature).length;
  if (failureCount >= evaluator.plan.stop.repeatFailureLimit) {
    return createStopDecision(
      "REPEAT_FAILURE",
      `The same tree failed in the same way ${pluralize(failureCount, "time")}. ${summary}`,
    );
  }
  const stepIds = [...new Set(requiredFindings.flatMap(({ assignedStepIds }) => assignedStepIds))];
  const notices = stepIds.flatMap((stepId) =>
    listCommandNotices(evaluator, stepId).map((finding) => ({
      finding,
      assignedStepIds: [stepId],
      sourceStepId: finding.source,
      required: false,
    })),
  );
  const steps = buildRetryRequests(stepIds, [...findings, ...notices]);
  return applyRepairLimits(evaluator, { kind: "implementation", steps, signature }, summary);
}

function computeFailureSignature({ candidate }: StepEvaluator, failures: object): string {
  return computeDomainHash("loopwright.dev/failure/v1", { failures, candidate: candidate.digest });
}

/** Returns the decision to start `repair`, or a stop with `summary` if a limit forbids it. */
function applyRepairLimits({ plan, state }: StepEvaluator, repair: RepairRound, summary: string): Decision {
  const { stop, budgets, limitNames } = plan;
  if (1 + state.repairs.length >= stop.maxAttempts) {
    return createStopDecision(
      "ATTEMPT_LIMIT",
      `No attempt is left (${limitNames.maxAttempts} is ${stop.maxAttempts}). ${summary}`,
    );
  }
  const limitKey = repair.kind === "format" ? "maxFormatRepairs" : "maxImplementationRepairs";
  if (state.repairs.filter(({ kind }) => kind === repair.kind).length >= budgets[limitKey]) {
    return createStopDecision(
      "BUDGET_EXHAUSTED",
      `No repair is left (${limitNames[limitKey]} is ${budgets[limitKey]}). ${summary}`,
    );
  }
  return { kind: "repair", repair };
}
