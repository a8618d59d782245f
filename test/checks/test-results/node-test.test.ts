import { beforeAll, describe, expect, it } from "vitest";
import { buildTestInstrumentation } from "../../../src/checks/test-results/recorder.ts";
import { quoteShellWord } from "../../../src/util/shell.ts";
import { findTest, listTests, openJavaScriptProject, type RecordedExecution } from "./javascript-fixture.ts";

const IMPORTS = `import assert from "node:assert/strict"; import { before, describe, it, test } from "node:test";`;

const FILES = {
  "package.json": JSON.stringify({ type: "module", workspaces: ["packages/*"] }),
  "packages/a/package.json": JSON.stringify({ name: "a", type: "module", scripts: { test: "node --test" } }),
  "packages/a/sum.test.js": `${IMPORTS}
    describe("sum", () => {
      for (const value of [1, 2]) it("adds " + value, () => {});
      it("compares", () => assert.deepEqual({ total: 3 }, { total: 4 }));
      it.skip("is skipped", () => {});
      it.todo("is planned", () => assert.fail());
    });
    test("parent", async (t) => { await t.test("passes", () => {}); await t.test("fails", () => assert.fail()); });
    test("twice", () => {});
    test("twice", () => {});`,
  "packages/a/hook.test.js": `${IMPORTS}
    describe("database", () => { before(() => { throw new Error("no connection"); }); it("reads", () => {}); });`,
  "packages/a/import.test.js": `${IMPORTS} import "./missing.js";`,
  "packages/a/script.test.js": `import assert from "node:assert"; assert.ok(true);`,
  "packages/a/test/helper.js": "export const value = 1;",
  "packages/b/package.json": JSON.stringify({
    name: "b",
    type: "module",
    scripts: { test: "NODE_OPTIONS=--no-warnings node --test --test-reporter=tap" },
  }),
  "packages/b/nested.test.js": `${IMPORTS} import { execSync } from "node:child_process";
    test("starts a runner", () => {
      assert.equal(process.env.NODE_OPTIONS, "--no-warnings");
      assert.equal(process.env.PYTHONPATH, undefined);
      assert.match(String(execSync("node --test inner.js", { env: { PATH: process.env.PATH } })), /pass 1/);
    });`,
  "packages/b/inner.js": `${IMPORTS} test("inner", () => {});`,
  "cases/exit.js": "process.exit(0);",
  "cases/exit-at-import.js": `${IMPORTS} import "./exit.js"; test("first", () => {});`,
  "cases/exit-in-test.js": `${IMPORTS} test("first", () => {}); test("second", () => process.exit(0));`,
  "cases/exit-after-tests.js": `${IMPORTS} test("first", () => { setTimeout(() => process.exit(0), 200); });`,
  "cases/plain.test.js": 'import "./exit.js";',
  "cases/kill.js": `${IMPORTS} test("first", () => process.kill(process.pid, "SIGKILL"));`,
  "cases/rejection.js": `${IMPORTS} test("first", () => { setTimeout(() => Promise.reject(new Error("late")), 5); });`,
  "cases/throw.js": `${IMPORTS} test("first", () => {}); throw new Error("top level");`,
  "cases/kill-runner.js": `${IMPORTS} test("first", () => {}); test("second", () => { process.kill(process.ppid, "SIGKILL"); process.exit(); });`,
  "cases/filtered.js": `${IMPORTS} test("first", () => {}); test("second", () => {});`,
  "cases/covered.js": `${IMPORTS} import "./source.js"; test("first", () => {});`,
  "cases/source.js": "export function getValue() {\n  return 1;\n}\n",
};

const COVERAGE_COMMAND =
  "node --test --experimental-test-coverage --test-coverage-lines=100 cases/covered.js";

let project: Awaited<ReturnType<typeof openJavaScriptProject>>;
let workspaces: RecordedExecution;

beforeAll(async () => {
  project = await openJavaScriptProject(FILES);
  workspaces = await project.runCommand("npm test --workspaces");
  return () => project[Symbol.asyncDispose]();
});

