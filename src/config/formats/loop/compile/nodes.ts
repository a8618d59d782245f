import type { IterationStepOptions } from "../../../../core/iteration.ts";
import type { AdvisorStep, ReviewStep, TaskStep } from "../../../../core/plan.ts";
import { DEFAULT_RUNTIME } from "../../../../core/runtime.ts";
import { joinPointer } from "../../../document/config-document.ts";
import type { ScheduledNode } from "../node-schedule.ts";
import { mergeConstraints, getNodeConstraints, type ConstraintSet } from "../sections/constraints.ts";
import { toTimeoutMs } from "./budgets.ts";
import type { LoopCompileContext } from "./context.ts";
import { compileForbiddenPaths } from "./paths.ts";
import type { ProviderRoute, ProviderRouteTable } from "./routes.ts";

export type LoopNodeStep = (TaskStep | ReviewStep) & { node: IterationStepOptions };

/** Returns one step for each of `context.nodes`, in the same order. */
export function compileNodeSteps(
  context: LoopCompileContext,
  routes: ProviderRouteTable,
  buildPrompt: (node: ScheduledNode) => string,
): LoopNodeStep[] {
  const { loop, nodes, ids, expansionLimit } = context;
  const findUpstreamBuilders = createBuilderFinder(context);
  return nodes.map((node): LoopNodeStep => {
    const nodeConstraints = getNodeConstraints(loop, node.id);
    const isJudge = node.role === "judge";
    const options = expansionLimit.trackValue({
      ...buildIterationStepOptions(
        routes.getRoute(node),
        mergeConstraints(loop.constraints.global, nodeConstraints),
      ),
      independence: isJudge
        ? { of: findUpstreamBuilders(node), isStrict: loop.providers.enforce_judge_independence }
        : null,
      protected: compileForbiddenPaths(
        context,
        `${joinPointer("/constraints/per_node", node.id)}/forbidden_paths`,
        nodeConstraints.forbidden_paths,
      ),
    });
    const step = {
      id: ids.steps.getId(node.id),
      dependsOn: [...new Set(node.dependsOn)].map((id) => ids.steps.getId(id)),
      phase: node.stage ?? null,
      runtimeId: DEFAULT_RUNTIME.id,
      roleId: options.cascade[0] ?? "",
      prompt: buildPrompt(node),
      node: options,
    };
    return isJudge
      ? { ...step, kind: "review", required: false, repairedBy: [] }
      : { ...step, kind: "task", onRepair: "fresh" };
  });
}

export function buildAdvisorStep(
  { loop, ids }: LoopCompileContext,
  name: string,
  route: ProviderRoute,
): AdvisorStep {
  return {
    kind: "consult",
    id: ids.steps.allocateId(name),
    dependsOn: [],
    phase: null,
    runtimeId: DEFAULT_RUNTIME.id,
    roleId: route.cascade[0] ?? "",
    node: buildIterationStepOptions(route, loop.constraints.global),
  };
}

function buildIterationStepOptions(route: ProviderRoute, constraints: ConstraintSet): IterationStepOptions {
  return {
    ...route,
    independence: null,
    protected: [],
    forbiddenCommands: [...new Set(constraints.forbidden_commands)],
    checkpoints: [...new Set(constraints.human_checkpoint)],
    maxTokens: constraints.max_tokens ?? null,
    maxMs: constraints.max_seconds === undefined ? null : toTimeoutMs(constraints.max_seconds),
  };
}

/**
 * Returns a function that finds the step ids of the builders that a node transitively depends on, or of all builders
 * if there are none. Ancestors are stored as bit sets, to stay fast with many judges.
 */
function createBuilderFinder({ nodes, ids }: LoopCompileContext): (node: ScheduledNode) => string[] {
  const builders = nodes.filter(({ role }) => role === "builder").map(({ id }) => ids.steps.getId(id));
  const ancestorBits = new Map<string, bigint>();
  let nextBit = 1n;
  for (const { id, role, dependsOn } of nodes) {
    const ownBit = role === "builder" ? nextBit : 0n;
    nextBit += ownBit;
    ancestorBits.set(
      id,
      dependsOn.reduce((bits, dependency) => bits | (ancestorBits.get(dependency) ?? 0n), ownBit),
    );
  }
  return ({ id }) => {
    const bits = (ancestorBits.get(id) ?? 0n).toString(2);
    return bits === "0" ? builders : builders.filter((_, index) => bits.at(-1 - index) === "1");
  };
}
