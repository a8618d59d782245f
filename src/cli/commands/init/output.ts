import { basename } from "node:path";
import { WORKFLOW_ENVIRONMENT } from "../../../config/scaffold/workflow.ts";
import { isError, type Diagnostic } from "../../../core/diagnostic.ts";
import { getExitCode } from "../../../core/status.ts";
import { PLACEHOLDER_ACTION_REFERENCE } from "./action-reference.ts";
import type { Terminal } from "../../terminal.ts";

/** Applies to a workflow that publishes with its own `GITHUB_TOKEN`. */
export const ALLOW_PULL_REQUESTS_INSTRUCTION =
  'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General.';

/**
 * Returns the setup steps for the workflow at `path`. `publishingSteps` are the prerequisites for opening a
 * pull request.
 */
export function buildWorkflowInstructions(
  action: string,
  secrets: string[],
  path: string,
  publishingSteps: string[],
): string[] {
  return [
    ...(action === PLACEHOLDER_ACTION_REFERENCE
      ? ["In the workflow's `uses`, put Loopwright's repository and commit."]
      : []),
    `Under Settings > Environments, make "${WORKFLOW_ENVIRONMENT}" and limit it to the default branch.`,
    ...secrets.map((name) => `Add the secret: gh secret set ${name} --env ${WORKFLOW_ENVIRONMENT}`),
    ...publishingSteps,
    `Commit, push, and: gh workflow run ${basename(path)}`,
  ];
}

export interface InitOutcome {
  files: object;
  steps: string[];
  diagnostics: Diagnostic[];
  closing?: string;
  /** Additional keys of the `--json` output. */
  data?: object;
}

/**
 * Prints the written files and the remaining steps, and returns the exit code. If there is an error, no file
 * was written.
 */
export function printInitOutcome(terminal: Terminal, outcome: InitOutcome): number {
  const { steps, diagnostics, closing = "", data } = outcome;
  const exitCode = getExitCode(diagnostics);
  if (exitCode !== 0) {
    // Warnings are omitted, since they would refer to files that do not exist.
    const errors = diagnostics.filter(isError);
    terminal.printResult({ ok: false, files: [], diagnostics: errors }, "Nothing was written.\n", errors);
    return exitCode;
  }
  const files = Object.keys(outcome.files);
  const lines = [
    `Wrote ${files.join(", ")}.`,
    ...steps.map((step, index) => `  ${index + 1}. ${step}`),
    closing,
  ];
  terminal.printResult({ ok: true, files, ...data, diagnostics }, lines.join("\n"), diagnostics);
  return exitCode;
}
