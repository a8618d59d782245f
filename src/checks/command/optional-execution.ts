// An optional execution adds to a verdict that is already known, so it must not use up the run's time or halt the run.
import { toDiagnostic } from "../../core/diagnostic.ts";
import type { CommandExecutor, CommandRun } from "./command-run.ts";

/** A longer selection may not fit in a runner's arguments. */
export const MAX_SELECTED_TESTS = 500;
/** An execution that takes this many times as long as `reference` has hung. */
const MAX_SLOWDOWN_FACTOR = 4;
const MIN_HANG_TIMEOUT_MS = 30_000;

/**
 * Returns the timeout for an optional execution that repeats all or part of `reference`. Returns null if half of the
 * remaining wall time is less than `expectedMs`.
 */
export function getOptionalTimeoutMs(
  { timeoutMs, getTimeLeftMs }: CommandExecutor,
  reference: CommandRun,
  expectedMs = reference.durationMs,
): number | null {
  const availableMs = Math.floor(getTimeLeftMs() / 2);
  const hangTimeoutMs = Math.max(MIN_HANG_TIMEOUT_MS, Math.ceil(MAX_SLOWDOWN_FACTOR * reference.durationMs));
  return availableMs < expectedMs ? null : Math.min(timeoutMs, availableMs, hangTimeoutMs);
}

/** Returns the end of a note on an optional execution that threw `error`. */
export function describeExecutionError(error: unknown): string {
  return `of an error: ${toDiagnostic(error).message.replace(/\.?(\n[^]*)?$/, "")}`;
}
