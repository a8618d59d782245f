import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";
import type { CommandExecution, CommandInstrumentation } from "../../workspace/execution.ts";
import type { TestCase, TestReport } from "./report.ts";
import { CARGO_RUNNER } from "./runners/cargo.ts";
import { GO_RUNNER } from "./runners/go.ts";
import { JAVASCRIPT_RUNNER } from "./runners/javascript/runner.ts";
import { MAVEN_RUNNER } from "./runners/maven.ts";
import { readOutputReports } from "./runners/output.ts";
import { PYTHON_RUNNER } from "./runners/python.ts";
import { readReportFiles } from "./runners/report-files.ts";
import { INSTRUMENTATION_DIRECTORY, type CommandTraces, type TestRunner } from "./runners/runner.ts";
import { START_MARKER_PATH } from "./runners/written-files.ts";

const TEST_RUNNERS: TestRunner[] = [JAVASCRIPT_RUNNER, PYTHON_RUNNER, GO_RUNNER, CARGO_RUNNER, MAVEN_RUNNER];

/** Returns the instrumentation of every runner. A `selection` that is not null limits them to those tests. */
export function buildTestInstrumentation(selection: readonly TestCase[] | null): CommandInstrumentation {
  const parts = TEST_RUNNERS.map((runner) => runner.instrument(selection));
  return {
    files: {
      [START_MARKER_PATH]: "",
      ...Object.fromEntries(parts.flatMap(({ files }) => Object.entries(files))),
    },
    preamble: [
      `export PATH="${INSTRUMENTATION_DIRECTORY}/bin:$PATH"`,
      ...parts.flatMap(({ preamble }) => preamble),
    ],
  };
}

/**
 * Returns the reports of an instrumented `execution`, or none if it ran no recognised runner. `reportGlobs` match
 * JUnit XML or TAP files. Throws an InvalidReportError if a report is malformed or too large.
 */
export async function readTestReports(
  { output, workTree, records }: Pick<CommandExecution, "output" | "workTree" | "records">,
  reportGlobs: readonly string[],
): Promise<TestReport[]> {
  const traces: CommandTraces = { output: stripTerminalEscapes(output), workTree, records };
  const reports = (await Promise.all(TEST_RUNNERS.map(async (runner) => runner.readReports(traces)))).flat();
  if (reportGlobs.length > 0) return readReportFiles(traces, reportGlobs, reports);
  // Next to a report, the output repeats that report or comes from a runner that a test started.
  return reports.length > 0 ? reports : readOutputReports(traces.output);
}
