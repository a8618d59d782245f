import { getTestKey, listTests, type TestCase } from "../test-results/report.ts";
import type { CommandExecutor, CommandRun } from "./command-run.ts";
import { describeExecutionError, getOptionalTimeoutMs } from "./optional-execution.ts";

/** More failures than this in one execution are not retried one by one. */
const MAX_RETRIED_TESTS = 100;
/** A repeated execution can have other flaky failures, which get one more round. */
const MAX_ROUND_COUNT = 2;
/** The least time in which a selection of tests is worth starting. */
const MIN_SELECTION_MS = 5000;

export interface RetryOptions {
  /** Only tests that pass here are retried. Null retries any test, for an execution on the base commit itself. */
  base: CommandRun | null;
  /** True if a failure with no test to select repeats the whole command. */
  retriesCommand: boolean;
}

/**
 * Runs the failed tests of `first` again. If one then passes, returns another execution of the whole command in a
 * fresh container. A selection cannot replace it, since a test that passes alone may always fail after the others.
 */
export async function retryFailedTests(
  executor: CommandExecutor,
  first: CommandRun,
  { base, retriesCommand }: RetryOptions,
): Promise<CommandRun> {
  const passedOnBase = base && listPassedKeys(base);
  const retriedKeys = new Set<string>();
  let run = first;
  for (let round = 0; round < MAX_ROUND_COUNT; round++) {
    const tests = listTests(run, "failed").filter((test) => {
      const key = getTestKey(test);
      return !retriedKeys.has(key) && (passedOnBase?.has(key) ?? true);
    });
    const isSelectable = tests.length > 0 && tests.length <= MAX_RETRIED_TESTS;
    if (!isSelectable && !(retriesCommand && round === 0 && run.exitCode !== 0)) break;
    const repeated = await repeatExecution(executor, run, tests, isSelectable).catch((error: unknown) => {
      executor.signal.throwIfAborted();
      return describeExecutionError(error);
    });
    if (repeated === null) break;
    if (typeof repeated === "string") {
      const note = `It is unknown whether the failed tests are flaky, because ${repeated}.`;
      return { ...run, notes: [...run.notes, note] };
    }
    for (const test of tests) retriedKeys.add(getTestKey(test));
    run = repeated;
  }
  return run;
}

/** Returns the execution that replaces `run`, null if its failure repeats, or the reason why that is unknown. */
async function repeatExecution(
  executor: CommandExecutor,
  run: CommandRun,
  failedTests: TestCase[],
  isSelectable: boolean,
): Promise<CommandRun | string | null> {
  if (!run.continueWith || run.hasTimedOut) return null;
  const expectedMs = isSelectable ? Math.min(run.durationMs, MIN_SELECTION_MS) : run.durationMs;
  const selectionTimeoutMs = getOptionalTimeoutMs(executor, run, expectedMs);
  if (selectionTimeoutMs === null) return "time was too short to run them again";
  const selected = await run.continueWith(isSelectable ? failedTests : null, selectionTimeoutMs);
  const passedTests = filterPassedTests(failedTests, selected);
  if (isSelectable ? passedTests.length === 0 : selected.exitCode !== 0)
    return selected.hasTimedOut ? "running them again timed out" : null;

  const timeoutMs = getOptionalTimeoutMs(executor, run);
  if (timeoutMs === null) return "time was too short to run them again";
  const repeated = await executor.execute({ timeoutMs, tests: "all", isLogged: false });
  if (repeated.exitCode === null) return "running them again timed out";
  const hasRecovered = failedTests.length === 0 && repeated.exitCode === 0;
  return {
    ...repeated,
    flakyTests: filterPassedTests([...run.flakyTests, ...passedTests], repeated),
    notes: hasRecovered ? ["The command failed once, and then passed twice."] : [],
  };
}

function filterPassedTests(tests: TestCase[], run: CommandRun): TestCase[] {
  const passedKeys = listPassedKeys(run);
  // Several tests can have one name, and the failed one must not be credited with another's pass.
  const failedKeys = new Set(listTests(run, "failed").map(getTestKey));
  return tests.filter((test) => passedKeys.has(getTestKey(test)) && !failedKeys.has(getTestKey(test)));
}

function listPassedKeys(run: CommandRun): Set<string> {
  return new Set(listTests(run, "passed").map(getTestKey));
}
