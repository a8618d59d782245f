import type { Static } from "typebox";
import { joinPointer } from "../../../document/config-document.ts";
import { defineOptional } from "../../../schema/fields.ts";
import {
  definePositiveInteger,
  addDefault,
  defineUnboundedMap,
  defineLoopObject,
  StringList,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import type { Graph } from "./graph.ts";

const NodeLimit = definePositiveInteger("With 0 a node could do nothing. For no limit, omit the key.");

const ConstraintSet = defineLoopObject({
  rules: addDefault(StringList, [], "Instructions for restrictions that no path or command can express."),
  forbidden_paths: addDefault(
    StringList,
    [],
    "Paths that must not change, such as the checks that verify the work.",
  ),
  forbidden_commands: addDefault(
    StringList,
    [],
    "Commands whose effects could not be undone by discarding the change.",
  ),
  max_tokens: defineOptional(
    NodeLimit,
    "The token limit of one node, so that it cannot spend the whole run's budget.",
  ),
  max_seconds: defineOptional(NodeLimit, "The timeout of one node, so that it cannot block its dependents."),
  human_checkpoint: addDefault(
    StringList,
    [],
    "Irreversible actions that require a person's approval, regardless of grants.",
  ),
});
export type ConstraintSet = Static<typeof ConstraintSet>;

export const Constraints = addDefault(
  defineLoopObject({
    global: addDefault(
      ConstraintSet,
      {},
      "Constraints for every node, including nodes that are added later.",
    ),
    per_node: addDefault(
      defineUnboundedMap(ConstraintSet),
      {},
      "Constraints by node id. Lists are appended to the global lists, and limits override the global limits.",
    ),
  }),
  {},
  "H. What a node may not do, even to meet a goal.",
);

/** Keeps concurrent nodes from reverting each other's work. */
export const PARALLEL_GIT_RULES = [
  "Do not run git stash or git reset.",
  "Use git only to commit a file that you name.",
  "Leave slow commands until the work is being tested.",
];

const NO_CONSTRAINTS: ConstraintSet = {
  rules: [],
  forbidden_paths: [],
  forbidden_commands: [],
  human_checkpoint: [],
};

export function getNodeConstraints(
  { constraints: { per_node: perNode } }: { constraints: Static<typeof Constraints> },
  id: string,
): ConstraintSet {
  return (Object.hasOwn(perNode, id) ? perNode[id] : undefined) ?? NO_CONSTRAINTS;
}

export function mergeConstraints(global: ConstraintSet, nodeConstraints: ConstraintSet): ConstraintSet {
  return {
    ...global,
    ...nodeConstraints,
    rules: [...global.rules, ...nodeConstraints.rules],
    forbidden_paths: [...global.forbidden_paths, ...nodeConstraints.forbidden_paths],
    forbidden_commands: [...global.forbidden_commands, ...nodeConstraints.forbidden_commands],
    human_checkpoint: [...global.human_checkpoint, ...nodeConstraints.human_checkpoint],
  };
}

type RuleContext = LoopValidationContext<{
  constraints: Static<typeof Constraints>;
  graph: Static<typeof Graph>;
}>;

export function checkConstraints({ loop, collector, names }: RuleContext): void {
  // If the graph has no nodes, each goal gets a builder with the goal's name.
  const nodes =
    loop.graph.nodes.length === 0 && names.nodes.isComplete ? { ...names.goals, noun: "node" } : names.nodes;
  for (const id of Object.keys(loop.constraints.per_node))
    collector.requireKnownName(
      joinPointer("/constraints/per_node", id),
      id,
      nodes,
      "these constraints would apply to no node",
    );
}
