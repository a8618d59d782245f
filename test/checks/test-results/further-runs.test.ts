import { describe, expect, it } from "vitest";
import {
  createBaseline,
  waitForBaselines,
  type BaselineOptions,
} from "../../../src/checks/command/baseline.ts";
import type {
  CommandExecutor,
  CommandRun,
  ExecutionOptions,
} from "../../../src/checks/command/command-run.ts";
import { executeNewTests, runNewTestsOnBase } from "../../../src/checks/command/new-tests.ts";
import { retryFailedTests } from "../../../src/checks/command/retry.ts";
import type { CheckContext } from "../../../src/checks/context.ts";
import { listTests, type TestCase, type TestStatus } from "../../../src/checks/test-results/report.ts";
import { createCommand } from "../../helpers/plan.ts";

/** The status of each test by name, with any other fields of the run, or the error that the execution throws. */
type Execution = (Partial<CommandRun> & { statuses?: Record<string, TestStatus> }) | Error;

const createTest = (name: string, status: TestStatus = "passed"): TestCase => ({
  suite: "a",
  file: null,
  name,
  title: name,
  status,
});

/** Returns an executor whose executions, continued ones included, give `executions` in order. */
function createExecutor(executions: Execution[], timeLeftMs = 3_600_000) {
  const requests: Partial<ExecutionOptions>[] = [];
  const execute = async (request: Partial<ExecutionOptions>): Promise<CommandRun> => {
    const execution = executions[requests.push(request) - 1];
    if (execution instanceof Error) throw execution;
    const tests = Object.entries(execution.statuses ?? {}).map(([name, status]) => createTest(name, status));
    return {
      exitCode: Number(tests.some(({ status }) => status === "failed")),
      reports: [{ runner: "Jest", tests, errors: [], isComplete: true }],
      reportError: null,
      flakyTests: [],
      notes: [],
      output: "",
      durationMs: 1000,
      hasTimedOut: false,
      evaluateExit: () => Promise.reject(new Error("The exit code is not evaluated here.")),
      continueWith: (tests, timeoutMs) => execute({ tests, timeoutMs }),
      ...execution,
    };
  };
  const { signal } = new AbortController();
  return { execute, requests, timeoutMs: 600_000, getTimeLeftMs: () => timeLeftMs, signal };
}

describe("a retry", () => {
  const retry = async (executor: ReturnType<typeof createExecutor>, retriesCommand = false) =>
    retryFailedTests(executor, await executor.execute({}), { base: null, retriesCommand });

  it("keeps the first verdict, with a note, if it throws", async () => {
    const run = await retry(createExecutor([{ statuses: { a: "failed" } }, new Error("EACCES")]));
    expect(run).toMatchObject({ exitCode: 1, notes: [expect.stringContaining("EACCES")] });
  });

  it("covers another flaky test that fails in the repeated execution", async () => {
    const run = await retry(
      createExecutor([
        { statuses: { a: "failed", b: "passed" } },
        { statuses: { a: "passed" } },
        { statuses: { a: "passed", b: "failed" } },
        { statuses: { b: "passed" } },
        { statuses: { a: "passed", b: "passed" } },
      ]),
    );
    expect(run.flakyTests.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  it("repeats the whole command if skipIfPassing meets too many failures to select", async () => {
    const createExecution = (status: TestStatus) => ({
      statuses: Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`t${index}`, status])),
    });
    const executions = (["failed", "passed", "passed"] as const).map(createExecution);
    expect((await retry(createExecutor(executions), true)).exitCode).toBe(0);
  });

  it("is skipped with a note if time is short", async () => {
    const run = await retry(createExecutor([{ statuses: { a: "failed" } }], 1000));
    expect(run.notes).toEqual([expect.stringContaining("time was too short")]);
  });
});

describe("the run of new tests on the base", () => {
  const reference = { durationMs: 1000 } as CommandRun;

  it("does not wait for the check's whole timeout if a test hangs", async () => {
    const executor = createExecutor([{ exitCode: null, hasTimedOut: true }]);
    await executeNewTests(executor, reference, [createTest("a")]);
    expect(executor.requests[0].timeoutMs).toBe(30_000);
  });

  it.each<Record<string, TestStatus>>([{ other: "passed" }, { a: "skipped" }])(
    "does not claim that a test passes there, given %j",
    async (statuses) => {
      const results = await executeNewTests(createExecutor([{ statuses }]), reference, [createTest("a")]);
      expect(results.failingTests).toBeNull();
    },
  );

  it("finds a failing test whose name is unstable", async () => {
    const executor = createExecutor([{ statuses: { "port 40001": "failed" } }]);
    const { failingTests } = await executeNewTests(executor, reference, [createTest("port 39002")]);
    expect(failingTests).toHaveLength(1);
  });

  it("gives a note instead of an error", async () => {
    const store = { base: {}, editTree: () => Promise.reject(new Error("ENOSPC")) };
    const context = { store, candidate: { changes: [] } } as unknown as CheckContext;
    const { notes } = await runNewTestsOnBase(createCommand({ run: "jest" }), context, reference, []);
    expect(notes).toEqual([expect.stringContaining("ENOSPC")]);
  });
});

describe("a baseline", () => {
  const startBaseline = (executor: CommandExecutor, options: Partial<BaselineOptions> = {}) =>
    createBaseline(executor, {
      classification: { mayRunTests: true, runner: "Jest", isSingleRunner: true },
      isCheckItself: false,
      hasHardDeadline: true,
      skipIfPassing: false,
      ready: Promise.resolve(),
      ...options,
    });

  it.each<[string, Execution]>([
    ["an error", new Error("socket hang up")],
    ["a full disk", { exitCode: 1, output: "write: No space left on device" }],
  ])("is repeated after %s beside the agent", async (_, first) => {
    const baseline = startBaseline(createExecutor([first, { statuses: { a: "passed" } }]));
    expect(listTests(await baseline.getRun())).toHaveLength(1);
  });

  it("is repeated only once", async () => {
    const baseline = startBaseline(createExecutor([new Error("first"), new Error("second"), {}]));
    await baseline.getRun().catch(() => undefined);
    await expect(baseline.getRun()).rejects.toThrow("second");
  });

  it.each([
    [true, 3000],
    [false, 600_000],
  ])("is cut short only by a hard deadline (%s)", async (hasHardDeadline, expectedMs) => {
    const executor = createExecutor([{}], 4000);
    await startBaseline(executor, { hasHardDeadline }).getRun();
    expect(executor.requests[0].timeoutMs).toBe(expectedMs);
  });

  it.each([
    [1, 0],
    [2, 1],
  ])("waits for an earlier one as maxConcurrency %i requires", async (maxConcurrency, expectedCount) => {
    const running = startBaseline(createExecutor([]), { ready: Promise.withResolvers().promise });
    const executor = createExecutor([{}]);
    const baselines = new Map([["first", Promise.resolve(running)]]);
    startBaseline(executor, { ready: waitForBaselines(baselines, maxConcurrency) });
    await new Promise(setImmediate);
    expect(executor.requests).toHaveLength(expectedCount);
  });
});
