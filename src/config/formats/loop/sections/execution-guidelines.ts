import { Type, type Static } from "typebox";
import { findCycles, type GraphNode } from "../../../../util/graph.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import {
  addDefault,
  defineNonBlankString,
  defineUnboundedArray,
  defineLoopObject,
  StringSchema,
} from "../fields.ts";
import { truncateName } from "../diagnostic-collector.ts";
import { formatCycle, deduplicateNodes } from "../dependency-graph.ts";
import type { LoopValidationContext } from "../validation-context.ts";

const SECTION_POINTER = "/execution_guidelines";

/** The pattern is only for editors. `parseChain` gives more specific errors. */
const Chain = Type.Unsafe<string>({
  ...StringSchema,
  pattern: "^[^>]+(->[^>]+)+$",
  patternErrorMessage: "Write it as `earlier -> later`.",
});

export const ExecutionGuidelines = addDefault(
  defineLoopObject({
    items: addDefault(
      defineUnboundedArray(
        defineLoopObject({
          name: addDescription(
            defineNonBlankString("Name the phase, so that arrows and stages can refer to it."),
            "The name that `dependency` and a node's `stage` refer to.",
          ),
          guideline: addDescription(
            StringSchema,
            "An instruction for every node of the phase, so that no node has to repeat it.",
          ),
          note: defineOptional(StringSchema, "Why the phase exists, for readers of the file."),
        }),
      ),
      [],
      "The phases. Two phases with no arrow between them run in parallel.",
    ),
    dependency: addDefault(
      defineUnboundedArray(Chain),
      [],
      "Strings such as `a -> b -> c`. They order the phases, which leaves `depends_on` for data dependencies.",
    ),
  }),
  {},
  "I. The phases of the method, and their order.",
);
export type ExecutionGuidelines = Static<typeof ExecutionGuidelines>;

export interface GuidelinePhase extends GraphNode {
  guideline: string;
}

/** Returns the names in `line`, such as `a -> b -> c`, in order, or an error message. */
function parseChain(line: string): string[] | string {
  const names = line.split("->").map((name) => name.trim());
  const quotedLine = `"${truncateName(line.trim())}"`;
  if (names.length < 2)
    return `${quotedLine} has no arrow, so it orders nothing: write it as \`earlier -> later\`.`;
  const emptyIndex = names.indexOf("");
  return emptyIndex < 0
    ? names
    : `${quotedLine} has an empty name at position ${emptyIndex + 1}. Add the name, or remove the arrow.`;
}

/** Returns each arrow of `line` as an `[earlier, later]` pair. A malformed line has none. */
function parseEdges(line: string): [string, string][] {
  const chain = parseChain(line);
  return typeof chain === "string" ? [] : chain.slice(1).map((later, index) => [chain[index] ?? "", later]);
}

/** Does not validate names or detect cycles: `checkExecutionGuidelines` does. */
export function buildGuidelinePhases({ items, dependency }: ExecutionGuidelines): GuidelinePhase[] {
  const edgesByTarget = Map.groupBy(dependency.flatMap(parseEdges), ([, later]) => later);
  return deduplicateNodes(items.map(({ name, guideline }) => ({ id: name, guideline, dependsOn: [] }))).map(
    (phase) => ({
      ...phase,
      dependsOn: [...new Set(edgesByTarget.get(phase.id)?.map(([name]) => name))].filter(
        (name) => name !== phase.id,
      ),
    }),
  );
}

type RuleContext = LoopValidationContext<{
  execution_guidelines: ExecutionGuidelines;
  graph: { nodes: { stage?: string }[] };
}>;

export function checkExecutionGuidelines(context: RuleContext): void {
  const { loop, collector, names } = context;
  const { items, dependency } = loop.execution_guidelines;
  collector.requireUniqueKey(
    `${SECTION_POINTER}/items`,
    items,
    "name",
    "guideline name",
    "arrows and stages that refer to it would be ambiguous",
  );
  for (const [pointer, { guideline }] of listItemsWithPointers(`${SECTION_POINTER}/items`, items))
    collector.warnIfTooShort(
      `${pointer}/guideline`,
      guideline,
      12,
      "Describe how the phase's work should be done.",
    );
  for (const [pointer, { stage }] of listItemsWithPointers("/graph/nodes", loop.graph.nodes)) {
    if (stage !== undefined)
      collector.requireKnownName(
        `${pointer}/stage`,
        stage,
        names.phases,
        "a node of that stage would never be dispatched",
      );
  }

  const hasNoItems = items.length === 0 && names.phases.isComplete;
  if (hasNoItems && dependency.length > 0)
    collector.error(
      "CONFIG_REFERENCE",
      `${SECTION_POINTER}/dependency`,
      "`dependency` has arrows but no guidelines to order. Declare each guideline under `items`.",
    );
  for (const [pointer, line] of listItemsWithPointers(`${SECTION_POINTER}/dependency`, dependency)) {
    const chain = parseChain(line);
    if (typeof chain === "string") collector.error("CONFIG_SCHEMA", pointer, chain);
    else if (!hasNoItems) checkChain(pointer, chain, context);
  }
  checkCycles(context);
}

function checkChain(pointer: string, chain: string[], { collector, names }: RuleContext): void {
  for (const name of new Set(chain))
    collector.requireKnownName(pointer, name, names.phases, "its arrow would order nothing");
  for (const name of new Set(chain.filter((current, index) => current === chain[index + 1])))
    collector.error(
      "CONFIG_REFERENCE",
      pointer,
      `"${truncateName(name)}" cannot come before itself: the phase would never start. Remove that arrow.`,
    );
}

function checkCycles({ loop: { execution_guidelines: guidelines }, collector }: RuleContext): void {
  const pointersByEdge = new Map(
    listItemsWithPointers(`${SECTION_POINTER}/dependency`, guidelines.dependency).flatMap(([pointer, line]) =>
      parseEdges(line).map((edge) => [edge.join("->"), pointer]),
    ),
  );
  for (const cycle of findCycles(buildGuidelinePhases(guidelines)).map((phases) => phases.toReversed())) {
    collector.error(
      "CONFIG_REFERENCE",
      pointersByEdge.get(`${cycle[0]?.id ?? ""}->${cycle[1]?.id ?? ""}`) ?? SECTION_POINTER,
      `These guidelines form a cycle, so none of their phases could ever start: ${formatCycle(cycle)}. Remove an arrow.`,
    );
  }
}
