import type { Candidate } from "../../core/candidate.ts";
import type { Check } from "../../core/plan.ts";
import { isTestPath } from "../../core/test-paths.ts";
import type { CheckContext } from "../context.ts";
import { splitInlineTests } from "../scope/inline-tests.ts";
import { matchTests } from "../test-results/match.ts";
import { listTests, type TestCase } from "../test-results/report.ts";
import type { CommandExecutor, CommandRun } from "./command-run.ts";
import { createCommandExecutor } from "./execute.ts";
import { describeExecutionError, getOptionalTimeoutMs, MAX_SELECTED_TESTS } from "./optional-execution.ts";

/** `failingTests` is null if the tests did not run, and `notes` may then say why. */
export interface NewTestResults {
  failingTests: TestCase[] | null;
  notes: string[];
}

/**
 * Runs `addedTests` of `run` with the Candidate's test files on the base's sources, and returns those that fail.
 * Never rejects, not even at the deadline, since the check has already passed.
 */
export async function runNewTestsOnBase(
  check: Check<"command">,
  context: CheckContext,
  run: CommandRun,
  addedTests: TestCase[],
): Promise<NewTestResults> {
  try {
    const candidate = await buildTestsOnlyCandidate(context, addedTests);
    // The sources generate these tests, so they do not exist without the change.
    if (candidate.changes.length === 0) return { failingTests: null, notes: [] };
    if (candidate.tree === context.candidate.tree) return { failingTests: [], notes: [] };
    return await executeNewTests(createCommandExecutor(check, { ...context, candidate }), run, addedTests);
  } catch (error) {
    return createSkippedResults(describeExecutionError(error));
  }
}

/** Runs `addedTests` of `run` with `executor`, and returns those that fail. */
export async function executeNewTests(
  executor: CommandExecutor,
  run: CommandRun,
  addedTests: TestCase[],
): Promise<NewTestResults> {
  const timeoutMs = getOptionalTimeoutMs(executor, run);
  if (timeoutMs === null) return createSkippedResults("time was short");
  const selection = addedTests.length > MAX_SELECTED_TESTS ? "all" : addedTests;
  const result = await executor.execute({ timeoutMs, tests: selection, isLogged: false });
  if (result.exitCode === null)
    return createSkippedResults(result.hasTimedOut ? "that timed out" : "setup failed for that tree");
  if (result.reportError) return createSkippedResults("the report could not be read");

  const tests = listTests(result);
  const { pairs, missing } = matchTests(addedTests, tests, () => true);
  const loadedSuites = new Set(tests.map(({ suite }) => suite));
  const failingTests = [
    ...pairs.flatMap(({ before, after }) => (after.status === "failed" ? before : [])),
    // A test that uses a new function does not load or compile without it.
    ...missing.filter(({ suite }) => result.exitCode !== 0 && !loadedSuites.has(suite)),
  ];
  const passedCount = pairs.filter(({ after }) => after.status === "passed").length;
  return failingTests.length > 0 || passedCount === addedTests.length
    ? { failingTests, notes: [] }
    : createSkippedResults("the runner skips them or does not find them all there");
}

function createSkippedResults(cause: string): NewTestResults {
  return { failingTests: null, notes: [`The new tests were not run without the change, because ${cause}.`] };
}

/** Returns the base with the Candidate's test files, and with its inline tests in the files that have `addedTests`. */
async function buildTestsOnlyCandidate(
  { candidate, store }: CheckContext,
  addedTests: TestCase[],
): Promise<Candidate> {
  const testFiles = new Set(addedTests.map(({ file }) => file));
  const edits = candidate.changes
    .filter(({ path }) => isTestPath(path) || testFiles.has(path))
    .map(async ({ path, before, after }) => {
      if (isTestPath(path) || !after) return [{ path, after }];
      const [afterText = "", beforeText = ""] = (
        await store.readBlobs([after.id, before?.id ?? []].flat())
      ).map(String);
      const inline = splitInlineTests(path, afterText);
      // A test file with an unconventional name is taken whole.
      if (!inline) return path.endsWith(".rs") ? [] : [{ path, after }];
      if (!before) return [];
      const input = (splitInlineTests(path, beforeText)?.source ?? beforeText) + inline.tests;
      const id = await store.git.runForText(["hash-object", "-w", "--stdin"], { input });
      return [{ path, after: { ...after, id } }];
    });
  return store.createCandidate(await store.editTree(store.base.tree, (await Promise.all(edits)).flat()));
}
