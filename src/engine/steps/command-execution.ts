import { formatCommandName, NOT_FOUND_EXIT_CODE } from "../../checks/command/messages.ts";
import type { Candidate } from "../../core/candidate.ts";
import type { CommandStep } from "../../core/plan.ts";
import { appendOomMessage } from "../../sandbox/command.ts";
import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";
import type { CommandExecution } from "../../workspace/execution.ts";
import type { RunContext } from "../context.ts";
import type { LinesFailure, LinesResult } from "./command-result.ts";

/** Matches a line that reports an error or a source position, but not a path such as `src/error.ts`. */
const ERROR_LINE_PATTERN = /(?<![\w/.-])\w*(?:error|fatal|fail(?:ed|ure)?)(?![\w/.-])|:\d+:\d+/i;

/**
 * Runs the lines of `step` on `candidate` until one fails. Each line has its own container, and gets the files that
 * the previous line left, including those that git ignores.
 */
export async function executeLines(
  context: RunContext,
  { id, lines, timeoutMs, runtimeId }: CommandStep,
  candidate: Candidate,
  label = id,
): Promise<LinesResult> {
  const runner = await context.getContainerRunner(runtimeId);
  const { submissionPath } = context.plan;
  let execution: CommandExecution | undefined;
  let output = "";
  for (const [lineIndex, line] of lines.entries()) {
    const command = { label, line, timeoutMs };
    context.progress.logLine(`${label}: ${formatLineName(line)}`);
    execution = await (execution?.continueWith(command) ?? runner.executeEditCommand(candidate, command));
    const { exitCode, oomMessage, takeSnapshot } = execution;
    output += stripTerminalEscapes(execution.output);
    if (exitCode === 0) continue;
    const summary = appendOomMessage(describeFailure(line, exitCode, timeoutMs), oomMessage);
    return {
      state: "failed",
      lineIndex,
      exitCode,
      summary,
      output,
      takeSnapshot: () => takeSnapshot(submissionPath),
    };
  }
  if (!execution) throw new Error(`The command step "${id}" has no lines.`);
  return { state: "passed", snapshot: await execution.takeSnapshot(submissionPath), output };
}

/** Returns true if `baseline` fails at the same line with the same exit code, and reports every error of `failure`. */
export function isSameFailure(failure: LinesFailure, baseline: LinesResult): boolean {
  return (
    baseline.state === "failed" &&
    baseline.lineIndex === failure.lineIndex &&
    baseline.exitCode === failure.exitCode &&
    listErrorLines(failure.output).isSubsetOf(listErrorLines(baseline.output))
  );
}

/** Omits digits, since timings and line numbers differ between two runs. */
function listErrorLines(output: string): Set<string> {
  const errorLines = output.split("\n").filter((line) => ERROR_LINE_PATTERN.test(line));
  return new Set(errorLines.map((line) => line.replace(/\d+/g, "")));
}

function describeFailure(line: string, exitCode: number | null, timeoutMs: number): string {
  const name = formatLineName(line);
  if (exitCode === null) return `${name} exceeded its timeout of ${timeoutMs / 1000} s (timeoutSeconds).`;
  const remedy =
    exitCode === NOT_FOUND_EXIT_CODE
      ? " If the sandbox lacks the program, install it in the task's setup, add its directory to `mounts`, or use an image that has it."
      : "";
  return `${name} exited with ${exitCode}.${remedy}`;
}

function formatLineName(line: string): string {
  return `\`${formatCommandName(line)}\``;
}
