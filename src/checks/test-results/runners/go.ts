// `go test`. A shim adds -json, and this reads the events.
import { posix } from "node:path";
import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import {
  WHOLE_PACKAGE_NAME,
  type TestCase,
  type TestProblem,
  type TestReport,
  type TestStatus,
} from "../report.ts";
import { RUNNER_HOOKS } from "./hook-files.ts";
import { createProblem, findLocation } from "./problems.ts";
import type { TestRunner } from "./runner.ts";
import {
  applyExitCode,
  buildShimScript,
  installShims,
  iterateLines,
  listRecordedRuns,
  MAX_SELECTION_LENGTH,
  type RecordedRun,
} from "./shims.ts";

const TEST_FUNCTION_PATTERN = /^(?:Test|Example|Fuzz)[\p{L}\p{N}_]*$/u;
const STATUSES = new Map<string, TestStatus>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);
const MAX_OUTPUT_LENGTH = 16_000;

type GoEvent = Record<"Action" | "Package" | "ImportPath" | "Test" | "Output" | "FailedBuild", string>;

interface PackageState {
  directory: string | undefined;
  /** The output of the package under "", and of each test that is running under its name. */
  outputs: Map<string, string>;
  /** True once the test binary has printed PASS or FAIL, which it does after its last test. */
  hasVerdict: boolean;
  hasStartedTest: boolean;
  hasFailedTest: boolean;
  lastLine: string;
}

export const GO_RUNNER: TestRunner = {
  instrument(selection) {
    const script = buildShimScript("go.sh", { selection: selection ? buildRunPattern(selection) : "" });
    const { files, preamble } = installShims(["go"], script);
    return { files: { ...files, "go-log.awk": RUNNER_HOOKS["go-log.awk"] }, preamble };
  },
  readReports: ({ records }) => listRecordedRuns(records, "go").flatMap((run) => parseGoRun(run) ?? []),
};

/** Selects top-level functions, since a subtest may depend on its siblings. */
function buildRunPattern(selection: readonly TestCase[]): string {
  const titles = new Set(
    selection.map(({ title }) => title).filter((title) => TEST_FUNCTION_PATTERN.test(title)),
  );
  const pattern = `^(${[...titles].join("|")})$`;
  return pattern.length > MAX_SELECTION_LENGTH ? "." : pattern;
}

/** Returns null if `run` succeeded without an event, as it does when its arguments hide -json. */
function parseGoRun({ exitCode, readFile }: RecordedRun): TestReport | null {
  const report: TestReport = { runner: "go test", tests: [], errors: [], isComplete: true };
  const stderr = readFile("stderr") ?? "";
  const directory = readFile("directory")?.trim();
  const modules = parseModules(readFile("modules") ?? "");
  const declarations = readFile("functions") ?? "";
  const testFiles = parseTestFiles(declarations);
  const testedDirectories = readFile("filtered") === null ? listTestedDirectories(declarations) : null;
  const packages = new Map<string, PackageState>();
  const buildOutputs = new Map<string, string>();
  let eventCount = 0;

  const addBuildError = (suite: string, output: string): void => {
    report.errors.push({ ...createProblem(output, findLocation(output, directory)), suite });
  };
  for (const line of iterateLines(readFile("log") ?? "")) {
    const event = parseEvent(line);
    if (!event) {
      // Before Go 1.24, a build failure is plain text.
      const suite = /^FAIL\t(\S+) \[\w+ failed\]$/.exec(line)?.[1];
      if (suite) addBuildError(suite, stderr);
      continue;
    }
    eventCount++;
    const { Action: action, Package: suite, Test: name, Output: output } = event;
    if (action === "build-output") appendOutput(buildOutputs, event.ImportPath, output);
    if (suite === "") continue;
    const state = packages.get(suite) ?? {
      directory: findPackageDirectory(modules, suite),
      outputs: new Map<string, string>(),
      hasVerdict: false,
      hasStartedTest: false,
      hasFailedTest: false,
      lastLine: "",
    };
    packages.set(suite, state);
    const status = STATUSES.get(action);
    const getProblem = (text: string): TestProblem => createGoProblem(text, state.directory, status);
    state.hasStartedTest ||= action === "run";
    if (action === "run") state.outputs.set(name, "");
    else if (action === "output") recordOutput(state, name, output);
    else if (status && name !== "") {
      // If a test ends the process with 0, it is given the package's `ok` line and status.
      if (status === "passed" && state.outputs.get(name)?.includes(`ok  \t${suite}\t`)) continue;
      const title = name.replace(/\/.*/s, "");
      const file = testFiles.get(`${state.directory}/${title}`) ?? null;
      const test: TestCase = { suite, file, name, title, status };
      if (status !== "passed") test.problem = getProblem(state.outputs.get(name) ?? "");
      report.tests.push(test);
      state.outputs.delete(name);
      state.hasFailedTest ||= status === "failed";
    } else if (status) {
      packages.delete(suite);
      if (/ \[\w+ failed\]$/m.test(state.lastLine)) {
        addBuildError(suite, buildOutputs.get(event.FailedBuild) ?? stderr);
        continue;
      }
      const text = [...state.outputs.values()].join("");
      // A package without test files has neither a verdict nor an `ok` line.
      const hasExitedEarly = !state.hasVerdict && (status === "failed" || state.lastLine.startsWith("ok"));
      // A TestMain may decide not to run its package's tests, for example without a database.
      const isSkipped =
        status === "passed" &&
        !state.hasStartedTest &&
        (hasExitedEarly
          ? testFiles.has(`${state.directory}/TestMain`)
          : testedDirectories?.has(state.directory ?? ""));
      const title = WHOLE_PACKAGE_NAME;
      if (isSkipped) report.tests.push({ suite, file: null, name: title, title, status: "skipped" });
      else if (hasExitedEarly) report.isComplete = false;
      if (status === "failed" && !state.hasFailedTest) report.errors.push({ ...getProblem(text), suite });
    }
  }
  if (eventCount === 0 && exitCode === 0) return null;
  const hasFailedFast = readFile("fail-fast") !== null && exitCode !== 0;
  if (packages.size > 0 || hasFailedFast) report.isComplete = false;
  return applyExitCode(report, exitCode, stderr);
}

