import { formatList, pluralize } from "../../util/text.ts";
import { compareTests, markUnreachedTests, type ComparisonInput, type TestDiff } from "./compare.ts";
import { formatTestName, isComplete, toSingleLine, type TestCase } from "./report.ts";
import { countExecutedTests, partitionByDetail, sumTotals, type PartitionedResults } from "./totals.ts";

export interface VerdictInput extends ComparisonInput {
  /** The recognised runner that the command certainly starts, if any. */
  runner: string | null;
  isSingleRunner: boolean;
  allowsExistingFailures: boolean;
}

/** A reason to fail the check, whatever its exit code is. */
export interface TestViolation {
  reason: "tests_failed" | "tests_skipped" | "tests_missing" | "tests_incomplete" | "invalid_test_report";
  /** One line, which is not bounded in length. */
  summary: string;
}

export interface TestVerdict {
  /** Null if no runner named its tests. */
  diff: TestDiff | null;
  totals: PartitionedResults["totals"];
  violation: TestViolation | null;
  /** True if existing failures alone explain the exit code, and the check allows them. */
  ignoresFailure: boolean;
  /** True if the exit code fails the check. */
  hasCommandFailed: boolean;
  /** True if tests that fail on the base too would not fail the check by themselves. */
  toleratesExistingFailures: boolean;
  notes: string[];
}

/** Decides what the tests of two executions prove. It is pure. */
export function judgeTests(input: VerdictInput): TestVerdict {
  const { base, candidate, totals } = partitionByDetail(input.base, input.candidate);
  const hasNames = base.reports.length + candidate.reports.length > 0;
  const diff = hasNames ? compareTests({ ...input, base, candidate }) : null;
  const hasOnlyExistingFailures =
    input.candidate.exitCode !== 0 &&
    // Failures with which the base exits with 0 cannot explain another exit code.
    input.base.exitCode !== 0 &&
    (!diff || (diff.broken.length === 0 && diff.stillFailing.length + diff.existingErrors.length > 0));
  const isAllowanceNeeded = input.allowsExistingFailures && hasOnlyExistingFailures;
  const exitCodeReason = isAllowanceNeeded ? findExitCodeReason(input, totals ? null : diff) : null;
  const ignoresFailure = isAllowanceNeeded && !exitCodeReason;
  const hasCommandFailed = input.candidate.exitCode !== 0 && !ignoresFailure;
  const violation =
    findReportViolation(input) ??
    (diff && findDiffViolation(diff, input)) ??
    (totals && findTotalsViolation(totals, input));
  return {
    diff: diff && hasCommandFailed ? markUnreachedTests(diff, base, candidate) : diff,
    totals,
    violation: violation && { ...violation, summary: toSingleLine(violation.summary) },
    ignoresFailure,
    hasCommandFailed,
    toleratesExistingFailures:
      input.base.exitCode === 0 || (input.allowsExistingFailures && input.isSingleRunner && !exitCodeReason),
    notes: [
      ...(input.base.reportError ? [`The base's test report was not used. ${input.base.reportError}`] : []),
      ...(input.base.exitCode === null
        ? ["The command did not run to its end on the base, so the base's tests are not all known."]
        : []),
      ...input.candidate.notes,
      ...(exitCodeReason
        ? [`Existing failures are allowed, but the exit code decides here, because ${exitCodeReason}.`]
        : []),
    ].map(toSingleLine),
  };
}

/** Returns why the exit code must decide, which is that an existing failure could hide a new one. Null if it cannot. */
function findExitCodeReason(
  { candidate, edits, isSingleRunner }: VerdictInput,
  diff: TestDiff | null,
): string | null {
  if (!isSingleRunner)
    return "the command is not a single recognised test runner, so a failed test may hide a later failure. Give the runner a check of its own";
  if (!diff) return "the runner did not name its tests";
  if (!isComplete(candidate)) return "the runner did not run every test. Turn off its fail-fast option";
  if (diff.newErrors.length > 0) return "the runner also reported an error outside of any test";
  if (diff.existingErrors.some(({ suite }) => suite !== null && edits.isEdited({ suite, file: suite })))
    return "a test file that the change edits still does not load";
  return sumTotals(candidate.reports).passed === 0 ? "no test passed" : null;
}

