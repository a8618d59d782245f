import { matchTests, type ChangedWords } from "./match.ts";
import type { NewTitlePredicate } from "./new-titles.ts";
import {
  getTestKey,
  isComplete,
  listTests,
  WHOLE_PACKAGE_NAME,
  type RunnerError,
  type TestCase,
  type TestResults,
} from "./report.ts";
import type { TestEdits } from "./test-edits.ts";

/** The Candidate's tests by their relation to the base's. `removed` and `missing` hold the base's. */
export interface TestDiff {
  fixed: TestCase[];
  added: TestCase[];
  broken: TestCase[];
  /** No longer run, because of an edit to tests that the task may write. */
  removed: TestCase[];
  /** No longer run, for any other reason. */
  missing: TestCase[];
  /** The number of the base's tests that did not run because the command failed first. */
  unreachedCount: number;
  skipped: TestCase[];
  flaky: TestCase[];
  /** Fail on both trees. */
  stillFailing: TestCase[];
  unchangedCount: number;
  /** The errors that the base does not have. An error outside of a suite always counts. */
  newErrors: RunnerError[];
  /** The suites that load on neither tree. */
  existingErrors: RunnerError[];
  /** The suites that did not load on the base, and now neither fail nor run a test. */
  emptySuites: string[];
}

export interface ComparisonInput {
  base: TestResults;
  candidate: TestResults;
  edits: TestEdits;
  /** Decides whether a test that the base could not run is new. */
  isNewTitle: NewTitlePredicate;
  /** Tells generated names from renamed tests. Set if the Candidate edits tests. */
  changedWords?: ChangedWords;
}

export function compareTests(input: ComparisonInput): TestDiff {
  const { base, candidate, edits } = input;
  const isEdited = (test: TestCase): boolean => edits.isEdited(test);
  const { pairs, missing, unmatched } = matchTests(
    listTests(base),
    listTests(candidate),
    isEdited,
    input.changedWords,
  );
  const runningSuites = listRunningSuites(candidate);
  const flakyKeys = new Set([...base.flakyTests, ...candidate.flakyTests].map(getTestKey));
  const diff: TestDiff = {
    ...compareErrors(input),
    fixed: [],
    added: [],
    broken: [],
    removed: [],
    missing: [],
    unreachedCount: 0,
    skipped: [],
    flaky: [],
    stillFailing: [],
    unchangedCount: 0,
  };

  for (const { before, after } of pairs) {
    if (after.status === "skipped") {
      if (before.status !== "skipped") diff.skipped.push(after);
    } else if (after.status === "failed")
      diff[before.status === "failed" ? "stillFailing" : "broken"].push(after);
    else if (flakyKeys.has(getTestKey(after))) diff.flaky.push(after);
    else if (before.status === "passed") diff.unchangedCount++;
    else diff.fixed.push(after);
  }
  const failedSuites = listFailedSuites(candidate);
  const isWritable = memoizeByFile((test) => edits.isWritable(test));
  const missingTests = missing.filter(({ status }) => status !== "skipped");
  for (const test of omitRepeatedTests(missingTests, input)) {
    // In an unedited suite that still runs, the missing test was generated from a fixture or from the sources.
    const isRemoval = !failedSuites.has(test.suite) && (isEdited(test) || runningSuites.has(test.suite));
    diff[isRemoval && isWritable(test) && isComplete(candidate) ? "removed" : "missing"].push(test);
  }
  classifyUnmatchedTests(unmatched, input, diff);
  return diff;
}

/** Omits the `missingTests` that the base only repeated after a failure, as `jest || jest` does. */
function omitRepeatedTests(missingTests: TestCase[], { base, candidate }: ComparisonInput): TestCase[] {
  if (candidate.reports.length >= base.reports.length || listTests(base, "failed").length === 0)
    return missingTests;
  const candidateTests = Map.groupBy(listTests(candidate), getTestKey);
  // The Candidate must still run as many tests of one name as any single invocation did.
  const incompleteKeys = new Set(
    base.reports.flatMap(({ tests }) =>
      [...Map.groupBy(tests, getTestKey)].flatMap(([key, { length }]) =>
        length > (candidateTests.get(key)?.length ?? 0) ? key : [],
      ),
    ),
  );
  return missingTests.filter((test) => incompleteKeys.has(getTestKey(test)));
}

