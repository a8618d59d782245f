import { OVERALL_TARGET } from "./fields.ts";
import type { LoopReadResult } from "./parse.ts";
import { RegexValidator } from "./regex-validator.ts";
import { checkConstraints } from "./sections/constraints.ts";
import { checkContext } from "./sections/context.ts";
import { checkDefaultSkills } from "./sections/default-skills.ts";
import { checkExecutionGuidelines } from "./sections/execution-guidelines.ts";
import { checkGoals } from "./sections/goals.ts";
import { checkGraph } from "./sections/graph.ts";
import { checkPreExecution } from "./sections/pre-execution.ts";
import { checkProviders } from "./sections/providers.ts";
import { checkSchedules } from "./sections/schedules.ts";
import { checkSkills } from "./sections/skills.ts";
import { checkStopGates } from "./sections/stop-gates.ts";
import { checkSuccess } from "./sections/success.ts";
import { checkValidations } from "./sections/validations.ts";

const SECTION_RULES = [
  checkPreExecution,
  checkGoals,
  checkValidations,
  checkSuccess,
  checkStopGates,
  checkSchedules,
  checkConstraints,
  checkExecutionGuidelines,
  checkDefaultSkills,
  checkGraph,
  checkProviders,
  checkSkills,
  checkContext,
];

/** Reports the rule violations of a loop: those of the schema, and those that JSON Schema cannot express. */
export function checkLoopRules({ loop, collector, ruleViolations }: LoopReadResult): void {
  for (const [pointer, message] of ruleViolations)
    if (!collector.document.hasErrorAt(pointer)) collector.error("CONFIG_SCHEMA", pointer, message);
  const goals = collector.collectNames("goal", "/goals", loop.goals, "name");
  const names = {
    goals,
    targets: { ...goals, known: new Set([...goals.known, OVERALL_TARGET]) },
    nodes: collector.collectNames("node", "/graph/nodes", loop.graph.nodes, "id"),
    phases: collector.collectNames(
      "guideline",
      "/execution_guidelines/items",
      loop.execution_guidelines.items,
      "name",
    ),
    providers: collector.collectNames("provider", "/providers/providers", loop.providers.providers, "id"),
  };
  const context = { loop, collector, regexValidator: new RegexValidator(collector), names };
  for (const checkSection of SECTION_RULES) checkSection(context);
}