function findReportViolation({ base, candidate, runner }: VerdictInput): TestViolation | null {
  if (candidate.reportError) return { reason: "invalid_test_report", summary: candidate.reportError };
  const baseCount = countExecutedTests(sumTotals(base.reports));
  if (baseCount > 0 && candidate.reports.length === 0) {
    const summary = `The base ran ${pluralize(baseCount, "test")}, but the command now reports none.`;
    return { reason: "tests_missing", summary };
  }
  // A project whose passing runs always end early cannot do better.
  if (!isComplete(candidate) && (base.exitCode !== 0 || isComplete(base))) {
    const { runner: name } = candidate.reports.find((report) => !report.isComplete) ?? {};
    return { reason: "tests_incomplete", summary: `${name ?? ""} ended before it had run every test.` };
  }
  const isTestCommand = runner !== null || base.reports.length + candidate.reports.length > 0;
  const needsTest = base.reportError !== null || (isTestCommand && base.exitCode !== 0);
  if (needsTest && baseCount + countExecutedTests(sumTotals(candidate.reports)) === 0)
    return { reason: "tests_missing", summary: "The base reported no test, and none runs with the change." };
  return null;
}

function findDiffViolation(diff: TestDiff, { base, candidate }: VerdictInput): TestViolation | null {
  const describeTests = (tests: TestCase[], state: string): string =>
    `${pluralize(tests.length, "test")} ${state}: ${formatList(tests.map(formatTestName), 3)}.`;
  if (diff.missing.length > 0)
    return { reason: "tests_missing", summary: describeTests(diff.missing, "of the base did not run") };
  if (diff.skipped.length > 0)
    return { reason: "tests_skipped", summary: describeTests(diff.skipped, "newly skipped") };
  if (diff.emptySuites.length > 0)
    return { reason: "tests_missing", summary: `No test ran in ${formatList(diff.emptySuites, 3)}.` };
  if (candidate.exitCode !== 0) return null;

  // If the command passed with these failures on the base, it tolerates them on purpose.
  const failedTests = base.exitCode === 0 ? diff.broken : [...diff.broken, ...diff.stillFailing];
  if (failedTests.length > 0)
    return { reason: "tests_failed", summary: describeTests(failedTests, "failed") };
  const errors = base.exitCode === 0 ? diff.newErrors : [...diff.newErrors, ...diff.existingErrors];
  const suites = errors.flatMap(({ suite }) => suite ?? []);
  return suites.length > 0
    ? { reason: "tests_failed", summary: `${formatList(suites, 3)} failed outside of any test.` }
    : null;
}

function findTotalsViolation(
  { base, candidate }: NonNullable<PartitionedResults["totals"]>,
  input: VerdictInput,
): TestViolation | null {
  const missingCount = countExecutedTests(base) - countExecutedTests(candidate);
  if (missingCount > 0 && candidate.skipped > base.skipped)
    return {
      reason: "tests_skipped",
      summary: `${pluralize(candidate.skipped - base.skipped, "more test")} skipped than on the base.`,
    };
  if (missingCount > 0 && !input.edits.hasPermittedEdits)
    return {
      reason: "tests_missing",
      summary: `${pluralize(missingCount, "test")} fewer ran than on the base.`,
    };
  const toleratedCount = input.base.exitCode === 0 ? base.failed : 0;
  return input.candidate.exitCode === 0 && candidate.failed > toleratedCount
    ? { reason: "tests_failed", summary: `${pluralize(candidate.failed, "test")} failed.` }
    : null;
}
