import type { Static } from "typebox";
import { addDescription } from "../../schema/fields.ts";
import { addDefault, defineNonBlankString, defineLoopObject, StringSchema } from "./fields.ts";
import { Constraints } from "./sections/constraints.ts";
import { Context } from "./sections/context.ts";
import { DefaultSkills } from "./sections/default-skills.ts";
import { ExecutionGuidelines } from "./sections/execution-guidelines.ts";
import { Goals } from "./sections/goals.ts";
import { Graph } from "./sections/graph.ts";
import { Information } from "./sections/information.ts";
import { PreExecution } from "./sections/pre-execution.ts";
import { Providers } from "./sections/providers.ts";
import { Schedules } from "./sections/schedules.ts";
import { Skills } from "./sections/skills.ts";
import { StopGates } from "./sections/stop-gates.ts";
import { Success } from "./sections/success.ts";
import { Validations } from "./sections/validations.ts";

export const Loop = defineLoopObject(
  {
    name: addDescription(
      defineNonBlankString("Name the loop: the name identifies its runs."),
      "The name that identifies the loop's runs and reports.",
    ),
    version: addDefault(
      StringSchema,
      "0.1.0",
      "A label of your choice that distinguishes revisions of the loop.",
    ),
    description: addDefault(
      StringSchema,
      "",
      "The purpose of the loop, so that a reviewer can evaluate the rest of the file against it.",
    ),
    information: Information,
    pre_execution: PreExecution,
    goals: Goals,
    validations: Validations,
    success: Success,
    stop_gates: StopGates,
    schedules: Schedules,
    constraints: Constraints,
    execution_guidelines: ExecutionGuidelines,
    default_skills: DefaultSkills,
    graph: Graph,
    providers: Providers,
    skills: Skills,
    context: Context,
  },
  "An A–J loop: its context, its goals, how they are checked, and when it stops.",
);
export type Loop = Static<typeof Loop>;
