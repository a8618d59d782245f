import type { DiagnosticCode } from "../../core/diagnostic.ts";
import { MIN_SECRET_LENGTH } from "../../vault/vault.ts";
import type { LoadRequest } from "../load-request.ts";

export interface UnlocatedDiagnostic {
  severity: "error" | "warn";
  code: DiagnosticCode;
  message: string;
}

export const ENV_NAME_PATTERN = /^[A-Za-z_][A-Za-z0-9_]*$/;
export const INVALID_ENV_NAME_MESSAGE =
  "Invalid environment variable name. Use letters, digits and underscores, with no `$`.";

/** Returns true if `name` may hold a GitHub or publisher credential. No grant passes one to a model or a command. */
export function isReservedEnvName(name: string): boolean {
  return /^(GH_|GITHUB_|ACTIONS_|INPUT_|LOOPWRIGHT_(PUBLICATION|GATE)_)/i.test(name);
}

export function formatUnsetVariableMessage(name: string): string {
  return `The environment variable ${name} is not set, or is empty. Set it; in a workflow, add it as a secret and pass it under the step's \`env\`.`;
}

/** Trims the value, since secrets are often stored with the trailing newline from `echo`. */
export function readEnvSecret(env: NodeJS.ProcessEnv, name: string): string {
  return env[name]?.trim() ?? "";
}

/** Validates `secret`, read from the environment variable `name`. Returns null if it is valid. */
export function validateSecret(
  name: string,
  secret: string,
  mode: LoadRequest["credentials"],
): UnlocatedDiagnostic | null {
  const code = "CONFIG_CREDENTIAL_INVALID";
  if (secret === "")
    return { severity: "error", code: "CONFIG_ENV_MISSING", message: formatUnsetVariableMessage(name) };
  if (/[^ -~]/.test(secret))
    return {
      severity: "error",
      code,
      message: `${name} contains a line break or a non-ASCII character. Copy the secret again.`,
    };
  if (secret.length >= MIN_SECRET_LENGTH) return null;
  const message = `${name} has under ${MIN_SECRET_LENGTH} characters, too few to redact from logs, so a run rejects it. Use a longer secret.`;
  return { severity: mode === "checked" ? "warn" : "error", code, message };
}
