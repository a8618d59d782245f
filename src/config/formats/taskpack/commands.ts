import type { CommandStep } from "../../../core/plan.ts";
import { DEFAULT_RUNTIME } from "../../../core/runtime.ts";
import { compileCommandStep } from "../../resolve/command-step.ts";
import type { Taskpack } from "./schema.ts";

export const COMMAND_STEP_IDS = { before: "commands.before", after: "commands.after" } as const;

/** Returns the step for `commands[timing]`, or no step if that key is not set. */
export function compileTaskpackCommands(
  { commands }: Taskpack["spec"],
  timing: CommandStep["timing"],
  graph: Pick<CommandStep, "dependsOn" | "repairedBy">,
): CommandStep[] {
  const run = commands?.[timing];
  if (!run) return [];
  const position = { ...graph, id: COMMAND_STEP_IDS[timing], runtimeId: DEFAULT_RUNTIME.id, timing };
  return [compileCommandStep({ run, timeoutSeconds: commands.timeoutSeconds }, position)];
}

/** Returns the goal of a task that consists of `commands.before`. */
export function buildCommandsGoal({ commands, models }: Taskpack["spec"]): string {
  const names = (commands?.before ?? []).map((line) => `\`${line.trim().replace(/\n[^]*/, " …")}\``);
  const repair = models ? "\nIf a check then fails, fix the cause, and keep what the commands changed." : "";
  return `Run ${names.join(", then ")}.${repair}`;
}
