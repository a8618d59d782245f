// Measures what comparing tests with the base adds to a check.
import { bash } from "../../test/helpers/model.ts";
import { createTempDirectory } from "../../test/helpers/temp-directory.ts";
import { NODE_MOUNTS } from "../../test/helpers/taskpack.ts";
import { timeAction } from "./action.ts";
import { execFileAsync } from "./baselines.ts";
import { computeStepSpanMs, FIX_TURNS } from "./marginal-cost.ts";
import {
  createBoundedResult,
  formatMilliseconds,
  generateArray,
  measureDurationMs,
  measureInterleaved,
  type BenchmarkResult,
} from "./timing.ts";

const SUITE = {
  "test/work.test.mjs": `import { pbkdf2Sync } from "node:crypto";
import test from "node:test";
${generateArray(200, (index) => `test("case ${index}", () => void pbkdf2Sync("a", "b", 100_000, 32, "sha256"));`).join("\n")}`,
};

function createCheckTimer(parameters: object, files: Record<string, string> = {}, turns = FIX_TURNS) {
  const spec = { verification: { localChecks: [{ id: "tests", implementation: "command.v1", parameters }] } };
  return async () =>
    computeStepSpanMs((await timeAction(turns, { spec, files, mounts: NODE_MOUNTS })).journal, /^tests$/);
}

function createReportTimer(testCount: number) {
  const format = '<testcase classname="suite" name="case %g"/>';
  const run = `{ echo '<testsuite>'; seq -f '${format}' ${testCount}; echo '</testsuite>'; } >report.xml`;
  return createCheckTimer({ run, testReport: "report.xml" });
}

export async function benchmarkTestEvidence(): Promise<BenchmarkResult[]> {
  using directory = createTempDirectory(SUITE);
  const { bare, check, overlapped, small, large } = await measureInterleaved(3, {
    bare: () => measureDurationMs(() => execFileAsync(process.execPath, ["--test"], { cwd: directory.path })),
    // The agent waits for longer than the baseline takes.
    check: createCheckTimer({ run: "node --test" }, SUITE, [bash("sleep 7"), ...FIX_TURNS]),
    overlapped: createCheckTimer({ run: "node --test" }, SUITE),
    small: createReportTimer(10),
    large: createReportTimer(100_000),
  });
  return [
    createBoundedResult(
      `A check of 200 tests, after its baseline, against the bare command (${formatMilliseconds(bare)})`,
      check / bare,
      1.15,
      (ratio) => `${ratio.toFixed(2)}×`,
    ),
    { measure: "The same check beside its baseline", value: `${(overlapped / bare).toFixed(2)}×` },
    createBoundedResult(
      "Reading and comparing 100,000 tests on both trees",
      large - small,
      2000,
      formatMilliseconds,
    ),
  ];
}
