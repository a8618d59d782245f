import type { Check } from "../../core/plan.ts";
import type { CheckContext } from "../context.ts";
import type { Baseline, Baselines, CommandExecutor, CommandRun } from "./command-run.ts";
import { createCommandExecutor } from "./execute.ts";
import { retryFailedTests } from "./retry.ts";
import { classifyTestCommand, type TestCommandClassification } from "./test-command.ts";

/** A base commit whose tests hang must leave time for the steps that follow the check. */
const MAX_TIME_LEFT_FRACTION = 0.75;
const MIN_TIMEOUT_MS = 1000;
const DISK_FULL_PATTERN = /ENOSPC|No space left on device/i;

export interface BaselineOptions {
  classification: TestCommandClassification;
  /** True if the caller checks the base commit, and so needs an ordinary execution. */
  isCheckItself: boolean;
  /** False if running work may outlast the wall time. */
  hasHardDeadline: boolean;
  skipIfPassing: boolean;
  /** The execution starts once this has resolved. */
  ready: Promise<unknown>;
}

/** Returns the baseline of `check`, and starts it on the first call. Returns null if the check runs no tests. */
export function getBaseline(
  check: Check<"command">,
  context: CheckContext,
  { isCheckItself }: Pick<BaselineOptions, "isCheckItself">,
): Promise<Baseline | null> {
  const { baselines, step, store } = context;
  const baseline =
    baselines.get(step.id) ?? startBaseline(check, { ...context, candidate: store.base }, isCheckItself);
  baselines.set(step.id, baseline);
  return baseline;
}

/** Waits until fewer than `maxCount` of the current `baselines` are running, given that they start in order. */
export async function waitForBaselines(baselines: Baselines, maxCount: number): Promise<void> {
  const settled = await Promise.allSettled([...baselines.values()]);
  const started = settled.flatMap((result) => (result.status === "fulfilled" && result.value) || []);
  const awaited = started.slice(0, Math.max(0, started.length - maxCount + 1));
  await Promise.all(awaited.map((baseline) => baseline.waitForEnd()));
}

async function startBaseline(
  check: Check<"command">,
  context: CheckContext,
  isCheckItself: boolean,
): Promise<Baseline | null> {
  const { command, testReports } = check;
  const { plan, store, baselines } = context;
  // The tests of a command that must fail prove nothing by passing.
  if ("argv" in command && command.expectedExit !== 0) return null;
  // This precedes the first `await`, after which `baselines` includes this one.
  const ready = waitForBaselines(baselines, isCheckItself ? Infinity : plan.budgets.maxConcurrency);
  const classification = await classifyTestCommand(command, plan, store);
  if (!classification.mayRunTests && testReports.length === 0) return null;
  return createBaseline(createCommandExecutor(check, context), {
    classification,
    isCheckItself,
    hasHardDeadline: plan.budgets.enforcement.wallTime === "hard_admission",
    skipIfPassing: plan.skipIfPassing,
    ready,
  });
}

/** Starts the execution on the base commit with `executor`. */
export function createBaseline(executor: CommandExecutor, options: BaselineOptions): Baseline {
  const { classification, isCheckItself, hasHardDeadline, skipIfPassing, ready } = options;
  let isReusable = true;
  const executeOnBase = async (): Promise<CommandRun> => {
    executor.signal.throwIfAborted();
    const availableMs =
      hasHardDeadline && !isCheckItself ? executor.getTimeLeftMs() * MAX_TIME_LEFT_FRACTION : Infinity;
    const timeoutMs = Math.min(executor.timeoutMs, Math.max(MIN_TIMEOUT_MS, Math.floor(availableMs)));
    const first = await executor.execute({ timeoutMs, tests: "all", isLogged: isCheckItself });
    if (first.hasTimedOut && timeoutMs < executor.timeoutMs) isReusable = false;
    // With `skipIfPassing`, a failure on the base starts the agent, so it must repeat even if it names no test.
    return retryFailedTests(executor, first, { base: null, retriesCommand: skipIfPassing });
  };
  const measureEnd = async (run: Promise<CommandRun>): Promise<number> => {
    await Promise.allSettled([run]);
    return performance.now();
  };
  const firstRun = ready.then(executeOnBase);
  let endedAt = measureEnd(firstRun);

  // An execution beside the agent may fail for a cause that has ended since, such as a disk that the agent filled.
  const repeatIfInterrupted = async (): Promise<CommandRun> => {
    const run = await firstRun.catch(() => null);
    if (run && (run.exitCode === 0 || !DISK_FULL_PATTERN.test(run.output))) return run;
    const secondRun = executeOnBase();
    endedAt = measureEnd(secondRun);
    return secondRun;
  };
  let finalRun = isCheckItself ? firstRun : undefined;
  const getRun = (): Promise<CommandRun> => (finalRun ??= repeatIfInterrupted());
  return {
    classification,
    getRun,
    async takeRun(): Promise<CommandRun | null> {
      const run = await getRun();
      if (!isReusable) return null;
      isReusable = false;
      return run;
    },
    waitForEnd: () => endedAt,
  };
}
