import { validateToolArguments, type Tool as Declaration, type ToolCall } from "@earendil-works/pi-ai";
import type { Static } from "typebox";
import { getErrorMessage } from "../../core/diagnostic.ts";
import type { ToolName } from "../../core/role.ts";
import type { Scope } from "../../core/scope.ts";
import type { Shell } from "../../sandbox/shell.ts";
import type { CredentialVault } from "../../vault/vault.ts";

/** Everything that a tool may use. */
export interface ToolContext {
  /** The step's container. Null in a format repair, in which tools are declared but never run. */
  shell: Shell | null;
  scope: Scope;
  /** Returns the reason why `path` is protected if the file defines a check, and otherwise null. */
  validateCheckDefinition(path: string): Promise<string | null>;
  /** Writable even if it is outside `scope`. */
  submissionPath: string | null;
  vault: CredentialVault;
  /** Aborted when a running call must end. */
  signal: AbortSignal;
  /** Returns the time that calls may still use, or Infinity if the wall time never interrupts a call. */
  getTimeLeftMs(): number;
  /** Throws if the step's command policy forbids `command`, or requires an approval that has not been given. */
  assertCommandAllowed(command: string): void;
  logProgress(text: string): void;
}

/** An error that is returned to the model as the tool's result. Any other error from a tool ends the step. */
export class ToolError extends Error {}

export interface Tool extends Declaration {
  /** `maxBytes` is the maximum size of the result in a request. */
  run(args: unknown, maxBytes: number): Promise<string>;
}

export function defineTool<const Schema extends object>(
  declaration: { name: ToolName; description: string; parameters: Schema },
  run: (args: Static<Schema>, maxBytes: number) => Promise<string>,
): Tool {
  const validateArguments = (args: unknown): Static<Schema> => {
    const call = { type: "toolCall", id: "", name: declaration.name, arguments: args } as ToolCall;
    try {
      return validateToolArguments(declaration, call) as Static<Schema>;
    } catch (error) {
      throw new ToolError(getErrorMessage(error));
    }
  };
  // Pi validates the arguments of the model's calls, but not those of a `codemode` script's calls.
  return { ...declaration, run: async (args, maxBytes) => run(validateArguments(args), maxBytes) };
}

export const STRING_SCHEMA = { type: "string" } as const;
export const INTEGER_SCHEMA = { type: "integer" } as const;
