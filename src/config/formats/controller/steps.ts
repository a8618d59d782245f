import { findAncestorIds, groupByTopologicalLevel } from "../../../util/graph.ts";
import { getById, type Check, type Step } from "../../../core/plan.ts";
import { compileLocalCheck } from "../../../checks/registry.ts";
import { compileCommandStep } from "../../resolve/command-step.ts";
import type { RegistryHandler } from "./handler-schema.ts";
import { getHandlerCheckId, type BoundStep } from "./handlers.ts";
import type { TrustedRegistry } from "./registry-schema.ts";
import type { BoundRole } from "./roles.ts";

type RegistrySpec = TrustedRegistry["spec"];

/** Compiles the Plan's steps from a task and a registry that have no errors. */
export function compileBoundSteps(
  boundSteps: BoundStep[],
  roles: BoundRole[],
  requiredCheckIds: string[],
  registry: RegistrySpec,
): Step[] {
  const findRole = (step: BoundStep | undefined): BoundRole | undefined =>
    roles.find(({ role }) => role.id === step?.roleId);
  const isImplicit = ({ handler }: BoundStep): boolean =>
    handler.kind === "check" && getHandlerCheckId(handler) === null;
  const listDependencies = (step: BoundStep): string[] =>
    step.dependsOn.flatMap((id) =>
      isImplicit(getById(boundSteps, id)) ? listDependencies(getById(boundSteps, id)) : id,
    );
  const writers = boundSteps.filter(
    (step) =>
      step.handler.implementation === "pi.agent.v1" &&
      step.handler.parameters.purpose === "task" &&
      findRole(step)?.role.tools.some((tool) => ["write", "edit", "bash"].includes(tool)),
  );
  /** Returns the last writing steps among the ancestors of `step` or, if there are none, among all steps. */
  const findRepairSteps = (step: BoundStep): BoundStep[] => {
    const ancestorWriters = writers.filter(({ id }) => findAncestorIds(boundSteps, step).has(id));
    const candidates = ancestorWriters.length > 0 ? ancestorWriters : writers;
    return candidates.filter(
      ({ id }) => !candidates.some((other) => findAncestorIds(boundSteps, other).has(id)),
    );
  };

  const compileStep = (step: BoundStep): Step => {
    const { id, handler } = step;
    const repairSteps = findRepairSteps(step);
    const repairedBy = repairSteps.map((repairStep) => repairStep.id);
    const runtimeId =
      (findRole(step) ?? findRole(repairSteps[0]) ?? roles[0])?.runtimeId ??
      registry.runtimeProfiles[0]?.id ??
      "";
    const common = { id, dependsOn: [...new Set(listDependencies(step))], phase: null, runtimeId };
    if (handler.kind === "check") {
      const checkId = getHandlerCheckId(handler) ?? "";
      return {
        ...common,
        kind: "check",
        checkId,
        check: compileCheck(handler, registry),
        required: requiredCheckIds.includes(checkId),
        repairedBy,
      };
    }
    if (handler.kind === "command") {
      const ancestorIds = findAncestorIds(boundSteps, step);
      const followsWriter = repairedBy.some((stepId) => ancestorIds.has(stepId));
      return compileCommandStep(handler.parameters, {
        ...common,
        timing: followsWriter ? "after" : "before",
        repairedBy: followsWriter ? repairedBy : [],
      });
    }
    const agent = { ...common, roleId: step.roleId ?? "" };
    if (handler.implementation === "pi.compact.v1") return { ...agent, kind: "compact" };
    const { prompt, purpose } = handler.parameters;
    return purpose === "task"
      ? { ...agent, kind: "task", prompt, onRepair: "continue" }
      : { ...agent, kind: "review", prompt, required: true, repairedBy };
  };
  return groupByTopologicalLevel(boundSteps)
    .levels.flat()
    .filter((step) => !isImplicit(step))
    .map(compileStep);
}

function compileCheck(
  handler: Extract<RegistryHandler, { kind: "check" }>,
  { gateEndpoints = [] }: RegistrySpec,
): Check {
  if (handler.implementation !== "gate.v1") return compileLocalCheck(handler);
  const { endpointRef, gateId } = handler.parameters;
  const { jitter, sendCandidate = false, ...endpoint } = getById(gateEndpoints, endpointRef);
  return { kind: "gate", gateId, endpoint: { ...endpoint, jitterMs: jitter, sendCandidate } };
}
