import { randomBytes } from "node:crypto";
import { DiagnosticError } from "./diagnostic.ts";

/** Throws unless `runId` is valid in both a directory name and a branch name. */
export function parseRunId(runId: string): string {
  if (runId.length <= 64 && /^[a-z0-9]+([._-][a-z0-9]+)*$/.test(runId) && !runId.endsWith(".lock"))
    return runId;
  throw new DiagnosticError(
    "CLI_USAGE",
    `"${runId}" cannot be a run id. Use up to 64 lowercase letters and digits, joined by single dots, hyphens or underscores.`,
  );
}

/** Returns a unique id that sorts by creation time. */
export function generateRunId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `run-${time}-${randomBytes(3).toString("hex")}`;
}

export function isGeneratedRunId(text: string): boolean {
  return /^(run-\d{8}-\d{6}|gh-\d+)-[0-9a-f]+$/.test(text);
}
