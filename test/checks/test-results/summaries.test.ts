import { describe, expect, it } from "vitest";
import { readOutputReports } from "../../../src/checks/test-results/runners/output.ts";
import { readSummaries } from "../../../src/checks/test-results/runners/summaries.ts";
import { formatOmissionMarker } from "../../../src/util/text.ts";

/** The end of each runner's output for 3 passed, 2 failed and 1 skipped tests. */
const OUTPUTS = [
  [
    "node:test",
    "ℹ tests 6\nℹ suites 1\nℹ pass 3\nℹ fail 1\nℹ cancelled 1\nℹ skipped 1\nℹ todo 0\nℹ duration_ms 51.2",
  ],
  ["node:test", "1..6\n# tests 6\n# suites 0\n# pass 3\n# fail 2\n# cancelled 0\n# skipped 0\n# todo 1"],
  ["Vitest", " Test Files  1 failed | 1 passed (2)\n      Tests  2 failed | 3 passed | 1 skipped (6)"],
  [
    "Jest",
    "Test Suites: 2 failed, 2 total\nTests:       2 failed, 1 skipped, 3 passed, 6 total\nSnapshots:   0 total",
  ],
  ["Mocha", "\n  3 passing (317ms)\n  1 pending\n  2 failing\n"],
  ["pytest", "========= 1 failed, 3 passed, 1 xfailed, 2 warnings, 1 error in 0.03s ========="],
  ["pytest", "2 failed, 3 passed, 1 skipped, 4 deselected in 61.20s (0:01:01)"],
  ["unittest", "Ran 6 tests in 0.001s\n\nFAILED (failures=1, errors=1, expected failures=1)"],
  [
    "go test",
    "=== RUN   TestA\n--- FAIL: TestA (0.00s)\n    --- FAIL: TestA/x (0.00s)\n    --- PASS: TestA/y (0.00s)\n--- PASS: TestB (0.00s)\n--- PASS: TestC (0.01s)\n--- SKIP: TestD (0.00s)\nFAIL",
  ],
  [
    "cargo test",
    "test result: FAILED. 3 passed; 2 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.00s",
  ],
  [
    "Maven",
    "[ERROR] Tests run: 6, Failures: 1, Errors: 1, Skipped: 1, Time elapsed: 0.04 s <<< FAILURE! -- in SumTest\n[ERROR] Tests run: 6, Failures: 1, Errors: 1, Skipped: 1",
  ],
];

describe("readSummaries", () => {
  it.each(OUTPUTS)("sums the summaries of two invocations of %s", (runner, output) => {
    expect(readSummaries(`${output}\n${output}\n`)).toEqual([
      { runner, tests: [], errors: [], isComplete: true, totals: { passed: 6, failed: 4, skipped: 2 } },
    ]);
  });

  it("separates the interleaved lines of workspaces", () => {
    const output = [
      "packages/a test:   3 passing (2ms)",
      "packages/b test:   4 passing (1s)",
      "packages/a test:   1 failing",
    ].join("\r\n");
    expect(readSummaries(output)[0].totals).toEqual({ passed: 7, failed: 1, skipped: 0 });
  });

  it.each([
    "3 passed",
    "All 12 checks passed in 0.50s",
    "Tests: 3 passed, 3 total",
    "  5 passing cars",
    "Ran 3 tests in 0.001s",
    "--- FAIL: TestA (0.00s)\nFAIL\nok  \texample.com/sum\t0.002s",
    "src/a.ts:1: Tests run: 1, Failures: 0, Errors: 0, Skipped: 0",
    "# tests 3\n# pass  3",
  ])("finds no summary in %j", (output) => {
    expect(readSummaries(`${output}\n`)).toEqual([]);
  });
});

describe("readOutputReports", () => {
  it.each([
    [
      "tape",
      "> tape test.js\n\nTAP version 13\n# sum\nok 1 adds\nnot ok 2 divides\n\n1..2\n# tests 2\n# pass  1\n# fail  1\n",
    ],
    ["Bats", "1..2\nok 1 adds\nnot ok 2 divides\n# (in test file sum.bats, line 7)\n"],
  ])("reads the TAP that %s prints as named tests", async (_, output) => {
    expect(await readOutputReports(output)).toMatchObject([
      {
        isComplete: true,
        tests: [
          { name: "adds", status: "passed" },
          { name: "divides", status: "failed" },
        ],
      },
    ]);
  });

  it("gives an incomplete report if a TAP stream ends early", async () => {
    expect(await readOutputReports("TAP version 13\nok 1 adds\n")).toMatchObject([{ isComplete: false }]);
  });

  it.each([
    "ok\n",
    "ok 200 from the server\n",
    "1..10\n",
    `1..900\nok 1 adds${formatOmissionMarker(12_000)}ok 900 divides\n`,
  ])("gives no report for %j", async (output) => expect(await readOutputReports(output)).toEqual([]));
});
