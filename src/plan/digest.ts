import { getCheckDefinition } from "../checks/registry.ts";
import type { LimitChange, PlanFingerprint } from "../core/plan-fingerprint.ts";
import type { LimitKey, Plan } from "../core/plan.ts";
import { computeDomainHash } from "../util/hash.ts";

// Journals, run ids and comments store these digests, so their input is a stored format. Every key is spelled
// out here or in a check's `getDigestInput`, so that the Plan's keys and defaults can change. Paths, URLs and
// the operator's grants are excluded, so that a run can be resumed on another machine.

/** The default token limits of storage format 1, which the digest still uses if `totalTokens` is null. */
const FORMAT_1_TOKEN_LIMITS = { repair: 5_000_000, iteration: 50_000_000 };

/** Returns the digest of the task, its checks and its limits. */
export function computePlanDigest(plan: Plan): string {
  const { budgets, stop } = plan;
  return computeDomainHash("loopwright.dev/controller/plan/v1", {
    ...buildTaskInput(plan),
    contractHash: plan.contractHash,
    budgets: {
      ...buildEnforcementInput(plan),
      wallTimeMs: budgets.wallTimeMs,
      totalTokens: budgets.totalTokens ?? FORMAT_1_TOKEN_LIMITS[plan.iteration ? "iteration" : "repair"],
      maxCostUsd: budgets.maxCostUsd,
      maxModelCalls: budgets.maxModelCalls,
      maxConcurrency: budgets.maxConcurrency,
      maxFormatRepairs: budgets.maxFormatRepairs,
      maxImplementationRepairs: budgets.maxImplementationRepairs,
      maxTransportRetries: budgets.maxTransportRetries,
    },
    stop: { maxAttempts: stop.maxAttempts, repeatFailureLimit: stop.repeatFailureLimit },
  });
}

/**
 * Returns the digest of the same input as `computePlanDigest`, without the limits that `resume` may raise.
 */
export function computeTaskDigest(plan: Plan): string {
  return computeDomainHash("loopwright.dev/task/v1", {
    ...buildTaskInput(plan),
    ...buildEnforcementInput(plan),
    taskHash: plan.taskHash,
  });
}

function buildTaskInput(plan: Plan): object {
  const { scope, publication } = plan;
  return {
    name: plan.name,
    repository: plan.target.repository.toLowerCase(),
    scope: { writable: scope.writable, protected: scope.protected, guardsCommands: scope.guardsCommands },
    instructions: plan.instructions.map(({ id, kind, text }) => ({ id, kind, text })),
    roles: plan.roles.map(({ id, tools, model }) => [id, tools, model.provider, model.id]),
    runtimes: plan.runtimes.map(({ id, image, setup, network, env }) => [
      id,
      image && { reference: image.reference, digest: image.digest },
      setup && { run: setup.run, rerunOn: setup.rerunOn },
      network,
      env,
    ]),
    steps: plan.steps.map((step) => [
      step.id,
      step.kind,
      step.dependsOn,
      step.kind === "command"
        ? [step.timing, step.lines, step.timeoutMs]
        : step.kind === "check" && [step.required, getCheckDefinition(step.check).getDigestInput(step.check)],
    ]),
    destination: publication && [publication.targetBranch, publication.headBranchPrefix],
  };
}

function buildEnforcementInput({ budgets: { drainReserveMs, enforcement } }: Plan): object {
  return { drainReserveMs, enforcement: { wallTime: enforcement.wallTime, tokens: enforcement.tokens } };
}

/** Returns the same id for every attempt of a workflow run, so that a re-run uses the same branch. */
export function computeWorkflowRunId(githubRunId: number, plan: Plan): string {
  return `gh-${githubRunId}-${computePlanDigest(plan).slice(0, 12)}`;
}

export type FingerprintComparison =
  | { kind: "compatible"; raised: LimitChange[] }
  | { kind: "lowered"; lowered: LimitChange[] }
  | { kind: "different" };

export function computePlanFingerprint(plan: Plan): PlanFingerprint {
  const { budgets, stop, iteration } = plan;
  return {
    planDigest: computePlanDigest(plan),
    taskDigest: computeTaskDigest(plan),
    limits: {
      wallTimeMs: budgets.wallTimeMs,
      totalTokens: budgets.totalTokens,
      maxCostUsd: budgets.maxCostUsd,
      maxModelCalls: budgets.maxModelCalls,
      maxConcurrency: budgets.maxConcurrency,
      maxFormatRepairs: budgets.maxFormatRepairs,
      maxImplementationRepairs: budgets.maxImplementationRepairs,
      maxTransportRetries: budgets.maxTransportRetries,
      maxAttempts: stop.maxAttempts,
      repeatFailureLimit: stop.repeatFailureLimit,
      ...(iteration && { maxRevisions: iteration.maxRevisions, stallLimit: iteration.stallLimit }),
    },
  };
}

/** `plan` is compatible with `stored` if it is the same Plan, or differs only by higher limits. */
export function comparePlanFingerprint(stored: PlanFingerprint, plan: Plan): FingerprintComparison {
  const current = computePlanFingerprint(plan);
  const isSamePlan = current.planDigest === stored.planDigest;
  if (!isSamePlan && current.taskDigest !== stored.taskDigest) return { kind: "different" };

  const changes = (Object.keys(current.limits) as LimitKey[]).flatMap((key) => {
    const from = stored.limits[key];
    const to = current.limits[key] ?? null;
    return from === undefined || from === to ? [] : { key, name: plan.limitNames[key], from, to };
  });
  const isRaised = ({ from, to }: LimitChange): boolean => (to ?? Infinity) > (from ?? Infinity);
  const lowered = changes.filter((change) => !isRaised(change));
  // With the same plan digest, only a default can have changed.
  if (lowered.length > 0 && !isSamePlan) return { kind: "lowered", lowered };
  return { kind: "compatible", raised: changes.filter(isRaised) };
}
