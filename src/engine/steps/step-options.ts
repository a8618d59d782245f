import type { StepOptions } from "../../agent/step-context.ts";
import type { StepLimit } from "../../budget/limits.ts";
import { getById, getIterationOptions, type AgentStep, type Plan } from "../../core/plan.ts";

/** Resolves how `step` runs with the role `step.roleId`. */
export function resolveStepOptions(plan: Plan, step: AgentStep): StepOptions {
  const { scope, iteration, limitNames } = plan;
  const node = getIterationOptions(step);
  const command = iteration?.commands.find(({ id }) => id === step.roleId);
  return {
    provider: command
      ? { kind: "command", role: command, tier: node?.tier ?? "" }
      : { kind: "model", role: getById(plan.roles, step.roleId) },
    workingDirectory: iteration?.directory ?? "",
    resultFormat: node ? "report" : "submission",
    scope: { ...scope, protected: [...scope.protected, ...(node?.protected ?? [])] },
    tokenLimit: createStepLimit(node?.maxTokens ?? null, limitNames.stepTokens ?? "the step's token limit"),
    timeLimit: createStepLimit(node?.maxMs ?? null, limitNames.stepTimeMs ?? "the step's time limit"),
    commandPolicy: { forbidden: node?.forbiddenCommands ?? [], checkpoints: node?.checkpoints ?? [] },
  };
}

function createStepLimit(max: number | null, name: string): StepLimit | null {
  return max === null ? null : { max, name };
}
