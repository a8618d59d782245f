import type { Candidate } from "../../core/candidate.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import { appendOomMessage } from "../../sandbox/command.ts";
import type { CommandExecution } from "../../workspace/execution.ts";
import type { SetupDependencies } from "../../workspace/setup/runner.ts";
import {
  createBlockedOutcome,
  createFailedOutcome,
  createPassedOutcome,
  type CheckContext,
} from "../context.ts";
import { parseMetrics } from "../kinds/metric.ts";
import type { CommandInvocation } from "./invocation.ts";
import { describeNetworkNeed } from "./messages.ts";
import { evaluateOutOfScopeChanges, evaluateTreeChange, type TreeChange } from "./tree-changes.ts";

export interface CheckExecution extends CommandExecution {
  timeoutMs: number;
  /** The Candidate with `changes` applied, or null if there are none. */
  result: Candidate | null;
  /** Runs the command again on `candidate`. Returns null if that needs a setup with network. */
  repeat: (candidate: Candidate) => Promise<Pick<CommandExecution, "exitCode" | "changes"> | null>;
}

export async function evaluateSetupFailure(
  dependencies: Exclude<SetupDependencies, { state: "ready" }>,
  context: CheckContext,
): Promise<CheckOutcome> {
  switch (dependencies.state) {
    case "needs_network":
      return createBlockedOutcome(
        "setup_needs_network",
        describeNetworkNeed("The change touches", dependencies.manifests, context.plan),
      );
    case "failed":
      return createFailedOutcome("setup_failed", `On the changed tree: ${dependencies.summary}`, {
        detail: dependencies.output,
      });
    case "tree_changed": {
      const change: TreeChange = {
        actor: "Setup",
        changes: dependencies.changes,
        result: await dependencies.getResult(),
        listChanges: async (candidate) => {
          const repeated = await (await context.getContainerRunner()).getDependencies(candidate);
          if (repeated.state === "needs_network") return null;
          return repeated.state === "tree_changed" ? repeated.changes : [];
        },
      };
      return (
        (await evaluateOutOfScopeChanges(change, {}, context)) ?? evaluateTreeChange(change, {}, context)
      );
    }
  }
}

/** Judges the exit code and the changed files. `ignoresFailure` accepts any exit code, for existing test failures. */
export async function evaluateExecution(
  { name, expectedExitCode, detectMissingProgram }: CommandInvocation,
  execution: CheckExecution,
  ignoresFailure: boolean,
  context: CheckContext,
): Promise<CheckOutcome> {
  const { exitCode, output, outputFileContent, oomMessage, changes, result, repeat } = execution;
  if (exitCode === null) {
    const summary = `\`${name}\` did not end within ${execution.timeoutMs / 1000} s.`;
    return createFailedOutcome("timed_out", appendOomMessage(summary, oomMessage), { detail: output });
  }
  const missingProgramOutcome = await detectMissingProgram(exitCode, output);
  if (missingProgramOutcome) return missingProgramOutcome;

  const details = { detail: output, ...(outputFileContent && { metrics: parseMetrics(outputFileContent) }) };
  const exitSummary = `\`${name}\` exited with ${exitCode}`;
  const isAccepted = exitCode === expectedExitCode || ignoresFailure;
  const cause = exitCode === expectedExitCode ? "" : ", only because of tests that fail on the base too";
  const exitOutcome = isAccepted
    ? createPassedOutcome(`${exitSummary} in a fresh container${cause}.`, details)
    : createFailedOutcome(
        "command_failed",
        appendOomMessage(
          `${exitSummary}${expectedExitCode ? `, and not ${expectedExitCode}` : ""}.`,
          oomMessage,
        ),
        details,
      );
  if (!result) return exitOutcome;

  const change: TreeChange = {
    actor: `\`${name}\``,
    changes,
    result,
    listChanges: async (candidate) => (await repeat(candidate))?.changes ?? null,
  };
  const outOfScope = await evaluateOutOfScopeChanges(change, details, context);
  if (isAccepted) return outOfScope ?? evaluateTreeChange(change, details, context);
  // A generator may exit nonzero only because its output was outdated, which the agent may not correct.
  return outOfScope && (await repeat(change.result))?.exitCode === expectedExitCode
    ? outOfScope
    : exitOutcome;
}
