import { Type, type Static } from "typebox";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineTaggedUnion } from "../../../schema/fields.ts";
import {
  convertExpressionToActionsCron,
  convertIntervalToActionsCron,
  type ActionsCron,
} from "../actions-cron.ts";
import { validateCronExpression } from "../cron.ts";
import {
  definePositiveInteger,
  addDefault,
  defineUnboundedArray,
  defineLoopObject,
  StringSchema,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";

const LoopTrigger = defineTaggedUnion("type", "The kind of trigger.", [
  defineLoopObject(
    {
      type: Type.Literal("cron"),
      expr: addDescription(
        StringSchema,
        "Five numeric fields, in UTC so that daylight saving time skips no run. Both day fields must match.",
      ),
    },
    "Starts a run at the times of a cron expression.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("interval"),
      seconds: addDescription(
        definePositiveInteger("With 0 the loop would run continuously."),
        "The interval between runs, for regular work that needs no particular time of day.",
      ),
    },
    "Starts a run at a fixed interval, or at the closest schedule that Actions supports.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("file_change"),
      path: addDescription(StringSchema, "A file or directory whose change makes the last result stale."),
    },
    "Starts a run on a push to the default branch that changes a path.",
  ),
  defineLoopObject(
    {
      type: Type.Literal("goal_satisfied"),
      goal: addDescription(StringSchema, "The name of a goal of this loop."),
    },
    "Has no effect, since Actions has no such event. A later job can read the action's `goals` output.",
  ),
  defineLoopObject(
    { type: Type.Literal("manual") },
    "Declares that a person starts the loop, so no trigger was omitted by mistake.",
  ),
]);
export type LoopTrigger = Static<typeof LoopTrigger>;

export const Schedules = addDefault(
  defineUnboundedArray(LoopTrigger),
  [],
  "G. The triggers that start a run.",
);

/** Returns null unless `trigger` is an interval or a valid cron expression. */
export function toActionsCron(trigger: LoopTrigger): ActionsCron | null {
  if (trigger.type === "interval") return convertIntervalToActionsCron(trigger.seconds);
  return trigger.type === "cron" && !validateCronExpression(trigger.expr)
    ? convertExpressionToActionsCron(trigger.expr)
    : null;
}

type RuleContext = LoopValidationContext<{ schedules: LoopTrigger[] }>;

export function checkSchedules({ loop, collector, names }: RuleContext): void {
  for (const [pointer, trigger] of listItemsWithPointers("/schedules", loop.schedules)) {
    if (trigger.type === "goal_satisfied") {
      collector.requireKnownName(
        `${pointer}/goal`,
        trigger.goal,
        names.targets,
        "this trigger would never fire",
      );
      collector.warn(
        "CAPABILITY_UNSUPPORTED",
        `${pointer}/goal`,
        "This trigger has no effect, since Actions has no such event. Read the action's `goals` output in a later job.",
      );
    }
    const cronError = trigger.type === "cron" && validateCronExpression(trigger.expr);
    if (cronError)
      collector.error(
        "CONFIG_SCHEMA",
        `${pointer}/expr`,
        `This cron expression would never fire. ${cronError}`,
      );
    const actionsCron = toActionsCron(trigger);
    if (actionsCron?.warning)
      collector.warn(
        "CAPABILITY_UNSUPPORTED",
        `${pointer}/${trigger.type === "cron" ? "expr" : "seconds"}`,
        `${actionsCron.warning}, so \`init --workflow\` writes \`${actionsCron.cron}\`. Use that expression, or another that Actions supports.`,
      );
  }
}
