import { pluralize } from "../../util/text.ts";
import type { TestReport, TestResults, TestStatus } from "./report.ts";

export type TestTotals = Record<TestStatus, number>;

/** The reports of the runners that name their tests on both trees, and the totals of the other runners. */
export interface PartitionedResults {
  base: TestResults;
  candidate: TestResults;
  totals: { base: TestTotals; candidate: TestTotals } | null;
}

export function partitionByDetail(base: TestResults, candidate: TestResults): PartitionedResults {
  const runners = new Set(
    [...base.reports, ...candidate.reports].flatMap(({ runner, totals }) => (totals ? runner : [])),
  );
  const hasOnlyTotals = ({ runner }: TestReport): boolean => runners.has(runner);
  const keepNamed = (results: TestResults): TestResults => ({
    ...results,
    reports: results.reports.filter((report) => !hasOnlyTotals(report)),
  });
  return {
    base: keepNamed(base),
    candidate: keepNamed(candidate),
    totals:
      runners.size === 0
        ? null
        : {
            base: sumTotals(base.reports.filter(hasOnlyTotals)),
            candidate: sumTotals(candidate.reports.filter(hasOnlyTotals)),
          },
  };
}

export function sumTotals(reports: readonly TestReport[]): TestTotals {
  const sum = { passed: 0, failed: 0, skipped: 0 };
  for (const { tests, totals } of reports) {
    for (const { status } of tests) sum[status]++;
    for (const status of ["passed", "failed", "skipped"] as const) sum[status] += totals?.[status] ?? 0;
  }
  return sum;
}

export function countExecutedTests({ passed, failed }: TestTotals): number {
  return passed + failed;
}

export function formatTotals({ passed, failed, skipped }: TestTotals): string {
  return `${pluralize(passed, "test")} passed, ${failed.toLocaleString("en-US")} failed, ${skipped.toLocaleString("en-US")} skipped`;
}