/** For a command that failed: counts the tests that did not run as not reached, unless their suite ran without them. */
export function markUnreachedTests(diff: TestDiff, base: TestResults, candidate: TestResults): TestDiff {
  const hasRunEverything =
    isComplete(candidate) && candidate.reports.length >= base.reports.length && diff.newErrors.length === 0;
  if (hasRunEverything) return diff;
  const runningSuites = isComplete(candidate) ? listRunningSuites(candidate) : new Set();
  const hasRunningSuite = ({ suite }: TestCase): boolean => runningSuites.has(suite);
  const removed = diff.removed.filter(hasRunningSuite);
  const missing = diff.missing.filter(hasRunningSuite);
  const unreachedCount = diff.removed.length + diff.missing.length - removed.length - missing.length;
  return { ...diff, removed, missing, unreachedCount };
}

/** Classifies the tests that the base did not report, either because they are new or because it could not run them. */
function classifyUnmatchedTests(
  tests: TestCase[],
  { base, candidate, edits, isNewTitle }: ComparisonInput,
  diff: TestDiff,
): void {
  const failedSuites = listFailedSuites(base);
  const runningSuites = listRunningSuites(base);
  // Nothing is known of the tests that a base with a timeout or an unreadable report would have run.
  const isBaseUnknown = base.exitCode === null || base.reportError !== null;
  const hasBaseFailed = base.exitCode !== 0;
  const hasBaseFailedToStart = hasBaseFailed && !isBaseUnknown && runningSuites.size === 0;
  const hasBaseStoppedEarly =
    isBaseUnknown || !isComplete(base) || (hasBaseFailed && candidate.reports.length > base.reports.length);
  for (const test of tests) {
    const didNotLoad = hasBaseFailedToStart || failedSuites.has(test.suite);
    // A failure can keep the base from reaching a suite, or a later invocation of a runner.
    const wasNotReached = hasBaseStoppedEarly || (hasBaseFailed && !runningSuites.has(test.suite));
    const isAdded =
      didNotLoad || wasNotReached ? edits.isEdited(test) && isNewTitle(test.title, test.file) : true;
    if (test.status === "skipped") {
      const location = test.problem?.location;
      if (!isAdded && location && edits.isInChangedSource(location)) diff.skipped.push(test);
      continue;
    }
    if (isAdded) diff.added.push(test);
    if (test.status === "failed") diff.broken.push(test);
    else if (!isAdded && didNotLoad) diff.fixed.push(test);
    else if (!isAdded) diff.unchangedCount++;
  }
}

function compareErrors({
  base,
  candidate,
  edits,
}: ComparisonInput): Pick<TestDiff, "newErrors" | "existingErrors" | "emptySuites"> {
  const failedOnBase = listFailedSuites(base);
  const errors = candidate.reports.flatMap((report) => report.errors);
  const isExisting = ({ suite }: RunnerError): boolean => suite !== null && failedOnBase.has(suite);
  const unreportedSuites = failedOnBase
    .difference(listFailedSuites(candidate))
    .difference(listRunningSuites(candidate));
  const skippedPackages = new Set(
    listTests(candidate, "skipped").flatMap(({ suite, name }) => (name === WHOLE_PACKAGE_NAME ? suite : [])),
  );
  return {
    newErrors: errors.filter((error) => !isExisting(error)),
    existingErrors: errors.filter(isExisting),
    // A suite's name is its path for most runners. For the others, the suite may be a package without tests.
    emptySuites: [...unreportedSuites].filter(
      (suite) => skippedPackages.has(suite) || (isTestFile(suite) && !edits.isEdited({ suite, file: suite })),
    ),
  };
}

function isTestFile(suite: string): boolean {
  return /\.([cm]?[jt]sx?|py)$/.test(suite);
}

function listFailedSuites({ reports }: TestResults): Set<string> {
  return new Set(reports.flatMap(({ errors }) => errors.flatMap(({ suite }) => suite ?? [])));
}

function listRunningSuites(results: TestResults): Set<string> {
  return new Set(listTests(results).flatMap(({ suite, status }) => (status === "skipped" ? [] : suite)));
}

/** Scope matches every glob against a path, which is too slow to repeat for each test of a file. */
function memoizeByFile(predicate: (test: TestCase) => boolean): (test: TestCase) => boolean {
  const results = new Map<string | null, boolean>();
  return (test) => {
    const result = results.get(test.file) ?? predicate(test);
    results.set(test.file, result);
    return result;
  };
}
