import { formatList } from "../../../../util/text.ts";
import { truncateName } from "../diagnostic-collector.ts";
import type { CompiledValidation } from "./checks.ts";
import { reportRunBlocker, type LoopCompileContext } from "./context.ts";
import type { LoopNodeStep } from "./nodes.ts";
import type { ResolvedProviders } from "./providers.ts";

// Detects provider setups with which a run would spend its budget but could never succeed.

/** Applies only to a run. Other commands have already warned about each provider and tier. */
export function checkProviderAvailability(
  { nodes, collector, request }: LoopCompileContext,
  steps: readonly LoopNodeStep[],
  { unavailable }: ResolvedProviders,
): void {
  if (request.credentials !== "required") return;
  const reportedCascades = new Set<string>();
  for (const [index, { id, pointer, tier }] of nodes.entries()) {
    const cascade = steps[index]?.node.cascade ?? [];
    if (cascade.some((role) => !unavailable.has(role)) || reportedCascades.has(cascade.join() || tier))
      continue;
    reportedCascades.add(cascade.join() || tier);
    const causes = cascade.slice(0, 5).map((role) => `\n- ${role}: ${unavailable.get(role) ?? ""}`);
    collector.error(
      cascade.length > 0 ? "CONFIG_ENV_MISSING" : "CONFIG_REFERENCE",
      pointer,
      `The node "${truncateName(id)}" has no provider that can be used.${causes.join("") || ` No provider serves the tier ${tier}. Declare one under \`providers\`.`}`,
    );
  }
}

export function checkJudgeIndependence(
  context: LoopCompileContext,
  steps: readonly LoopNodeStep[],
  checks: readonly CompiledValidation[],
  { unavailable }: ResolvedProviders,
): void {
  const { loop, request } = context;
  if (!loop.providers.enforce_judge_independence) return;
  // A missing API key is not an error in the file, and has its own warning.
  const isUsable = (role: string): boolean => request.credentials !== "required" || !unavailable.has(role);
  const usableRoles = new Map(steps.map(({ id, node }) => [id, node.cascade.filter(isUsable)]));
  const dependentJudges = new Map<string, string[]>();
  for (const { id, node } of steps.filter(({ kind }) => kind === "review")) {
    const judgeRoles = usableRoles.get(id) ?? [];
    const builderRoles = new Set(
      node.independence?.of.flatMap((builder) =>
        usableRoles.get(builder)?.length === 1 ? usableRoles.get(builder) : [],
      ),
    );
    if (judgeRoles.length > 0 && judgeRoles.every((role) => builderRoles.has(role)))
      dependentJudges.set(id, judgeRoles);
  }
  for (const { pointer, step } of checks) {
    if (
      step.check.kind !== "judgment" ||
      !step.required ||
      !step.dependsOn.every((id) => dependentJudges.has(id))
    )
      continue;
    const roles = [...new Set(step.dependsOn.flatMap((id) => dependentJudges.get(id) ?? []))];
    reportRunBlocker(
      context,
      "CONFIG_REFERENCE",
      pointer,
      `This validation can never pass: its judge can use only ${formatList(roles)}, which also does the work, and judges must be independent. Give the judge another provider, or set \`enforce_judge_independence: false\`.`,
    );
  }
}
