import type { Static } from "typebox";
import { defineOptional } from "../../../schema/fields.ts";
import { NonNegativeInteger, addDefault, defineLoopObject, StringSchema } from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";

export const Context = addDefault(
  defineLoopObject({
    carry_summaries: addDefault(
      NonNegativeInteger,
      2,
      "The number of previous iteration summaries in a node's prompt, so that it does not repeat what failed. 0 disables summaries.",
    ),
    summary_provider: defineOptional(
      StringSchema,
      "The id of a provider that adds prose to each summary. Without one, summaries cost nothing.",
    ),
    max_summary_chars: addDefault(
      NonNegativeInteger,
      1200,
      "The maximum length of a summary, so that history does not dominate the prompt.",
    ),
  }),
  {},
  "The context that one iteration passes to the next, since each node starts with no history.",
);

type RuleContext = LoopValidationContext<{ context: Static<typeof Context> }>;

export function checkContext({ loop: { context }, collector, names }: RuleContext): void {
  if (context.summary_provider !== undefined)
    collector.requireKnownName(
      "/context/summary_provider",
      context.summary_provider,
      names.providers,
      "no summary would be written",
    );
  if (context.summary_provider !== undefined && context.carry_summaries === 0)
    collector.warn(
      "CONFIG_SCHEMA",
      "/context/summary_provider",
      "`summary_provider` has no effect, since no summary is carried with `carry_summaries: 0`. Raise `carry_summaries`, or remove `summary_provider`.",
    );
  if (context.max_summary_chars === 0)
    collector.warn(
      "CONFIG_SCHEMA",
      "/context/max_summary_chars",
      "With 0 every summary is truncated to an empty string. To disable summaries, set `carry_summaries: 0`.",
    );
}
