import type { Role } from "../core/role.ts";
import type { AgentStepContext } from "./step-context.ts";
import { computeContextBudget, type ContextBudget } from "./context/context-budget.ts";
import type { Transcript } from "./context/transcript.ts";
import type { ModelClient } from "./model/client.ts";
import type { Tool } from "./tools/tool.ts";

/** The state of the built-in agent during one run of a step. */
export interface AgentSession {
  stepContext: AgentStepContext;
  role: Role;
  modelClient: ModelClient;
  transcript: Transcript;
  tools: Tool[];
  /** The number of the round's tool calls that the latest snapshot reflects. */
  savedCallCount: number;
}

export function getContextBudget({ modelClient, transcript, tools }: AgentSession): ContextBudget {
  return computeContextBudget(modelClient.window.maxRequestBytes, transcript.conversation.prompt, tools);
}
