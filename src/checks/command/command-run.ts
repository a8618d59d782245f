import type { CheckOutcome } from "../../core/outcome.ts";
import type { TestCase, TestResults } from "../test-results/report.ts";
import type { TestCommandClassification } from "./test-command.ts";

/** One execution of a check's command on one tree. */
export interface CommandRun extends TestResults {
  /** Includes the part of setup that had to run again. */
  durationMs: number;
  hasTimedOut: boolean;
  /** Redacted stdout and stderr. */
  output: string;
  /** Returns the outcome that follows from the exit code and from the tracked files that the command changed. */
  evaluateExit: (options: { ignoresFailure: boolean }) => Promise<CheckOutcome>;
  /**
   * Runs `selection`, or everything if it is null, on the files that this execution left. That reuses its build, so
   * the result is no evidence. Null if the command did not start. It can be called once.
   */
  continueWith: ((selection: readonly TestCase[] | null, timeoutMs: number) => Promise<CommandRun>) | null;
}

export interface ExecutionOptions {
  timeoutMs: number;
  /** The tests to run and record. Null records none, and adds no instrumentation. */
  tests: "all" | readonly TestCase[] | null;
  /** False keeps the output out of the log. */
  isLogged: boolean;
}

/** Executes one check's command on one tree, in a fresh container for each call, within the run's limits. */
export interface CommandExecutor {
  execute: (options: ExecutionOptions) => Promise<CommandRun>;
  /** The check's timeout. */
  timeoutMs: number;
  getTimeLeftMs: () => number;
  signal: AbortSignal;
}

/** The execution of a check on the base commit. */
export interface Baseline {
  classification: TestCommandClassification;
  /** Returns the results to compare a Candidate with. */
  getRun: () => Promise<CommandRun>;
  /** Returns the run as the check's own execution on the base commit. Null if it was taken before, or cut short. */
  takeRun: () => Promise<CommandRun | null>;
  /** Waits for the current execution, and returns the `performance.now()` at which it ended. Never rejects. */
  waitForEnd: () => Promise<number>;
}

/** The baseline of each check step, by step id. Null for a check that runs no tests. */
export type Baselines = Map<string, Promise<Baseline | null>>;
