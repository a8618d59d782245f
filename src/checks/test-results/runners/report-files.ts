// Reads the files that a check's `testReport` globs name.
import { createGlobMatcher } from "../../../util/glob.ts";
import { InvalidReportError, type TestReport } from "../report.ts";
import type { CommandTraces } from "./runner.ts";
import { decodeReport, findWrittenFiles } from "./written-files.ts";

/**
 * Returns one report for the files that match `globs` and that the command wrote, and those of `runnerReports` that
 * have other tests. Returns no report if no file matches. Throws an InvalidReportError.
 */
export async function readReportFiles(
  traces: Pick<CommandTraces, "workTree" | "records">,
  globs: readonly string[],
  runnerReports: readonly TestReport[],
): Promise<TestReport[]> {
  const reports: TestReport[] = [];
  for (const { path } of findWrittenFiles(traces, createGlobMatcher(globs)))
    reports.push(await parseReportFile(traces.workTree.read(path) ?? Buffer.alloc(0), path));
  if (reports.length === 0) return [];
  const tests = reports.flatMap((report) => report.tests);
  const titles = new Set(
    runnerReports.length > 0 ? tests.flatMap(({ name, title }) => [title, ...listSuffixes(name)]) : [],
  );
  const { duplicates = [], others = [] } = Object.groupBy(runnerReports, (report) =>
    2 * report.tests.filter(({ title }) => titles.has(title)).length >= report.tests.length
      ? "duplicates"
      : "others",
  );
  const fileReport: TestReport = {
    runner: [...new Set(reports.map(({ runner }) => runner))].join(" and "),
    tests,
    // Only the runner's own record shows a coverage threshold, or that the runner stopped early.
    errors: [
      ...reports.flatMap(({ errors }) => errors),
      ...duplicates.flatMap(({ errors }) => errors.filter(({ suite }) => suite === null)),
    ],
    isComplete: [...reports, ...duplicates].every(({ isComplete }) => isComplete),
  };
  return [fileReport, ...others];
}

/** Returns the report in a JUnit XML or TAP file. Throws an InvalidReportError. */
export async function parseReportFile(bytes: Buffer, path: string): Promise<TestReport> {
  const text = decodeReport(bytes);
  if (text.trimStart().startsWith("<")) return (await import("./junit.ts")).parseJunitReport(text, path);
  const { isTap, parseTapReport } = await import("./tap.ts");
  if (isTap(text)) return parseTapReport(text, path);
  throw new InvalidReportError(
    `The test report ${path} is ${text.trim() === "" ? "empty" : "neither JUnit XML nor TAP"}. Make sure that the runner writes one of those formats, and that \`testReport\` matches only its reports.`,
  );
}

/** Returns the suffixes of `name` that may be a title, since report files join it to its groups in several ways. */
function listSuffixes(name: string): string[] {
  const tail = name.slice(-500);
  return [...tail.matchAll(/^|[ .:]/g)].map((match) => tail.slice(match.index + match[0].length));
}
