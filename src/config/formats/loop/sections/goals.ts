import type { Static } from "typebox";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import {
  NonNegativeInteger,
  addDefault,
  defineNonBlankString,
  defineUnboundedArray,
  OVERALL_TARGET,
  defineLoopObject,
  addRule,
  StringSchema,
  StringList,
} from "../fields.ts";
import { checkDependencies } from "../dependency-graph.ts";
import type { LoopValidationContext } from "../validation-context.ts";

const Goal = defineLoopObject({
  name: addDescription(
    addRule(
      defineNonBlankString("Name the goal, so that a validation can target it."),
      { not: { const: OVERALL_TARGET } },
      `"${OVERALL_TARGET}" is reserved: as a target it refers to the whole loop. Rename the goal.`,
    ),
    "The name that validations and nodes refer to.",
  ),
  description: addDescription(
    StringSchema,
    "What is true once the goal is met. Nodes get no other description of the goal.",
  ),
  depends_on: addDefault(StringList, [], "The names of the goals that must be worked on before this one."),
  priority: defineOptional(
    NonNegativeInteger,
    "Orders goals that do not depend on each other. The lowest value starts first.",
  ),
});

export const Goals = addDescription(
  addRule(
    defineUnboundedArray(Goal),
    { minItems: 1 },
    "There are no goals, so the loop has nothing to achieve. Add a goal.",
  ),
  "C. What must be achieved, in parts that can each be checked.",
);

type RuleContext = LoopValidationContext<{ goals: Static<typeof Goals> }>;

export function checkGoals({ loop: { goals }, collector, names }: RuleContext): void {
  const locatedGoals = listItemsWithPointers("/goals", goals);
  collector.requireUniqueKey(
    "/goals",
    goals,
    "name",
    "goal name",
    "a validation that targets it would be ambiguous",
  );
  for (const [pointer, { description }] of locatedGoals)
    collector.warnIfTooShort(
      `${pointer}/description`,
      description,
      12,
      "Describe what is true once the goal is met.",
    );
  checkDependencies(
    collector,
    locatedGoals.map(([pointer, goal]) => ({
      id: goal.name,
      dependsOn: goal.depends_on,
      dependsOnPointer: `${pointer}/depends_on`,
    })),
    names.goals,
  );
}
