import { assertCommandAllowed } from "./command-policy.ts";
import { logStepProgress, type AgentStepContext } from "./step-context.ts";
import type { ToolContext } from "./tools/tool.ts";

/** Returns the part of `stepContext` that tools may use. */
export function createToolContext(stepContext: AgentStepContext): ToolContext {
  const { plan, options, shell, vault, signal, getAgentTimeLeftMs } = stepContext;
  // A soft wall time never interrupts work in flight.
  const isWallTimeHard = plan.budgets.enforcement.wallTime === "hard_admission";
  return {
    shell,
    scope: options.scope,
    validateCheckDefinition: stepContext.validateCheckDefinition,
    submissionPath: plan.submissionPath,
    vault,
    signal,
    getTimeLeftMs: () => (isWallTimeHard ? getAgentTimeLeftMs() : Infinity),
    assertCommandAllowed: (command) => assertCommandAllowed(stepContext, command),
    logProgress: (text) => logStepProgress(stepContext, text),
  };
}
