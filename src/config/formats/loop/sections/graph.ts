import { Type, type Static } from "typebox";
import { findCycles, groupByTopologicalLevel } from "../../../../util/graph.ts";
import { formatList } from "../../../../util/text.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional, defineTaggedUnion } from "../../../schema/fields.ts";
import {
  definePositiveInteger,
  defineEnum,
  NonNegativeInteger,
  addDefault,
  BooleanSchema,
  defineUnboundedArray,
  NumberSchema,
  defineLoopObject,
  addRule,
  StringSchema,
  StringList,
  LoopTier,
} from "../fields.ts";
import { truncateName } from "../diagnostic-collector.ts";
import {
  checkDependencies,
  deduplicateNodes,
  buildNodePhaseGraph,
  type DependencyNode,
} from "../dependency-graph.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import { buildGuidelinePhases, type ExecutionGuidelines } from "./execution-guidelines.ts";

const NODES_POINTER = "/graph/nodes";

const LoopNodeConfig = defineLoopObject({
  id: addDescription(StringSchema, "The id that `depends_on` and `per_node` refer to."),
  role: addDescription(
    defineEnum(["builder", "judge", "manager", "adversary", "researcher"]),
    "Separates building from judging: only a judge's verdict counts.",
  ),
  instruction: addDescription(
    StringSchema,
    "The node's task. A node starts with no history, so the instruction must be self-contained.",
  ),
  depends_on: addDefault(
    StringList,
    [],
    "The ids of the nodes whose output this node reads. Other entries distort the critical path: to order the method, use `stage`.",
  ),
  goals: addDefault(StringList, [], "The goals that the node works on. Its prompt includes their checks."),
  tier: addDefault(
    LoopTier,
    "standard",
    "The model tier that the node needs, so that simple work can use a cheaper model.",
  ),
  provider: defineOptional(
    StringSchema,
    "A provider id that overrides the tier's cascade, for example to keep a judge off the builder's model.",
  ),
  skills: addDefault(
    StringList,
    [],
    "The skills that are listed in the node's prompt. Others are omitted, which keeps the prompt short.",
  ),
  stage: defineOptional(
    StringSchema,
    "The name of a guideline. The node receives that guideline, and waits for that phase.",
  ),
  weight: addDefault(
    addRule(
      NumberSchema,
      { exclusiveMinimum: 0 },
      "A weight must be above 0, since the critical path is computed from it. Set the node's relative amount of work.",
    ),
    1,
    "The node's amount of work, relative to other nodes. It determines the critical path and the number of workers.",
  ),
  isolated: addDefault(
    BooleanSchema,
    false,
    "Declares that the node needs no file from a concurrent builder. Every node has its own work tree regardless.",
  ),
});
export type LoopNodeConfig = Static<typeof LoopNodeConfig>;

const LoopConcurrencyConfig = defineTaggedUnion("mode", "How the number of workers is chosen.", [
  defineLoopObject(
    { mode: Type.Literal("sequential") },
    "One node at a time, which is the easiest to follow.",
  ),
  defineLoopObject(
    {
      mode: Type.Literal("fixed"),
      max_parallel: addDescription(
        definePositiveInteger("With 0 workers, no node would ever run."),
        "The number of workers, for example to stay within a provider's rate limit.",
      ),
    },
    "Up to `max_parallel` nodes at a time.",
  ),
  defineLoopObject(
    {
      mode: Type.Literal("auto"),
      cap: addDefault(
        NonNegativeInteger,
        16,
        "The maximum number of workers, regardless of the graph's width.",
      ),
      min_marginal_gain: addDefault(
        NumberSchema,
        0.05,
        "The minimum increase in speed-up for which another worker is added.",
      ),
    },
    "As many workers as the graph can use efficiently.",
  ),
]);
export type LoopConcurrencyConfig = Static<typeof LoopConcurrencyConfig>;

export const Graph = addDefault(
  defineLoopObject({
    nodes: addDefault(
      defineUnboundedArray(LoopNodeConfig),
      [],
      "The units of work. If the list is empty, each goal gets one builder.",
    ),
    concurrency: addDescription(
      { ...LoopConcurrencyConfig, default: { mode: "auto" } } as typeof LoopConcurrencyConfig,
      "How many nodes run concurrently. More workers than the graph's width have no effect.",
    ),
  }),
  {},
  "How the work is divided into nodes, so that independent nodes can run concurrently.",
);

