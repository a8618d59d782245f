import type { Candidate } from "../../core/candidate.ts";
import type { CheckOutcome, CommandOutcome } from "../../core/outcome.ts";
import {
  getById,
  SCOPE_CHECK_ID,
  type CheckStep,
  type CommandStep,
  type Phase,
  type Plan,
  type ReviewStep,
  type Step,
  type VerificationStep,
} from "../../core/plan.ts";
import { findAncestorIds, findDescendantIds } from "../../util/graph.ts";
import type { RunState } from "../state/replay.ts";

const IMPLICIT_SCOPE_CHECK: CheckStep = {
  kind: "check",
  // Not a valid id in any config format, so it cannot collide.
  id: "(scope)",
  checkId: SCOPE_CHECK_ID,
  check: { kind: "scope" },
  required: true,
  dependsOn: [],
  repairedBy: [],
  phase: null,
  runtimeId: "",
};

/** The part of a run's strategy that says when steps and phases are complete. */
export interface CompletionRules {
  /** Returns true if the dependents of `step` may start. `step` is not running, and has no pending retry. */
  isStepComplete(evaluator: StepEvaluator, step: Step): boolean;
  /** Returns true if the phases after `phase` may open. */
  isPhaseComplete(evaluator: StepEvaluator, phase: Phase): boolean;
  /** Returns true if `step` runs again after the tree that it reviewed has changed. */
  shouldRepeatReview(plan: Plan, step: ReviewStep): boolean;
  /** True if a review passes or fails like a check. If false, only the checks that read its reply do. */
  readonly reviewsHaveOutcomes: boolean;
}

export function isVerificationStep(step: Step): step is VerificationStep {
  return step.kind === "check" || step.kind === "review";
}

export function getStepName(step: Step): string {
  return step.kind === "check" ? step.checkId : step.id;
}

/** Evaluates each step of `plan` against the current Candidate of `state`. It caches, so `state` must not change. */
export class StepEvaluator {
  readonly plan: Plan;
  readonly state: RunState;
  /** The engine defines this check itself, so that no config format can omit or weaken it. */
  readonly scopeCheck: CheckStep;
  /** The Plan's steps, with `scopeCheck` first. */
  readonly steps: Step[];
  readonly #rules: CompletionRules;
  readonly #stepsById: Map<string, Step>;
  readonly #advisorSteps: Step[];
  readonly #isOpenByPhase = new Map<string, boolean>();
  #retryDescendantIds: Set<string> | undefined;

  constructor(plan: Plan, state: RunState, rules: CompletionRules) {
    const declaredScopeCheck = plan.steps.find(
      (step) => step.kind === "check" && step.checkId === SCOPE_CHECK_ID,
    );
    this.plan = plan;
    this.state = state;
    this.scopeCheck = { ...IMPLICIT_SCOPE_CHECK, id: declaredScopeCheck?.id ?? IMPLICIT_SCOPE_CHECK.id };
    this.steps = [this.scopeCheck, ...plan.steps.filter((step) => step !== declaredScopeCheck)];
    this.#rules = rules;
    // Includes the declared scope check, whose dependencies still apply to its dependents.
    this.#stepsById = new Map(plan.steps.map((step) => [step.id, step]));
    this.#advisorSteps = plan.steps.filter(({ kind }) => kind === "consult");
  }

  get candidate(): Candidate {
    if (!this.state.candidate) throw new Error("The base commit is not checked out yet.");
    return this.state.candidate;
  }

  get isInScope(): boolean {
    return this.candidate.changes.length === 0 || this.isSatisfied(this.scopeCheck);
  }

