import type { IterationStepOptions } from "../../../../core/iteration.ts";
import { TIERS, type LoopTier } from "../fields.ts";
import type { ScheduledNode } from "../node-schedule.ts";
import { getNodeConstraints } from "../sections/constraints.ts";
import { getTierCascade } from "../sections/providers.ts";
import type { LoopCompileContext } from "./context.ts";

export type ProviderRoute = Pick<IterationStepOptions, "tier" | "cascade" | "escalation">;

/** The roles that each step may call. */
export interface ProviderRouteTable {
  getRoute(node: Pick<ScheduledNode, "tier" | "provider">): ProviderRoute;
  /** True if perturbation is configured, since only a perturbation escalates a step to a higher tier. */
  canEscalate: boolean;
  /** Null if the loop calls no model for that purpose. */
  perturbation: ProviderRoute | null;
  summary: ProviderRoute | null;
  /** Maps each role that a step may call to the lowest token limit among those steps. */
  minTokenLimits: Map<string, number>;
}

export function buildProviderRouteTable({
  loop,
  nodes,
  ids,
  expansionLimit,
}: LoopCompileContext): ProviderRouteTable {
  const cascades = new Map(
    TIERS.map((tier) => [
      tier,
      [...new Set(getTierCascade(loop.providers, tier))].map((id) => ids.roles.getId(id)),
    ]),
  );
  const getRoute: ProviderRouteTable["getRoute"] = ({ tier, provider }) => {
    const getCascade = (level: LoopTier): string[] =>
      provider === undefined ? (cascades.get(level) ?? []) : [ids.roles.getId(provider)];
    const higherTier =
      TIERS.slice(TIERS.indexOf(tier) + 1).find((level) => getCascade(level).length > 0) ?? tier;
    return {
      tier,
      cascade: getCascade(tier),
      escalation: { tier: higherTier, cascade: getCascade(higherTier) },
    };
  };
  const { summary_provider: summaryProvider, carry_summaries: carriedCount } = loop.context;
  const isPerturbed = loop.stop_gates.no_progress_iterations_randomness !== undefined;
  const cheapRoute = getRoute({ tier: "cheap" });
  const perturbation = isPerturbed && cheapRoute.cascade.length > 0 ? cheapRoute : null;
  const summary =
    summaryProvider !== undefined && carriedCount > 0
      ? getRoute({ tier: "cheap", provider: summaryProvider })
      : null;

  const minTokenLimits = new Map<string, number>();
  const recordTokenLimit = (
    roles: string[],
    limit = loop.constraints.global.max_tokens ?? Infinity,
  ): void => {
    for (const id of expansionLimit.trackValue(roles))
      minTokenLimits.set(id, Math.min(limit, minTokenLimits.get(id) ?? limit));
  };
  for (const node of nodes) {
    const { cascade, escalation } = getRoute(node);
    recordTokenLimit(
      isPerturbed ? [...cascade, ...escalation.cascade] : cascade,
      getNodeConstraints(loop, node.id).max_tokens,
    );
  }
  for (const route of [perturbation, summary]) recordTokenLimit(route?.cascade ?? []);
  return { getRoute, canEscalate: isPerturbed, perturbation, summary, minTokenLimits };
}
