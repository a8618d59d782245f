import type { TestComparison, TestEvidence, TestListKey } from "../../core/test-evidence.ts";
import { stripTerminalEscapes } from "../../util/terminal-escapes.ts";
import { pluralize, truncateEnd, truncateMiddle } from "../../util/text.ts";
import type { TestDiff } from "./compare.ts";
import { formatTestName, toSingleLine, type RunnerError, type TestCase, type TestProblem } from "./report.ts";
import { countExecutedTests, formatTotals } from "./totals.ts";
import type { TestVerdict } from "./verdict.ts";

// The three views of a verdict: data for the result, one line for the report, and findings for the agent.

const MAX_NAME_LENGTH = 500;
/** Each list goes into the journal once for each attempt. */
const MAX_STORED_NAMES = 1000;
const MAX_DETAILED_COUNT = 10;
const MAX_LISTED_COUNT = 30;
const MAX_MESSAGE_LENGTH = 1200;

const MISSING_TEST_REMEDY =
  'Every test of the base must still run. Do not skip tests, exit the process or keep them from loading. If a test is wrong, end as "blocked".';

/** Removes credentials. It must see a text before that is truncated. */
type Redactor = (text: string) => string;

/** `failingNewTests` are the added tests that fail on the base's sources. */
export function buildTestComparison(
  diff: TestDiff,
  failingNewTests: readonly TestCase[],
  redact: Redactor,
): TestComparison {
  const omittedCounts: TestComparison["omittedCounts"] = {};
  const listNames = (key: TestListKey, items: (TestCase | string)[]): string[] => {
    if (items.length > MAX_STORED_NAMES) omittedCounts[key] = items.length - MAX_STORED_NAMES;
    return items.slice(0, MAX_STORED_NAMES).map((item) => toDisplayName(item, redact));
  };
  const failedSuites = new Set(diff.existingErrors.flatMap(({ suite }) => suite ?? []));
  const failingSet = new Set(failingNewTests);
  // A new test in `failingOnBase` is told from an existing failure by being in `added`, so it must not be omitted there.
  const added =
    diff.added.length > MAX_STORED_NAMES
      ? [...failingNewTests, ...diff.added.filter((test) => !failingSet.has(test))]
      : diff.added;
  return {
    fixed: listNames("fixed", diff.fixed),
    added: listNames("added", added),
    broken: listNames("broken", diff.broken),
    removed: listNames("removed", [...diff.removed, ...diff.missing]),
    skipped: listNames("skipped", diff.skipped),
    flaky: listNames("flaky", diff.flaky),
    failingOnBase: listNames("failingOnBase", [...diff.stillFailing, ...failedSuites, ...failingNewTests]),
    unchangedCount: diff.unchangedCount,
    ...(Object.keys(omittedCounts).length > 0 && { omittedCounts }),
  };
}

/** `failingNewCount` is null if the added tests did not run on the base's sources. */
export function buildTestEvidence(
  { diff, totals, hasCommandFailed, notes }: TestVerdict,
  failingNewCount: number | null,
): TestEvidence {
  const totalsLine =
    totals && `${formatTotals(totals.candidate)} (totals only; the base: ${formatTotals(totals.base)})`;
  const missingCount = totals ? countExecutedTests(totals.base) - countExecutedTests(totals.candidate) : 0;
  return {
    basis: diff ? "tests" : totals ? "totals" : "exit_code",
    headline: [diff && formatDiffLine(diff, failingNewCount), totalsLine].filter(Boolean).join("; ") || null,
    notes: [
      ...(missingCount > 0 && !hasCommandFailed
        ? [`⚠️ ${pluralize(missingCount, "test")} fewer ran than on the base.`]
        : []),
      ...notes,
    ],
  };
}

