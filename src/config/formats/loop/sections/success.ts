import { Type, type Static } from "typebox";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import {
  addDefault,
  defineUnboundedArray,
  ValidationMode,
  OVERALL_TARGET,
  NumberSchema,
  defineLoopObject,
  addRule,
  StringSchema,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";

const ScenarioFields = defineLoopObject({
  target: addDescription(
    StringSchema,
    `The goal that the scenario applies to, or \`${OVERALL_TARGET}\`, whose scenarios end the run.`,
  ),
  name: addDescription(StringSchema, "A label for readers of the file."),
  mode: addDescription(
    ValidationMode,
    "`percentage` requires a fraction of the checks to pass. The other modes require all of them.",
  ),
  statement: addDescription(
    StringSchema,
    "What success means, for readers of the file. Only `mode` and `threshold` are evaluated.",
  ),
  threshold: defineOptional(
    NumberSchema,
    "For `percentage`: the fraction of blocking checks that must pass, from 0 to 1.",
  ),
});

const Scenario = Type.Unsafe<Static<typeof ScenarioFields>>({
  ...ScenarioFields,
  if: { required: ["mode"], properties: { mode: { const: "percentage" } } },
  then: {
    required: ["threshold"],
    errorMessage:
      "A percentage scenario needs a threshold. Set `threshold` to the fraction of checks that must pass, from 0 to 1.",
    properties: {
      threshold: addRule(
        {},
        { minimum: 0, maximum: 1 },
        "A threshold is a fraction between 0 and 1. For 90%, write 0.9.",
      ),
    },
  },
});

export const Success = addDefault(
  defineUnboundedArray(Scenario),
  [],
  "E. What counts as success, if not that every check passes.",
);

type RuleContext = LoopValidationContext<{ success: Static<typeof Success> }>;

export function checkSuccess({ loop, collector, names }: RuleContext): void {
  for (const [pointer, { target, mode, threshold }] of listItemsWithPointers("/success", loop.success)) {
    collector.requireKnownName(
      `${pointer}/target`,
      target,
      names.targets,
      "this scenario could never be satisfied",
    );
    if (
      threshold !== undefined &&
      mode !== "percentage" &&
      collector.document.isSubtreeValid(`${pointer}/mode`)
    )
      collector.warn(
        "CONFIG_SCHEMA",
        `${pointer}/threshold`,
        "`threshold` has no effect in this mode. Set `mode: percentage`, or remove `threshold`.",
      );
  }
}
