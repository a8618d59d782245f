import type { CommandStep } from "../../core/plan.ts";

export const DEFAULT_COMMAND_TIMEOUT_SECONDS = 600;

/** Compiles the shell lines `run` to a command step at `position` in the graph. */
export function compileCommandStep(
  { run, timeoutSeconds = DEFAULT_COMMAND_TIMEOUT_SECONDS }: { run: string[]; timeoutSeconds?: number },
  position: Pick<CommandStep, "id" | "dependsOn" | "runtimeId" | "timing" | "repairedBy">,
): CommandStep {
  return { ...position, kind: "command", phase: null, lines: run, timeoutMs: timeoutSeconds * 1000 };
}
