import { beforeAll, describe, expect, it } from "vitest";
import { findTest, listTests, openJavaScriptProject, type RecordedExecution } from "./javascript-fixture.ts";

/** The same file for each runner. Its lines are numbered in the expected locations. */
const SUM_TESTS = `const assert = require("node:assert");
  let attemptCount = 0;
  describe("sum", () => {
    for (const value of [1, 2]) it("adds (" + value + ")", () => {});
    it("compares", () => assert.deepStrictEqual({ total: 3 }, { total: 4 }));
    it.skip("is skipped", () => {});
    it("twice", () => {});
    it("twice", () => {});
    it("is retried", () => assert.ok(++attemptCount > 1));
  });`;

const SOURCE = "exports.getValue = function () {\n  return 1;\n};\n";

const COMMON_FILES = {
  "app/test/sum.test.js": SUM_TESTS,
  "app/test/nested.test.js": `it("starts a runner", () => {
    require("node:child_process").execSync("node --test inner.js", { env: process.env });
  });`,
  "app/inner.js": `require("node:test")("inner", () => {});`,
  "app/source.js": SOURCE,
  "app/cases/covered.test.js": `it("passes", () => {});`,
  "app/cases/hook.test.js": `describe("database", () => {
    (globalThis.afterAll ?? after)(() => { throw new Error("no connection"); });
    it("reads", () => {});
  });`,
  "app/cases/import.test.js": `require("./missing.js");`,
  "app/cases/exit.test.js": `it("first", () => {}); it("exits", () => process.reallyExit(0));`,
  "app/cases/bail-1.test.js": `it("fails", () => { throw new Error("first"); });`,
  "app/cases/bail-2.test.js": `it("fails", () => { throw new Error("second"); });`,
};

const RUNNERS = [
  {
    runner: "Vitest",
    script: "vitest run test/ --maxWorkers=2",
    suffix: " [unit]",
    files: {
      "app/vitest.config.mjs": `export default { test: {
        reporters: ["verbose"],
        projects: [{ test: { name: "unit", globals: true, retry: 1 } }],
      } };`,
      "app/cases/rejection.test.js": `it("rejects", async () => {
        Promise.reject(new Error("unhandled"));
        await new Promise((resolve) => setTimeout(resolve, 5));
      });`,
    },
    ownOutput: /✓.*sum > adds \(1\)/,
    cases: [
      {
        line: "vitest run hook import rejection",
        isComplete: true,
        errors: [/no connection/, /Cannot find module/, /unhandled/],
      },
      { line: "vitest run exit", isComplete: false, errors: [/Worker/] },
      { line: "vitest run bail --bail=1 --no-file-parallelism", isComplete: false, errors: [] },
    ],
  },
  {
    runner: "Jest",
    script: "NODE_OPTIONS=--experimental-vm-modules jest test/ --verbose --maxWorkers=2",
    suffix: " [unit]",
    files: {
      "app/jest.config.js": `module.exports = {
        projects: [{ displayName: "unit", transform: {}, setupFilesAfterEnv: ["./retry.js"] }],
        collectCoverageFrom: ["source.js"],
        coverageReporters: ["text"],
        coverageThreshold: { global: { lines: 100 } },
      };`,
      "app/retry.js": "jest.retryTimes(1);",
      "app/cases/exit.test.js": `it("first", () => {}); it("exits", () => process.exit(0));`,
    },
    ownOutput: /✓ adds \(1\)/,
    cases: [
      {
        line: "jest -i hook import --coverage",
        isComplete: true,
        errors: [/no connection/, /Cannot find module/, /threshold/],
      },
      { line: "jest -i exit", isComplete: false, errors: [] },
      { line: "jest -i bail- --bail", isComplete: false, errors: [] },
    ],
  },
  {
    runner: "Mocha",
    script: "mocha --parallel --jobs 2 --retries 1 --no-warnings",
    suffix: "",
    files: {},
    ownOutput: /✔ adds \(1\)/,
    cases: [
      { line: "mocha cases/hook.test.js", isComplete: true, errors: [/no connection/] },
      { line: "mocha cases/import.test.js", isComplete: false, errors: [/Cannot find module/] },
      { line: "mocha cases/exit.test.js", isComplete: false, errors: [] },
      { line: "mocha --bail cases/bail-*", isComplete: false, errors: [] },
    ],
  },
];

describe.each(RUNNERS)("$runner", ({ runner, script, suffix, files, ownOutput, cases }) => {
  const sumSuite = `app/test/sum.test.js${suffix}`;
  let project: Awaited<ReturnType<typeof openJavaScriptProject>>;
  let execution: RecordedExecution;
  let abnormalExecution: RecordedExecution;

  beforeAll(async () => {
    const manifest = JSON.stringify({ scripts: { test: script } });
    project = await openJavaScriptProject({ ...COMMON_FILES, ...files, "app/package.json": manifest });
    execution = await project.runCommand("cd app; npm test");
    abnormalExecution = await project.runCommand(
      `cd app; ${cases.map(({ line }) => `${line} || true`).join("; ")}`,
    );
    return () => project[Symbol.asyncDispose]();
  });

  it("gives one complete report, and none for a runner that a test starts", () => {
    expect(execution.reports).toMatchObject([{ runner, isComplete: true, errors: [] }]);
  });

  it("records each test once, with its last attempt", () => {
    expect(listTests(execution.reports[0])).toEqual([
      `app/test/nested.test.js${suffix}: starts a runner: passed`,
      `${sumSuite}: sum > adds (1): passed`,
      `${sumSuite}: sum > adds (2): passed`,
      `${sumSuite}: sum > compares: failed`,
      `${sumSuite}: sum > is retried: passed`,
      `${sumSuite}: sum > is skipped: skipped`,
      `${sumSuite}: sum > twice: passed`,
      `${sumSuite}: sum > twice: passed`,
    ]);
  });

  it("gives a failure its diff and location", () => {
    expect(findTest(execution.reports[0], "sum > compares").problem).toEqual({
      message: expect.stringMatching(/total"?: 3/),
      location: "app/test/sum.test.js:5",
    });
  });

  it("keeps the exit code", () => expect(execution.exitCode).toBe(1));
  it("keeps the configured reporter", () => expect(execution.output).toMatch(ownOutput));

  it("runs only a selection, and ignores a selected test that does not exist", async () => {
    const test = findTest(execution.reports[0], "sum > adds (2)");
    const { exitCode, reports } = await project.runCommand("cd app; npm test", [
      test,
      { ...test, name: "absent" },
    ]);
    expect(reports).toMatchObject([{ tests: [test], errors: [], isComplete: true }]);
    expect(exitCode).toBe(0);
  });

  it("passes if it has no selected test", async () => {
    const test = { ...findTest(execution.reports[0], "sum > compares"), suite: "b.js", file: "b.js" };
    const { exitCode, reports } = await project.runCommand("cd app; npm test", [test]);
    expect(reports).toMatchObject([{ tests: [], errors: [], isComplete: true }]);
    expect(exitCode).toBe(0);
  });

  it.each(cases)("has isComplete $isComplete after $line", (testCase) => {
    const { isComplete, errors } = abnormalExecution.reports[cases.indexOf(testCase)];
    expect(isComplete).toBe(testCase.isComplete);
    expect(errors).toHaveLength(testCase.errors.length);
    for (const pattern of testCase.errors)
      expect(errors.map(({ message }) => message).join()).toMatch(pattern);
  });
});
