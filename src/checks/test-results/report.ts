// What one execution of a command says about its tests, independent of the runner.
import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";

/** The name of the skipped test that stands for a Go package that has tests and ran none. */
export const WHOLE_PACKAGE_NAME = "(package)";

export type TestStatus = "passed" | "failed" | "skipped";

/** Where and why a test failed or was skipped. Untrusted, and may contain terminal escapes. */
export interface TestProblem {
  message: string;
  /** `path:line`, with `path` relative to the repository's root. Null if the runner gives none. */
  location: string | null;
}

/** The unit that a runner loads or compiles as a whole: a file, a package, a target or a class. */
export interface TestSuite {
  /** Unique in the repository, and equal in every execution. It has no absolute path, hash or duration. */
  suite: string;
  /** The file that declares the tests, relative to the repository's root. Null if it is unknown. */
  file: string | null;
}

export interface TestCase extends TestSuite {
  /** The full name within `suite`, with enclosing groups and parameters. Need not be unique. */
  name: string;
  /** The innermost function name or title, without parameters, as the source code would spell it. */
  title: string;
  /** `skipped` includes ignored tests, todo tests and expected failures. */
  status: TestStatus;
  problem?: TestProblem;
}

/** A failure that belongs to no test, such as an import error, an unhandled rejection or a coverage threshold. */
export interface RunnerError extends TestProblem {
  /** The suite that did not load or compile. Null if the error is not specific to a suite. */
  suite: string | null;
}

/** The results of one invocation of a runner, or of one report file. */
export interface TestReport {
  /** The runner's or the format's name, for messages. */
  runner: string;
  /** Only tests that ended. A file or a group is not a test, even if the runner prints it as one. */
  tests: TestCase[];
  errors: RunnerError[];
  /** False if the runner started but did not run every test, because it exited, crashed or failed fast. */
  isComplete: boolean;
  /** Set if only the runner's summary is available. `tests` is then empty. */
  totals?: Record<TestStatus, number>;
}

/** All that an execution of a command says about its tests. */
export interface TestResults {
  /** Null if the command timed out or did not start. */
  exitCode: number | null;
  reports: TestReport[];
  /** Why a report could not be read. `reports` is then empty. */
  reportError: string | null;
  /** The tests that failed in an earlier execution on the same tree, and have passed twice since. */
  flakyTests: TestCase[];
  notes: string[];
}

/** Returns a string that is equal for the same test in two executions, unless its name is unstable. */
export function getTestKey({ suite, name }: TestCase): string {
  return `${suite}\0${name}`;
}

export function formatTestName({ suite, name }: TestCase): string {
  return suite ? `${suite} › ${name}` : name;
}

/** Returns untrusted `text` on one line, without terminal escapes or control characters. */
export function toSingleLine(text: string): string {
  return stripTerminalEscapes(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .toWellFormed();
}

export function isComplete({ reports }: TestResults): boolean {
  return reports.every((report) => report.isComplete);
}

/** Returns true if the command exited with 0, and its reports can be taken to list all of its tests. */
export function hasPassedCompletely(results: TestResults): boolean {
  return results.exitCode === 0 && results.reportError === null && isComplete(results);
}

export function listTests({ reports }: Pick<TestResults, "reports">, status?: TestStatus): TestCase[] {
  return reports.flatMap(({ tests }) => (status ? tests.filter((test) => test.status === status) : tests));
}

/** A report that is malformed or exceeds a limit. The message names the file, the cause and the remedy. */
export class InvalidReportError extends Error {}
