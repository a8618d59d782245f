// Maven. ~/.mavenrc, which `mvn` and `mvnw` both source, records each build. The tests come from the XML files that
// Surefire and Failsafe write.
import { posix } from "node:path";
import { HOME, WORK_TREE } from "../../../sandbox/restrictions.ts";
import type { RunnerError, TestCase, TestProblem, TestReport } from "../report.ts";
import type { JunitCase } from "./junit.ts";
import { createProblem, findLocation } from "./problems.ts";
import { INSTRUMENTATION_DIRECTORY, type CommandTraces, type TestRunner } from "./runner.ts";
import {
  applyExitCode,
  buildShimScript,
  listRecordedRuns,
  MAX_SELECTION_LENGTH,
  type RecordedRun,
} from "./shims.ts";
import { decodeReport, findWrittenFiles } from "./written-files.ts";

const HOOK_PATH = `${INSTRUMENTATION_DIRECTORY}/mavenrc`;
/** The groups are the module's directory and the plugin. */
const REPORT_PATH_PATTERN =
  /^(.*?)(?:[^/]+\/)?(surefire|failsafe)-reports\/(?:(?!junitreports\/)[^/]+\/)?TEST-[^/]+\.xml$/;
/** The groups are the class and the plugin. */
const SUITE_PATTERN = /^(?:.*\/)?([\p{L}\p{N}_.]+) \((surefire|failsafe)\)$/u;
const TEST_FAILURE_PATTERN = /maven-(?:surefire|failsafe)-plugin.*(?:There (?:are|were) test failures|: *$)/;

type SourceFinder = (className: string, module: string) => string | null;

export const MAVEN_RUNNER: TestRunner = {
  instrument(selection) {
    const variables = {
      selection: selection ? buildTestFilter(selection, "surefire") : "",
      integration_selection: selection ? buildTestFilter(selection, "failsafe") : "",
    };
    // A filter that is too long selects every test.
    if (Object.values(variables).some(({ length }) => length > MAX_SELECTION_LENGTH))
      variables.selection = "";
    return {
      files: { mavenrc: buildShimScript("maven.sh", variables) },
      preamble: [
        `{ printf '\\n%s\\n' '[ ! -f ${HOOK_PATH} ] || . ${HOOK_PATH}' >>${HOME}/.mavenrc; } 2>/dev/null || :`,
      ],
    };
  },
  readReports: readMavenReports,
};

/** Selects classes, since the plugins' method filters miss nested, dynamic and renamed tests. */
function buildTestFilter(selection: readonly TestCase[], plugin: string): string {
  const classNames = selection.flatMap(({ suite }) => {
    const [, className, suitePlugin] = SUITE_PATTERN.exec(suite) ?? [];
    return className && suitePlugin === plugin ? [className] : [];
  });
  return [...new Set(classNames)].join(",") || "NoSelectedTest";
}

async function readMavenReports(traces: CommandTraces): Promise<TestReport[]> {
  const runs = listRecordedRuns(traces.records, "maven");
  if (runs.length === 0) return [];
  const { parseJunitCases } = await import("./junit.ts");
  const files = findWrittenFiles(traces, (path) => REPORT_PATH_PATTERN.test(path));
  return runs.flatMap((run, index) => {
    const report: TestReport = { runner: "Maven", tests: [], errors: [], isComplete: true };
    const findSource = createSourceFinder(run.readFile("sources") ?? "");
    const endTimeMs = runs[index + 1]?.startTimeMs ?? Infinity;
    for (const { path, mtimeMs } of files) {
      if (mtimeMs < run.startTimeMs || mtimeMs >= endTimeMs) continue;
      const text = decodeReport(traces.workTree.read(path) ?? Buffer.alloc(0));
      // A build that was killed may have written part of a file.
      if (run.exitCode === null && !/<\/testsuite>\s*$/.test(text.slice(-100))) continue;
      for (const junitCase of parseJunitCases(text, path)) addCase(report, junitCase, path, findSource);
    }
    // A later build may have overwritten the files, or the project may write them elsewhere.
    if (
      report.tests.length === 0 &&
      /Tests run: [1-9]/.test(run.readFile("log") ?? "") &&
      report.errors.length === 0 &&
      run.exitCode === 0
    )
      return [];
    return [applyBuildOutcome(report, run)];
  });
}