function formatDiffLine(diff: TestDiff, failingNewCount: number | null): string {
  const formatCount = (count: number, label: string): string => `${count.toLocaleString("en-US")} ${label}`;
  const formatIfAny = (count: number, label: string): string[] =>
    count > 0 ? [formatCount(count, label)] : [];
  const addedCount = diff.added.length;
  const resultsOnBase =
    addedCount > 0 && failingNewCount !== null
      ? ` (${describeResultsOnBase(failingNewCount, addedCount)} without the change)`
      : "";
  return [
    formatCount(diff.fixed.length, "fixed"),
    formatCount(addedCount, `new${resultsOnBase}`),
    formatCount(diff.broken.length, "broken"),
    ...formatIfAny(diff.removed.length, "removed"),
    ...formatIfAny(diff.missing.length, "missing"),
    ...formatIfAny(diff.unreachedCount, "not reached"),
    ...formatIfAny(diff.skipped.length, "skipped"),
    ...formatIfAny(diff.flaky.length, "flaky"),
    ...formatIfAny(diff.stillFailing.length + diff.existingErrors.length, "already failing"),
    formatCount(diff.unchangedCount, "unchanged"),
  ].join(", ");
}

function describeResultsOnBase(failingCount: number, addedCount: number): string {
  if (failingCount === 0) return addedCount === 1 ? "it also passes" : "they also pass";
  if (failingCount < addedCount)
    return `${failingCount.toLocaleString("en-US")} ${failingCount === 1 ? "fails" : "fail"}`;
  return ["it fails", "both fail"][addedCount - 1] ?? "all fail";
}

/**
 * Returns the failed, skipped and missing tests for the agent. Returns null if none explains the failure, which
 * leaves the command's output.
 */
export function buildTestFinding(verdict: TestVerdict, redact: Redactor): string | null {
  const { diff, hasCommandFailed, toleratesExistingFailures, notes } = verdict;
  if (!diff) return null;
  const listProblems = (tests: TestCase[], errors: RunnerError[] = []): Problem[] => [
    ...errors.map(({ suite, ...problem }) => ({ subject: suite ?? "Outside of any test", ...problem })),
    ...tests.map((test) => ({ subject: test, ...test.problem })),
  ];
  const newProblems = listProblems(diff.broken, diff.newErrors);
  const existingProblems = toleratesExistingFailures
    ? []
    : listProblems(diff.stillFailing, diff.existingErrors);
  const hasFailedTests = newProblems.length + existingProblems.length > 0;
  // In `tsc && jest`, only the output has the type error.
  if (hasCommandFailed && !hasFailedTests) return null;
  // A failure that stops a runner or a suite explains the tests that then did not run.
  const missing = hasFailedTests
    ? []
    : [...diff.missing, ...diff.emptySuites].map((subject) => ({ subject }));
  const sections = [
    formatSection("Failing with your change", newProblems, redact),
    formatSection("Failing, as on the base commit", existingProblems, redact),
    formatSection("Skipped, but not on the base commit", listProblems(diff.skipped), redact),
    formatSection("Did not run", missing, redact),
    diff.skipped.length + missing.length > 0 ? MISSING_TEST_REMEDY : "",
  ].filter(Boolean);
  return sections.length > 0 ? [...sections, ...notes].join("\n\n") : null;
}

/** `subject` is a test, or the name of a suite. */
type Problem = { subject: TestCase | string } & Partial<TestProblem>;

function formatSection(heading: string, problems: Problem[], redact: Redactor): string {
  if (problems.length === 0) return "";
  const items = problems.slice(0, MAX_LISTED_COUNT).map(({ subject, message, location }, index) => {
    const text = index < MAX_DETAILED_COUNT ? redact(stripTerminalEscapes(message ?? "")).trim() : "";
    const body = text && `\n${truncateMiddle(text, MAX_MESSAGE_LENGTH).replace(/^/gm, "  ")}`;
    return `- ${toDisplayName(subject, redact)}${location ? ` (${toDisplayName(location, redact)})` : ""}${body}`;
  });
  const omittedCount = problems.length - items.length;
  return [`${heading}:`, ...items, ...(omittedCount > 0 ? [`and ${omittedCount} more`] : [])].join("\n");
}

function toDisplayName(subject: TestCase | string, redact: Redactor): string {
  const name = typeof subject === "string" ? subject : formatTestName(subject);
  return truncateEnd(toSingleLine(redact(name)), MAX_NAME_LENGTH);
}