  /** The steps that pass or fail. */
  get stepsWithOutcomes(): VerificationStep[] {
    return this.steps
      .filter(isVerificationStep)
      .filter(({ kind }) => kind === "check" || this.#rules.reviewsHaveOutcomes);
  }

  getStep(id: string): Step {
    return this.#stepsById.get(id) as Step;
  }

  /** Returns the outcome of `step` on the current Candidate. An outcome on any other tree does not count. */
  getCheckOutcome(step: VerificationStep): CheckOutcome | undefined {
    const tree = this.state.candidate?.tree ?? "";
    if (step.kind === "check") return this.state.checkOutcomes.get(step.id)?.get(tree);
    const review = this.state.agents.get(step.id);
    if (review?.tree !== tree || !("summary" in review.outcome)) return undefined;
    const { status, summary } = review.outcome;
    if (status === "failed")
      return { status, reason: "rework", summary: "The reviewer requested changes.", detail: summary };
    if (status === "blocked") return { status, reason: "review_blocked", summary };
    return { status: "passed", reason: null, summary };
  }

  /** Returns the last outcome of `step`, unless it is an `after` step and a step that it depends on has worked since. */
  getCommandOutcome(step: CommandStep): CommandOutcome | undefined {
    const { commandOutcomes, workOrder } = this.state;
    const outcome = commandOutcomes.get(step.id);
    if (!outcome || step.timing === "before") return outcome;
    const laterStepIds = new Set(workOrder.slice(workOrder.lastIndexOf(step.id) + 1));
    return findAncestorIds(this.plan.steps, step).isDisjointFrom(laterStepIds) ? outcome : undefined;
  }

  /** Returns true if `step` is an `after` step whose dependencies are satisfied, and the Candidate is empty. */
  isCommandSkipped(step: CommandStep): boolean {
    return (
      step.timing === "after" && this.candidate.changes.length === 0 && this.#areDependenciesSatisfied(step)
    );
  }

  hasPassed(step: VerificationStep): boolean {
    return this.getCheckOutcome(step)?.status === "passed";
  }

  /** Returns true if `step` has ended, and need not run again for the current Candidate. */
  hasRun(step: Step): boolean {
    if (step.kind === "check") return this.getCheckOutcome(step) !== undefined;
    if (step.kind === "command")
      return this.getCommandOutcome(step) !== undefined || this.isCommandSkipped(step);
    // An advisor step runs only as a retry.
    if (step.kind === "consult") return true;
    const record = this.state.agents.get(step.id);
    if (!record) return false;
    const isStaleReview = step.kind === "review" && record.tree !== this.candidate.tree;
    return !isStaleReview || !this.#rules.shouldRepeatReview(this.plan, step);
  }

  /** Returns true if the dependents of `step` may start. */
  isSatisfied(step: Step): boolean {
    if (!this.#isIdle(step)) return false;
    return step === this.scopeCheck
      ? this.hasPassed(this.scopeCheck)
      : this.#rules.isStepComplete(this, step);
  }

  /** Returns true if `step` has not run yet, its phase is open, and its dependencies are satisfied. */
  isReady(step: Step): boolean {
    return (
      this.#isIdle(step) &&
      !this.hasRun(step) &&
      this.#isPhaseOpen(step.phase) &&
      this.#areDependenciesSatisfied(step)
    );
  }

  /** Returns true if `step` has a pending retry, and neither its dependencies nor an advisor step have one. */
  isRetryReady(step: Step): boolean {
    const { running, pendingRetries } = this.state;
    if (!pendingRetries.has(step.id) || running.has(step.id)) return false;
    this.#retryDescendantIds ??= findDescendantIds(this.plan.steps, ({ id }) => pendingRetries.has(id));
    const awaitsAdvisor =
      step.kind !== "consult" && this.#advisorSteps.some(({ id }) => pendingRetries.has(id));
    return !awaitsAdvisor && !this.#retryDescendantIds.has(step.id);
  }

  #isIdle({ id }: Step): boolean {
    return !this.state.running.has(id) && !this.state.pendingRetries.has(id);
  }

  #areDependenciesSatisfied({ dependsOn }: Step): boolean {
    return dependsOn.every((id) => {
      const dependency = this.getStep(id);
      return (
        this.isSatisfied(dependency) &&
        (id !== this.scopeCheck.id || this.#areDependenciesSatisfied(dependency))
      );
    });
  }

  #isPhaseOpen(phaseId: string | null): boolean {
    if (phaseId === null) return true;
    const { phases } = this.plan;
    const isOpen =
      this.#isOpenByPhase.get(phaseId) ??
      (phases.find(({ id }) => id === phaseId)?.after ?? []).every(
        (id) => this.#isPhaseOpen(id) && this.#rules.isPhaseComplete(this, getById(phases, id)),
      );
    this.#isOpenByPhase.set(phaseId, isOpen);
    return isOpen;
  }
}