function addCase(
  report: TestReport,
  { className, groups, name, status, message }: JunitCase,
  path: string,
  findSource: SourceFinder,
): void {
  const [, module = "", plugin = ""] = REPORT_PATH_PATTERN.exec(path) ?? [];
  // `className` is a display name for some versions and settings of the plugins.
  const qualifiedName = /^[\w$]+(?:\.[\w$]+)+$/.test(className) ? className : (groups[0] ?? className);
  const [outerClass = "", ...nestedClasses] = qualifiedName.split("$");
  const suite = `${module}${outerClass} (${plugin})`;
  const file = findSource(outerClass, module);
  const problem = parseStackTrace(message, (frameClass) => findSource(frameClass, module));
  if (status === "failed" && ["", "initializationError", className].includes(name)) {
    report.errors.push({ ...problem, suite });
    return;
  }
  const title = name.replace(/[[({].*/s, "") || name;
  const test: TestCase = { suite, file, name: [...nestedClasses, name].join(" > "), title, status };
  report.tests.push(status === "passed" ? test : { ...test, problem });
}

/** Returns a function that finds the file of a top-level class in `sourceList`, and prefers one in `module`. */
function createSourceFinder(sourceList: string): SourceFinder {
  const paths = sourceList.split("\n").map((path) => path.slice("./".length));
  const pathsByStem = Map.groupBy(paths, (path) => posix.parse(path).name);
  return (className, module) => {
    const suffix = `/${className.replaceAll(".", "/")}.`;
    const matches = pathsByStem
      .get(className.split(".").at(-1) ?? "")
      ?.filter((path) => `/${path}`.includes(suffix));
    return matches?.find((path) => path.startsWith(`${module}src/`)) ?? matches?.[0] ?? null;
  };
}

/** Returns the problem in `stackTrace`, with only the repository's frames, at the innermost of them. */
function parseStackTrace(stackTrace: string, findFile: (className: string) => string | null): TestProblem {
  let location: string | null = null;
  const message = stackTrace.replace(/\n\s{1,8}at .*/g, (frame) => {
    const [, className, line] =
      /at (?:[^/\s]*\/){0,2}([\w.]+)(?:\$[^.]*)?\.[^.(]+\([^:]+:(\d+)\)/.exec(frame.slice(0, 1000)) ?? [];
    const file = className && findFile(className);
    if (file) location ??= `${file}:${line}`;
    return file ? frame : "";
  });
  return createProblem(message, location);
}

/** Adds what only the build's log and exit code show: errors of other plugins, and tests that did not start. */
function applyBuildOutcome(report: TestReport, { exitCode, readFile }: RecordedRun): TestReport {
  if (exitCode === 0) return report;
  const log = readFile("log") ?? "";
  const buildArguments = (readFile("arguments") ?? "").split("\n");
  const failedGoals = log.match(/^\[ERROR\] Failed to execute goal .*(?:\n\[ERROR\] .*){0,10}/gm) ?? [];
  const otherFailures = failedGoals.filter(
    (text) =>
      !TEST_FAILURE_PATTERN.test(text.split("\n", 1)[0] ?? "") || /forked (?:VM|process)|timeout/.test(text),
  );
  const errors = otherFailures.map((text): RunnerError => ({
    ...createProblem(
      text
        .replace(/^\[ERROR\] ?/gm, "")
        .replace(/-> \[Help[^]*/, "")
        .replaceAll(`${WORK_TREE}/`, ""),
      findLocation(text),
    ),
    suite: null,
  }));
  // With --quiet, the log has no reactor summary.
  const hasSkippedModules = log.includes("Reactor Summary")
    ? /^\[INFO\] .* SKIPPED$/m.test(log)
    : readFile("has-modules") !== null;
  const hasSkippedPhases =
    failedGoals.some((text) => text.includes("maven-surefire-plugin")) &&
    buildArguments.some((argument) => /^(?:integration-test|verify|install|deploy)$/.test(argument));
  const isComplete =
    report.isComplete &&
    errors.length === 0 &&
    !hasSkippedModules &&
    !hasSkippedPhases &&
    !buildArguments.some((argument) => argument.includes("skipAfterFailureCount"));
  return applyExitCode({ ...report, errors: [...report.errors, ...errors], isComplete }, exitCode, log);
}
