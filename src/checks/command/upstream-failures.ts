// A revision's base commit is the pull request's head. A test that the pull request itself broke fails there too, and
// must not count as an existing failure.
import type { Check } from "../../core/plan.ts";
import type { CheckContext } from "../context.ts";
import type { TestDiff } from "../test-results/compare.ts";
import { getTestKey, listTests, type TestResults } from "../test-results/report.ts";
import type { CommandRun } from "./command-run.ts";
import { createCommandExecutor } from "./execute.ts";
import { getOptionalTimeoutMs, MAX_SELECTED_TESTS } from "./optional-execution.ts";

const UNKNOWN_NOTE =
  "No failure counts as an existing one, because the failed tests could not run on the target branch.";

/**
 * Runs the failures that `diff` has on both trees on `upstreamTree`, and returns `base` without those that do not occur
 * there.
 */
export async function keepUpstreamFailures(
  check: Check<"command">,
  context: CheckContext & { upstreamTree: string },
  base: CommandRun,
  { stillFailing, existingErrors }: TestDiff,
): Promise<TestResults> {
  const candidate = await context.store.createCandidate(context.upstreamTree);
  const executor = createCommandExecutor(check, { ...context, candidate });
  const timeoutMs = getOptionalTimeoutMs(executor, base);
  // A suite that does not load has no test to select.
  const tests = existingErrors.length > 0 || stillFailing.length > MAX_SELECTED_TESTS ? "all" : stillFailing;
  const upstream = timeoutMs === null ? null : await executor.execute({ timeoutMs, tests, isLogged: false });

  const upstreamReports = upstream?.reports ?? [];
  const failedKeys = new Set(listTests({ reports: upstreamReports }, "failed").map(getTestKey));
  const failedSuites = new Set(upstreamReports.flatMap(({ errors }) => errors.map(({ suite }) => suite)));
  const brokenKeys = new Set(stillFailing.map(getTestKey)).difference(failedKeys);
  const brokenSuites = new Set(existingErrors.map(({ suite }) => suite)).difference(failedSuites);
  return {
    ...base,
    notes: upstream?.continueWith && !upstream.hasTimedOut ? [] : [UNKNOWN_NOTE],
    reports: base.reports.map((report) => ({
      ...report,
      tests: report.tests.map((test) =>
        brokenKeys.has(getTestKey(test)) ? { ...test, status: "passed" } : test,
      ),
      errors: report.errors.filter(({ suite }) => !brokenSuites.has(suite)),
    })),
  };
}