describe("node:test behind npm workspaces", () => {
  it("records tests and subtests, and no suite or helper file", () => {
    expect(listTests(workspaces.reports[0])).toEqual([
      "packages/a/hook.test.js: database > reads: failed",
      "packages/a/script.test.js: packages/a/script.test.js: passed",
      "packages/a/sum.test.js: parent > fails: failed",
      "packages/a/sum.test.js: parent > passes: passed",
      "packages/a/sum.test.js: parent: failed",
      "packages/a/sum.test.js: sum > adds 1: passed",
      "packages/a/sum.test.js: sum > adds 2: passed",
      "packages/a/sum.test.js: sum > compares: failed",
      "packages/a/sum.test.js: sum > is planned: skipped",
      "packages/a/sum.test.js: sum > is skipped: skipped",
      "packages/a/sum.test.js: twice: passed",
      "packages/a/sum.test.js: twice: passed",
    ]);
  });

  it("gives each workspace a complete report, and none to a runner that a test starts", () => {
    expect(workspaces.reports.map(({ isComplete }) => isComplete)).toEqual([true, true]);
  });

  it("records a script that overwrites NODE_OPTIONS, and hides the hook from its tests", () => {
    expect(listTests(workspaces.reports[1])).toEqual(["packages/b/nested.test.js: starts a runner: passed"]);
  });

  it("gives a failure its diff and location", () => {
    expect(findTest(workspaces.reports[0], "sum > compares").problem).toEqual({
      message: expect.stringMatching(/\+ +total: 3\n- +total: 4/),
      location: "packages/a/sum.test.js:4",
    });
  });

  it("gives a skipped test its location", () => {
    expect(findTest(workspaces.reports[0], "sum > is skipped").problem?.location).toBe(
      "packages/a/sum.test.js:5",
    );
  });

  it("records a failed hook and a failed import as errors", () => {
    expect(workspaces.reports[0].errors.map(({ suite, message }) => `${suite}: ${message}`).sort()).toEqual([
      "packages/a/hook.test.js: Error: no connection",
      expect.stringContaining("packages/a/import.test.js: Error: Cannot find module 'packages/a/missing.js'"),
    ]);
  });

  it("keeps the exit code", () => expect(workspaces.exitCode).toBe(1));
  it("keeps the default reporter", () => expect(workspaces.output).toContain("✔ adds 1"));
  it("keeps the command's reporter", () => expect(workspaces.output).toContain("ok 1 - starts a runner"));

  it("runs a selection, and passes although other tests of its files fail", async () => {
    const selection = ["sum > adds 2", "parent > passes"].map((name) =>
      findTest(workspaces.reports[0], name),
    );
    const { exitCode, reports } = await project.runCommand(
      `npm test --workspaces; ${COVERAGE_COMMAND}`,
      selection,
    );
    expect(reports.flatMap(listTests)).toEqual([
      "packages/a/sum.test.js: parent > passes: passed",
      "packages/a/sum.test.js: sum > adds 2: passed",
    ]);
    expect(exitCode).toBe(0);
  });
});

describe("node:test that does not end normally", () => {
  const CASES = [
    { line: "node --test cases/exit-at-import.js", isComplete: false, error: /exited with code 0/ },
    { line: "node --test cases/exit-in-test.js", isComplete: false, error: /exited with code 0/ },
    { line: "node --test cases/exit.js cases/exit-after-tests.js", isComplete: true, error: /^$/ },
    { line: "node cases/plain.test.js", isComplete: false, error: /ended the process/ },
    { line: "node --test cases/kill.js", isComplete: false, error: /exited with SIGKILL/ },
    { line: "node --test --test-isolation=none cases/exit-in-test.js", isComplete: false, error: /^$/ },
    { line: "node cases/exit-in-test.js", isComplete: false, error: /^$/ },
    { line: "node --test --test-skip-pattern=first cases/filtered.js", isComplete: true, error: /^$/ },
    { line: "node cases/covered.js", isComplete: true, error: /^$/ },
    { line: "node --test cases/rejection.js", isComplete: true, error: /late/ },
    { line: "node --test cases/throw.js", isComplete: true, error: /top level/ },
    { line: COVERAGE_COMMAND, isComplete: true, error: /line coverage does not meet/ },
  ];
  let execution: RecordedExecution;

  beforeAll(async () => {
    execution = await project.runCommand(CASES.map(({ line }) => `${line} || true`).join("; "));
  });

  it.each(CASES)("has isComplete $isComplete after $line", (testCase) => {
    const { isComplete, errors } = execution.reports[CASES.indexOf(testCase)];
    expect(isComplete).toBe(testCase.isComplete);
    expect(errors.map(({ message }) => message).join()).toMatch(testCase.error);
  });
});

describe("the instrumentation", () => {
  it("falls back to totals if the command clears its environment", async () => {
    const { reports } = await project.runCommand(
      `env -i "$(node -p process.execPath)" --test cases/covered.js`,
    );
    expect(reports).toMatchObject([{ runner: "node:test", totals: { passed: 1, failed: 0, skipped: 0 } }]);
  });

  it("leaves a missing node missing", async () => {
    const line = [...buildTestInstrumentation(null).preamble, "command -v node || node"].join("; ");
    const { output } = await project.runCommand(`PATH=/nonexistent /bin/sh -ec ${quoteShellWord(line)}`);
    expect(output).toMatch(/^[^\n]*node: (?:command )?not found\n$/);
  });

  it("gives no report for a Node process that is not a runner", async () => {
    expect((await project.runCommand("node cases/source.js; node --permission -e 0")).reports).toEqual([]);
  });

  it("keeps the tests that ended before the runner was killed", async () => {
    const { reports } = await project.runCommand("node --test cases/kill-runner.js");
    expect(reports).toMatchObject([{ isComplete: false, tests: [{ name: "first", status: "passed" }] }]);
  });
});
