import { DiagnosticError } from "../core/diagnostic.ts";
import { containsCommand } from "../core/iteration.ts";
import { computeDomainHash } from "../util/hash.ts";
import type { AgentStepContext } from "./step-context.ts";
import { ToolError } from "./tools/tool.ts";

/** Matches only the text of `command`, so it prevents mistakes, not attacks. The sandbox is the security boundary. */
export function assertCommandAllowed(
  { step, options: { commandPolicy }, journal }: AgentStepContext,
  command: string,
): void {
  const forbidden = commandPolicy.forbidden.find((pattern) => containsCommand(command, pattern));
  if (forbidden)
    throw new ToolError(
      `"${forbidden}" is forbidden here, so nothing was run. Continue without it, and do not bypass the rule.`,
    );

  const checkpoints = commandPolicy.checkpoints.filter((pattern) => containsCommand(command, pattern));
  if (checkpoints.length === 0) return;
  const digest = computeDomainHash("loopwright.dev/checkpoint/v1", { stepId: step.id, command });
  if (journal.entries.some((entry) => entry.type === "approved" && entry.digest === digest)) return;
  const items = [
    `step \`${step.id}\` wants to run this, which matches the checkpoint \`${checkpoints.join("`, `")}\`.`,
    command,
  ];
  journal.append({ type: "held", hold: { subject: "command", digest, items } });
  throw new DiagnosticError("APPROVAL_REQUIRED", "A command is held until a person approves it.");
}
