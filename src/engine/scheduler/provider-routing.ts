import type { ProviderFallback } from "../../agent/provider-fallback.ts";
import type { IterationStepOptions } from "../../core/iteration.ts";
import type { AgentStep, Plan } from "../../core/plan.ts";
import type { StepEvaluator } from "./step-evaluator.ts";
import { getPerturbation } from "./strategies/perturbation.ts";

export interface ProviderRouting {
  tier: string;
  roleIds: string[];
  /** Why each of the cascade's other roles is not tried. */
  skipReasons: string[];
}

/** Returns the tier and the roles to try for `step`, in order, without those that `fallback` records as failed. */
export function resolveProviderRouting(
  evaluator: StepEvaluator,
  step: AgentStep,
  node: IterationStepOptions,
  fallback: ProviderFallback<string>,
): ProviderRouting {
  const { plan, state } = evaluator;
  const { tier, cascade } =
    step.kind === "task" && getPerturbation(evaluator)?.choice === "escalate" ? node.escalation : node;
  const authorRoleIds = new Set(node.independence?.of.flatMap((id) => state.agents.get(id)?.roleIds ?? []));
  const getSkipReason = (roleId: string): string | undefined =>
    plan.iteration?.unavailable[roleId] ??
    (node.independence?.isStrict && authorRoleIds.has(roleId)
      ? "This provider did the work, and so may not judge it."
      : undefined);
  // The step's own cascade follows, in case the higher tier has no usable role.
  const { remaining, skipped } = fallback.selectProviders(
    [...new Set([...cascade, ...node.cascade])],
    getSkipReason,
  );
  return {
    tier,
    roleIds: remaining.sort((a, b) => Number(authorRoleIds.has(a)) - Number(authorRoleIds.has(b))),
    skipReasons: skipped.map(({ id, cause }) => `${id}: ${cause}`),
  };
}

/** Returns true if the run can succeed without the step. */
export function isOptionalStep({ steps }: Plan, { id, kind }: AgentStep): boolean {
  return (
    kind !== "task" &&
    !steps.some((step) => step.kind === "check" && step.required && step.dependsOn.includes(id))
  );
}
