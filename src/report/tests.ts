import type { CheckResult, RunResult } from "../core/result.ts";
import type { TestComparison, TestListKey } from "../core/test-evidence.ts";
import type { ReportBlock, ReportInline, ReportLine } from "./document.ts";

// The blocks that compare a Candidate's tests with those of the base commit.

const MAX_LISTED_TESTS = 20;

/** Returns one line for each check that read its tests. */
export function buildTestHeadlineBlocks({ checks }: RunResult): ReportBlock[] {
  const testChecks = checks.filter(({ testEvidence }) => testEvidence?.headline);
  return testChecks.map(({ id, required, testEvidence }): ReportBlock => {
    const label: ReportInline[] =
      testChecks.length > 1 || !required ? [" (", { code: id }, required ? ")" : ", advisory)"] : [];
    return { kind: "paragraph", line: [{ strong: "Tests" }, ...label, `: ${testEvidence?.headline ?? ""}.`] };
  });
}

export function buildRemovedTestsBlocks({ checks }: RunResult): ReportBlock[] {
  return buildTestList(["⚠️ ", { strong: "These tests no longer run:" }], checks, "removed");
}

/** Returns the names behind the headline's numbers, and the checks' notes. */
export function buildTestDetailBlocks({ checks }: RunResult): ReportBlock[] {
  const foldedBlocks = [
    ...buildTestList("Fixed:", checks, "fixed"),
    ...buildTestList("New, and failing without the change:", checks, "failingOnBase", (names, { added }) =>
      names.intersection(new Set(added)),
    ),
    ...buildTestList("New:", checks, "added", (names, { failingOnBase }) =>
      names.difference(new Set(failingOnBase)),
    ),
  ];
  return [
    ...buildTestList("Newly skipped:", checks, "skipped"),
    ...buildTestList("Broken by the change:", checks, "broken"),
    ...buildTestList("Already failing on the base:", checks, "failingOnBase", (names, { added }) =>
      names.difference(new Set(added)),
    ),
    ...buildTestList("Flaky, having failed once and then passed twice:", checks, "flaky"),
    ...checks.flatMap(({ id, testEvidence }) =>
      (testEvidence?.notes ?? []).map((note): ReportBlock => ({
        kind: "paragraph",
        line: [{ code: id }, `: ${note}`],
      })),
    ),
    ...(foldedBlocks.length > 0
      ? [{ kind: "fold" as const, label: "Fixed and new tests", blocks: foldedBlocks }]
      : []),
  ];
}

/** Lists the names under `key` in all `checks`. `filterNames` selects among those of one check. */
function buildTestList(
  introduction: ReportLine,
  checks: CheckResult[],
  key: TestListKey,
  filterNames: (names: Set<string>, tests: TestComparison) => Set<string> = (names): Set<string> => names,
): ReportBlock[] {
  const comparisons = checks.flatMap(({ tests }) => tests ?? []);
  const names = [...new Set(comparisons.flatMap((tests) => [...filterNames(new Set(tests[key]), tests)]))];
  if (names.length === 0) return [];
  const items: ReportLine[] = names.slice(0, MAX_LISTED_TESTS).map((code) => ({ code }));
  const omittedCount = names.length - items.length;
  // The headline has the exact number.
  const qualifier = comparisons.some(({ omittedCounts }) => omittedCounts?.[key]) ? "at least " : "";
  if (omittedCount > 0) items.push(`and ${qualifier}${omittedCount.toLocaleString("en-US")} more`);
  return [
    { kind: "paragraph", line: introduction },
    { kind: "list", items },
  ];
}
