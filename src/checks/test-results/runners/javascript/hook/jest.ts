// Adds a reporter to the configuration that Jest resolved, so that it also works where a script calls Jest's API.
import type { TestCase, TestStatus } from "../../../report.ts";
import { HOOK_DIRECTORY, isHookEnabled } from "./environment.ts";
import { observeMethod, runGuarded, wrapMethod } from "./intercept.ts";
import { describeError, parseProblem } from "./problem.ts";
import { RecordWriter } from "./record-writer.ts";
import {
  buildNamePattern,
  escapeRegExp,
  NAME_SEPARATOR,
  selectedFiles,
  selection,
  toRepositoryPath,
  workTree,
} from "./settings.ts";

interface ResolvedConfigs {
  globalConfig: { reporters?: unknown[] };
  configs: { testPathIgnorePatterns: string[] }[];
}

interface AssertionResult {
  ancestorTitles: string[];
  title: string;
  status: string;
  /** True for `test.failing`. */
  failing?: boolean;
  failureMessages: string[];
  location?: { line: number } | null;
}

interface FileResult {
  testFilePath: string;
  displayName?: string | { name: string };
  testResults: AssertionResult[];
  testExecError?: { message?: string; stack?: string | null };
  failureMessage?: string | null;
}

interface RunResult {
  numTotalTestSuites: number;
  testResults: unknown[];
  wasInterrupted: boolean;
}

const WORKER_CRASH = /jest worker|child process exceptions|Call retries were exceeded/i;

let writer: RecordWriter | undefined;
let isComplete = false;
let hasWorkerCrashed = false;

/** `moduleExports` are those of jest-config or of @jest/reporters. */
export function install(moduleExports: { CoverageReporter?: { prototype: object } }): void {
  observeMethod(moduleExports.CoverageReporter?.prototype, "_setError", (_: unknown, [error]: [Error]) =>
    writer?.addError(null, parseProblem(error.message, null)),
  );
  wrapMethod(moduleExports, "readConfigs", (_: unknown, [argv]: [Record<string, unknown>], callOriginal) => {
    const result = callOriginal() as ResolvedConfigs | Promise<ResolvedConfigs>;
    if (!isHookEnabled() || argv.showConfig || argv.listTests || argv.clearCache) return result;
    return result instanceof Promise ? result.then(startReport) : startReport(result);
  });
}

function startReport(resolved: ResolvedConfigs): ResolvedConfigs {
  runGuarded(() => {
    writer = RecordWriter.startReport("Jest", () => isComplete && !hasWorkerCrashed);
    const reporters = [
      ...(resolved.globalConfig.reporters ?? [["default", {}]]),
      [`${HOOK_DIRECTORY}/jest-reporter.cjs`, {}],
    ];
    resolved.globalConfig = Object.freeze({ ...resolved.globalConfig, reporters });
    if (selection) applySelection(resolved);
  });
  return resolved;
}

function applySelection(resolved: ResolvedConfigs): void {
  resolved.globalConfig = Object.freeze({
    ...resolved.globalConfig,
    testNamePattern: buildNamePattern(),
    passWithNoTests: true,
    bail: 0,
    collectCoverage: false,
  });
  const paths = [...selectedFiles].map((file) => escapeRegExp(`${workTree}/${file}`));
  resolved.configs = resolved.configs.map((config) =>
    Object.freeze({
      ...config,
      testPathIgnorePatterns: [...config.testPathIgnorePatterns, `^(?!(?:${paths.join("|")})$)`],
    }),
  );
}

export function recordFileResult(result: FileResult, displayName: FileResult["displayName"]): void {
  const file = toRepositoryPath(result.testFilePath);
  const project = typeof displayName === "object" ? displayName.name : displayName;
  const suite = project ? `${file} [${project}]` : file;
  for (const assertion of result.testResults) writer?.addTest(convertAssertion(assertion, suite, file));
  const error = result.testExecError;
  if (!error) return;
  hasWorkerCrashed ||= WORKER_CRASH.test(error.message ?? "");
  // An error from a hook has its text in `stack` alone.
  writer?.addError(suite, error.message ? describeError(error, file) : parseProblem(error.stack ?? "", file));
}

export function recordRunResult({ numTotalTestSuites, testResults, wasInterrupted }: RunResult): void {
  isComplete = !wasInterrupted && testResults.length >= numTotalTestSuites;
}

function convertAssertion(assertion: AssertionResult, suite: string, file: string): TestCase {
  const { ancestorTitles, title, failureMessages, location } = assertion;
  const status = getStatus(assertion);
  const test = { suite, file, name: [...ancestorTitles, title].join(NAME_SEPARATOR), title, status };
  if (status === "failed") return { ...test, problem: parseProblem(failureMessages.join("\n"), file) };
  if (status === "passed" || !location) return test;
  return { ...test, problem: { message: "", location: `${file}:${location.line}` } };
}

function getStatus({ status, failing }: AssertionResult): TestStatus {
  if (status === "failed") return "failed";
  return status === "passed" && !failing ? "passed" : "skipped";
}
