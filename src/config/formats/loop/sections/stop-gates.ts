import type { Static } from "typebox";
import { defineOptional } from "../../../schema/fields.ts";
import {
  definePositiveInteger,
  NonNegativeInteger,
  addDefault,
  UsdAmount,
  BooleanSchema,
  defineLoopObject,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";

const SECTION_POINTER = "/stop_gates";
const ITERATION_WARNING_THRESHOLD = 100;
const ZERO_LIMIT_MESSAGE = "With 0 the run would stop immediately. For no limit, omit the key.";

export const StopGates = addDefault(
  defineLoopObject({
    max_iterations: addDefault(
      definePositiveInteger("With 0 the loop would never run."),
      10,
      "The maximum number of iterations. It stops a loop that keeps changing but never converges.",
    ),
    max_revisions_per_node: addDefault(
      definePositiveInteger("With 0 no node would ever run."),
      3,
      "The maximum number of revisions of one node, so that a node that keeps failing cannot exhaust the budget.",
    ),
    max_wall_clock_seconds: defineOptional(
      definePositiveInteger(ZERO_LIMIT_MESSAGE),
      "The timeout of the whole run, regardless of what it spends.",
    ),
    max_tokens: defineOptional(
      definePositiveInteger(ZERO_LIMIT_MESSAGE),
      "The token limit of the run. It bounds spending even where no price is known.",
    ),
    max_cost_usd: defineOptional(
      UsdAmount,
      "The cost limit of the run. Every provider's price must then be known.",
    ),
    no_progress_iterations: addDefault(
      NonNegativeInteger,
      3,
      "Stops the loop when its verdicts have not changed for this many iterations. 0 disables the limit.",
    ),
    no_progress_iterations_randomness: defineOptional(
      definePositiveInteger("With 0 the loop would change its approach before it had stalled."),
      "After this many stalled iterations, the loop tries a different approach. It must be less than `no_progress_iterations`, or the loop stops first.",
    ),
    stop_on_overall_success: addDefault(
      BooleanSchema,
      true,
      "If false, the loop continues after it has succeeded, to monitor the result.",
    ),
  }),
  {},
  "F. Limits, any one of which stops the run, so that an unsolvable task still ends.",
);

type RuleContext = LoopValidationContext<{ stop_gates: Static<typeof StopGates> }>;

export function checkStopGates({ loop: { stop_gates: gates }, collector }: RuleContext): void {
  const { no_progress_iterations: stallLimit, no_progress_iterations_randomness: randomness } = gates;
  const warn = (key: string, message: string): void =>
    collector.warn("BUDGET_INCONSISTENT", SECTION_POINTER + key, message);
  if (gates.max_iterations > ITERATION_WARNING_THRESHOLD) {
    warn(
      "/max_iterations",
      `A loop that cannot converge in ${ITERATION_WARNING_THRESHOLD} iterations usually has a miscalibrated verifier. Review the validations, and lower max_iterations.`,
    );
  }
  if (stallLimit === 0)
    warn(
      "/no_progress_iterations",
      "With 0, staleness detection is off, and a stuck loop runs until it reaches another limit. Use at least 1.",
    );
  if ((gates.max_tokens ?? gates.max_cost_usd ?? gates.max_wall_clock_seconds) === undefined) {
    warn(
      "",
      "There is no token, cost or time limit, so an unsolvable task will bill until someone notices, or until the high default limits stop the run. Set max_tokens, max_cost_usd or max_wall_clock_seconds.",
    );
  }
  if (
    randomness !== undefined &&
    randomness >= stallLimit &&
    collector.document.isSubtreeValid(`${SECTION_POINTER}/no_progress_iterations`)
  ) {
    collector.error(
      "BUDGET_INCONSISTENT",
      `${SECTION_POINTER}/no_progress_iterations_randomness`,
      stallLimit === 0
        ? "no_progress_iterations is 0, so staleness is never counted and this threshold can never fire. Raise no_progress_iterations, or remove this key."
        : `This value must be less than no_progress_iterations (${stallLimit}), or the loop stops before it tries a different approach. Lower this value, or raise no_progress_iterations.`,
    );
  }
}
