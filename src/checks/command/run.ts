import type { CheckOutcome } from "../../core/outcome.ts";
import type { Check } from "../../core/plan.ts";
import { EXIT_CODE_EVIDENCE } from "../../core/test-evidence.ts";
import type { CheckContext } from "../context.ts";
import { getBaseline, waitForBaselines } from "./baseline.ts";
import type { Baseline, CommandExecutor, CommandRun } from "./command-run.ts";
import { createCommandExecutor } from "./execute.ts";
import { getOptionalTimeoutMs } from "./optional-execution.ts";
import { retryFailedTests } from "./retry.ts";

/** If the baseline ran beside a command for this fraction of its timeout, it may have caused the timeout. */
const SIGNIFICANT_OVERLAP_FRACTION = 0.25;

export async function checkCommand(check: Check<"command">, context: CheckContext): Promise<CheckOutcome> {
  const isBase = context.candidate.changes.length === 0;
  const executor = createCommandExecutor(check, context);
  const baseline = await getBaseline(check, context, { isCheckItself: isBase });
  if (!baseline) {
    const run = await executor.execute({ timeoutMs: check.timeoutMs, tests: null, isLogged: true });
    const outcome = await run.evaluateExit({ ignoresFailure: false });
    return run.exitCode === null ? outcome : { ...outcome, testEvidence: EXIT_CODE_EVIDENCE };
  }

  const run = (isBase && (await baseline.takeRun())) || (await executeTests(executor, context, baseline));
  if (run.exitCode === null) return run.evaluateExit({ ignoresFailure: false });
  const { evaluateTests } = await import("./test-outcome.ts");
  const { classification } = baseline;
  return evaluateTests(check, context, { run, base: await baseline.getRun(), classification });
}

/** Runs the command on the Candidate, beside the baseline if that has not ended and the Plan allows concurrency. */
async function executeTests(
  executor: CommandExecutor,
  { plan, step, baselines, progress }: CheckContext,
  baseline: Baseline,
): Promise<CommandRun> {
  const executeCommand = (timeoutMs: number): Promise<CommandRun> =>
    executor.execute({ timeoutMs, tests: "all", isLogged: true });
  if (plan.budgets.maxConcurrency === 1) await waitForBaselines(baselines, 1);

  const startedAt = performance.now();
  let run = await executeCommand(executor.timeoutMs);
  const overlapMs = run.hasTimedOut ? (await baseline.waitForEnd()) - startedAt : 0;
  if (overlapMs > executor.timeoutMs * SIGNIFICANT_OVERLAP_FRACTION) {
    // If the command hangs again, time must be left for a repair.
    const timeoutMs = getOptionalTimeoutMs(executor, run, run.durationMs / 2);
    if (timeoutMs === null) return run;
    progress.logLine(`${step.checkId} timed out beside its baseline, and runs again alone.`);
    run = await executeCommand(timeoutMs);
  }
  if (run.exitCode === null) return run;
  return retryFailedTests(executor, run, { base: await baseline.getRun(), retriesCommand: false });
}
