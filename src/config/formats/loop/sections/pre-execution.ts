import type { Static } from "typebox";
import { pluralize } from "../../../../util/text.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import {
  addDefault,
  BooleanSchema,
  defineUnboundedArray,
  defineLoopObject,
  StringSchema,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";

export const PreExecution = addDefault(
  defineUnboundedArray(
    defineLoopObject({
      step: addDescription(
        StringSchema,
        "A part of the task that a person does manually first, to learn what the loop must check.",
      ),
      done: addDefault(BooleanSchema, false, "The loop is rejected until this is true for every step."),
      evidence: defineOptional(StringSchema, "Where the result is, so that a reviewer can verify `done`."),
    }),
  ),
  [],
  "B. The work that is done manually first. A process must be carried out once before it can be described and automated.",
);

type RuleContext = LoopValidationContext<{ pre_execution: Static<typeof PreExecution> }>;

export function checkPreExecution({ loop: { pre_execution: steps }, collector }: RuleContext): void {
  if (steps.length === 0) {
    collector.warn(
      "CONFIG_PRE_EXECUTION",
      "/pre_execution",
      "No manual work is listed. Do the task manually first, and list the steps: the manual runs are the spec.",
    );
  }
  const pendingSteps = steps.filter(
    ({ done }, index) => !done && collector.document.isSubtreeValid(`/pre_execution/${index}`),
  );
  if (pendingSteps.length === 0) return;
  const list = pendingSteps.map(({ step }) => `\n- ${step.trim()}`).join("");
  collector.error(
    "CONFIG_PRE_EXECUTION",
    "/pre_execution",
    `${pluralize(pendingSteps.length, "step")} not done. Automating before understanding produces fast, confident garbage. Do each step manually, and then set \`done: true\`.${list}`,
  );
}