type LocatedNode = LoopNodeConfig & DependencyNode & { pointer: string };

type RuleContext = LoopValidationContext<{
  graph: Static<typeof Graph>;
  execution_guidelines: ExecutionGuidelines;
}>;

export function checkGraph(context: RuleContext): void {
  const { loop, collector, names } = context;
  const { nodes, concurrency } = loop.graph;
  if (concurrency.mode === "auto" && concurrency.cap === 0)
    collector.warn(
      "CONFIG_SCHEMA",
      "/graph/concurrency/cap",
      "0 does not disable the cap: one node runs at a time. Set `cap` to the maximum number of workers.",
    );
  if (nodes.length === 0) {
    collector.warn(
      "CONFIG_REFERENCE",
      NODES_POINTER,
      "There are no nodes, so each goal gets one implicit builder. Add nodes to divide the work.",
    );
    return;
  }

  const locatedNodes = listItemsWithPointers(NODES_POINTER, nodes).map(([pointer, node]) => ({
    ...node,
    pointer,
    dependsOn: node.depends_on,
    dependsOnPointer: `${pointer}/depends_on`,
  }));
  collector.requireUniqueKey(NODES_POINTER, nodes, "id", "node id", "a dependency on it would be ambiguous");
  checkDependencies(collector, locatedNodes, names.nodes);
  for (const { pointer, instruction, goals, provider } of locatedNodes) {
    collector.warnIfTooShort(
      `${pointer}/instruction`,
      instruction,
      16,
      "Describe the node's task and its expected output.",
    );
    for (const [goalPointer, goal] of listItemsWithPointers(`${pointer}/goals`, goals))
      collector.requireKnownName(
        goalPointer,
        goal,
        names.targets,
        "the node's work would not count towards any goal",
      );
    if (provider !== undefined)
      collector.requireKnownName(
        `${pointer}/provider`,
        provider,
        names.providers,
        "the node could never be dispatched",
      );
  }
  if (!nodes.some(({ role }) => role === "judge") && collector.canReadList(NODES_POINTER, nodes, "role"))
    collector.warn(
      "CONFIG_REFERENCE",
      NODES_POINTER,
      "There is no judge node, so only detectors check the work, and a `judge` detector gets an implicit judge. Add a node with `role: judge`.",
    );
  const uniqueNodes = deduplicateNodes(locatedNodes);
  if (concurrency.mode !== "sequential") checkParallelBuilders(uniqueNodes, context);
  checkPhaseOrder(uniqueNodes, context);
}

/** Compares builders within each wave only. Builders in a dependency chain never overlap, so they need no warning. */
function checkParallelBuilders(nodes: LocatedNode[], { collector }: RuleContext): void {
  for (const [index, wave] of groupByTopologicalLevel(nodes).levels.entries()) {
    const builders = wave.filter(({ role, isolated }) => role === "builder" && !isolated);
    if (!builders[1]) continue;
    collector.warn(
      "CONFIG_REFERENCE",
      `${builders[1].pointer}/isolated`,
      `The builders ${formatList(builders.map(({ id }) => truncateName(id)))} are in the same wave (${index + 1}) and not isolated, which has no effect here: each works in its own copy, and edits to the same lines conflict. Set \`isolated: true\`, or order them if one needs the other's files.`,
    );
  }
}

/** Warns if the node order and the phase order are each acyclic, but contradict each other. */
function checkPhaseOrder(nodes: LocatedNode[], { loop, collector }: RuleContext): void {
  const phases = buildGuidelinePhases(loop.execution_guidelines);
  if (phases.length === 0 || findCycles(phases).length + findCycles(nodes).length > 0) return;
  for (const cycle of findCycles(buildNodePhaseGraph(nodes, phases))) {
    const blockedNodes = cycle.flatMap(({ node }) => node ?? []);
    collector.warn(
      "CONFIG_REFERENCE",
      blockedNodes[0]?.dependsOnPointer ?? NODES_POINTER,
      `The phases and the dependencies put ${formatList(blockedNodes.map(({ id }) => truncateName(id)))} in opposite orders, so a node needs output that a later phase produces. Change a stage or a dependency.`,
    );
  }
}