function parseEvent(line: string): GoEvent | null {
  if (!line.startsWith('{"')) return null;
  try {
    const fields = JSON.parse(line) as Record<string, unknown>;
    const getText = (key: string): string => (typeof fields[key] === "string" ? fields[key] : "");
    return {
      Action: getText("Action"),
      Package: getText("Package"),
      ImportPath: getText("ImportPath"),
      Test: getText("Test"),
      Output: getText("Output"),
      FailedBuild: getText("FailedBuild"),
    };
  } catch {
    // A process that was killed may have written part of its last line.
    return null;
  }
}

function recordOutput(state: PackageState, name: string, output: string): void {
  if (name === "") {
    state.lastLine = output;
    state.hasVerdict ||= output === "PASS\n" || output === "FAIL\n";
  }
  if (!/^(?:=== [A-Z]+ | *--- (?:PASS|FAIL|SKIP): )/.test(output)) appendOutput(state.outputs, name, output);
}

/** Keeps the start and the end of a long output. */
function appendOutput(outputs: Map<string, string>, key: string, output: string): void {
  const text = (outputs.get(key) ?? "") + output;
  const halfLength = MAX_OUTPUT_LENGTH / 2;
  outputs.set(
    key,
    text.length > 2 * MAX_OUTPUT_LENGTH ? text.slice(0, halfLength) + text.slice(-halfLength) : text,
  );
}

function createGoProblem(
  output: string,
  directory: string | undefined,
  status: TestStatus | undefined,
): TestProblem {
  // The reason for a skip is the last entry of a test's log.
  const entries = output.match(/^ +\S+\.go:\d+:/gm) ?? [];
  const source = status === "skipped" ? (entries.at(-1) ?? "") : output;
  const message =
    output.replace(/^ {4}/gm, "") ||
    (status === "failed" ? "The test or a subtest failed without a message." : "");
  return createProblem(message, directory === undefined ? null : findLocation(source, directory));
}

/** Returns the import path and directory of each module, longest path first. */
function parseModules(text: string): [string, string][] {
  return [...text.matchAll(/^(\S+) (.+)$/gm)]
    .map(([, path = "", directory = ""]): [string, string] => [path, directory])
    .sort(([first], [second]) => second.length - first.length);
}

/** Returns the file of each test function, by the package's directory and the function's name. */
function parseTestFiles(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(/^\.\/(.+):func (.+)$/gm)].map(([, file = "", title = ""]) => [
      posix.join(WORK_TREE, posix.dirname(file), title),
      file,
    ]),
  );
}

/** Returns the directories that have a test function in a file without a build constraint. */
function listTestedDirectories(text: string): Set<string> {
  const constrainedFiles = new Set(text.match(/^.+(?=:\/\/go:build$)/gm));
  const files = text.match(/^.+(?=:func Test(?!Main$))/gm) ?? [];
  return new Set(
    files.flatMap((file) => (constrainedFiles.has(file) ? [] : posix.join(WORK_TREE, posix.dirname(file)))),
  );
}

function findPackageDirectory(modules: [string, string][], importPath: string): string | undefined {
  const module = modules.find(([path]) => `${importPath}/`.startsWith(`${path}/`));
  return module && posix.join(module[1], importPath.slice(module[0].length));
}
