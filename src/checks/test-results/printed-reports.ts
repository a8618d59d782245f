import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";
import { InvalidReportError, type TestReport } from "./report.ts";
import { readSummaries } from "./runners/summaries.ts";

/**
 * Returns the reports in the Candidate's `output` for the runners that only `baseReports` has. An output is read only
 * if no runner recorded its tests. So in `tape && pytest`, a base that stops after `tape` has its report, and a
 * Candidate that reaches `pytest` does not.
 */
export async function findPrintedReports(
  baseReports: readonly TestReport[],
  candidateReports: readonly TestReport[],
  output: string,
): Promise<TestReport[]> {
  const candidateRunners = new Set(candidateReports.map(({ runner }) => runner));
  const unmatchedReports = baseReports.filter(({ runner }) => !candidateRunners.has(runner));
  if (candidateReports.length === 0 || unmatchedReports.length === 0) return [];
  const text = stripTerminalEscapes(output);
  const summaries = readSummaries(text).filter(({ runner }) =>
    unmatchedReports.some((report) => report.runner === runner && report.totals),
  );
  const tapSuite = unmatchedReports.find(({ runner }) => runner === "TAP")?.tests[0]?.suite;
  if (tapSuite === undefined) return summaries;
  try {
    return [...summaries, (await import("./runners/tap.ts")).parseTapReport(text, tapSuite)];
  } catch (error) {
    if (!(error instanceof InvalidReportError)) throw error;
    return summaries;
  }
}
