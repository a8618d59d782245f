import type { CheckOutcome } from "../core/outcome.ts";
import type { Check, CheckKind } from "../core/plan.ts";
import type { CheckContext } from "./context.ts";
import type { CheckDefinition } from "./definition.ts";
import { COMMAND_CHECK } from "./kinds/command.ts";
import { FILE_CHECK } from "./kinds/file.ts";
import { GATE_CHECK } from "./kinds/gate.ts";
import { JSON_ARTIFACT_CHECK } from "./kinds/json-artifact.ts";
import { JUDGMENT_CHECK } from "./kinds/judgment.ts";
import { MATCH_CHECK } from "./kinds/match.ts";
import { METRIC_CHECK } from "./kinds/metric.ts";
import { NO_CHANGE_CHECK } from "./kinds/no-change.ts";
import { SCOPE_CHECK } from "./kinds/scope.ts";

/**
 * One row for each kind of check. A kind is a file in kinds/ that adds its type to `CheckKinds`. The compiler
 * then requires its row here, and its entry in `CHECK_SCHEMAS` (config/schema/check-schema.ts).
 */
const CHECK_DEFINITIONS = {
  command: COMMAND_CHECK,
  file: FILE_CHECK,
  gate: GATE_CHECK,
  "json-artifact": JSON_ARTIFACT_CHECK,
  judgment: JUDGMENT_CHECK,
  match: MATCH_CHECK,
  metric: METRIC_CHECK,
  "no-change": NO_CHANGE_CHECK,
  scope: SCOPE_CHECK,
} satisfies CheckTable;

type CheckTable = { [K in CheckKind]: CheckDefinition<Check<K>> };

/** The `implementation` and `parameters` of each kind that has `fromParameters`. */
export type CheckDeclaration = {
  [K in CheckKind]: (typeof CHECK_DEFINITIONS)[K] extends {
    fromParameters: ((parameters: infer P) => unknown) | null;
  }
    ? [P] extends [never]
      ? never
      : { implementation: `${K}.v1` } & (unknown extends P ? { parameters?: unknown } : { parameters: P })
    : never;
}[CheckKind];

/** Returns the row for `kind`. Pass its functions only a check of that kind. */
export function getCheckDefinition<K extends CheckKind>({ kind }: { kind: K }): CheckDefinition<Check<K>> {
  const table: CheckTable = CHECK_DEFINITIONS;
  return table[kind];
}

/** Builds the check that a Taskpack or a registry declares. */
export function compileLocalCheck({ implementation, parameters }: CheckDeclaration): Check {
  const { fromParameters } = getCheckDefinition({ kind: implementation.replace(/\.v1$/, "") as CheckKind });
  if (!fromParameters) throw new Error(`The check kind of "${implementation}" has no fromParameters.`);
  return fromParameters(parameters as never);
}

export async function runCheck(context: CheckContext): Promise<CheckOutcome> {
  const { check } = context.step;
  return getCheckDefinition(check).run(check, context);
}
