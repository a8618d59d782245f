import type { Candidate } from "../../core/candidate.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import type { Check } from "../../core/plan.ts";
import type { CommandExecution, ContainerCommand } from "../../workspace/execution.ts";
import type { OverlayLayer } from "../../workspace/overlay/layer.ts";
import type { CheckContext } from "../context.ts";
import { InvalidReportError, type TestResults } from "../test-results/report.ts";
import type { CommandExecutor, CommandRun, ExecutionOptions } from "./command-run.ts";
import { evaluateExecution, evaluateSetupFailure, type CheckExecution } from "./evaluate.ts";
import { buildInvocation } from "./invocation.ts";

const NO_RESULTS: TestResults = { exitCode: null, reports: [], reportError: null, flakyTests: [], notes: [] };

export function createCommandExecutor(check: Check<"command">, context: CheckContext): CommandExecutor {
  const { signal, getTimeLeftMs } = context;
  const execute = (options: ExecutionOptions): Promise<CommandRun> =>
    executeCheckCommand(check, context, options);
  return { execute, timeoutMs: check.timeoutMs, getTimeLeftMs, signal };
}

/** Runs the command of `check` on `context.candidate` in a fresh container, with its dependencies installed. */
async function executeCheckCommand(
  check: Check<"command">,
  context: CheckContext,
  options: ExecutionOptions,
): Promise<CommandRun> {
  const startedAt = performance.now();
  const invocation = await buildInvocation(check.command, context);
  if ("status" in invocation) return createUnstartedRun(() => Promise.resolve(invocation));
  const runner = await context.getContainerRunner();
  const dependencies = await runner.getDependencies(context.candidate);
  if (dependencies.state !== "ready")
    return createUnstartedRun(() => evaluateSetupFailure(dependencies, context));

  const { line, metricsPath } = invocation;
  const recorder = options.tests && (await import("../test-results/recorder.ts"));
  const buildCommand = ({ timeoutMs, tests, isLogged }: ExecutionOptions): ContainerCommand => ({
    line,
    timeoutMs,
    outputFilePath: metricsPath,
    label: isLogged ? context.step.checkId : null,
    instrumentation: recorder?.buildTestInstrumentation(tests === "all" ? null : tests),
  });
  const executeOn = async (candidate: Candidate, layers: OverlayLayer[]): Promise<CommandExecution> => {
    const execution = await runner.executeCommand(candidate, layers, buildCommand(options));
    return { ...execution, changes: execution.changes.filter((path) => path !== metricsPath) };
  };
  const repeat: CheckExecution["repeat"] = async (candidate) => {
    const repeated = await runner.getDependencies(candidate);
    if (repeated.state === "needs_network") return null;
    return executeOn(candidate, repeated.state === "ready" ? repeated.layers : dependencies.layers);
  };
  const toCommandRun = async (execution: CommandExecution, timeoutMs: number): Promise<CommandRun> => {
    // A continued execution overwrites the files from which this is computed.
    const result = execution.changes.length > 0 ? await execution.getResult() : null;
    const checkExecution = { ...execution, result, repeat, timeoutMs };
    const run: CommandRun = {
      ...NO_RESULTS,
      exitCode: execution.exitCode,
      hasTimedOut: execution.exitCode === null,
      output: execution.output,
      durationMs: performance.now() - startedAt,
      evaluateExit: ({ ignoresFailure }) =>
        evaluateExecution(invocation, checkExecution, ignoresFailure, context),
      async continueWith(selection, rerunTimeoutMs): Promise<CommandRun> {
        const command = buildCommand({
          timeoutMs: rerunTimeoutMs,
          tests: selection ?? "all",
          isLogged: false,
        });
        return toCommandRun(await execution.continueWith(command), rerunTimeoutMs);
      },
    };
    try {
      return { ...run, reports: (await recorder?.readTestReports(execution, check.testReports)) ?? [] };
    } catch (error) {
      if (!(error instanceof InvalidReportError)) throw error;
      return { ...run, reportError: error.message };
    }
  };
  return toCommandRun(await executeOn(context.candidate, dependencies.layers), options.timeoutMs);
}

function createUnstartedRun(evaluateExit: () => Promise<CheckOutcome>): CommandRun {
  return { ...NO_RESULTS, hasTimedOut: false, output: "", durationMs: 0, evaluateExit, continueWith: null };
}
