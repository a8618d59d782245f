import type { ToolContext } from "./tool.ts";

const MIN_TIMEOUT_SECONDS = 1;
/** Withheld from a tool call so that the model can still read its result and submit. */
const SUBMISSION_RESERVE = { fraction: 0.25, maxMs: 120_000 };

export const WALL_TIME_NOTE =
  "The timeout was shortened because the run's wall time is nearly used up, and the checks still have to run. " +
  "Start no more long commands, and finish now.";

/** Returns `requestedSeconds`, reduced if necessary so that a tool call leaves time for the checks. */
export function limitTimeoutSeconds(context: ToolContext, requestedSeconds: number): number {
  const timeLeftMs = context.getTimeLeftMs();
  const reserveMs = Math.min(timeLeftMs * SUBMISSION_RESERVE.fraction, SUBMISSION_RESERVE.maxMs);
  const availableSeconds = Math.floor((timeLeftMs - reserveMs) / 1000);
  return Math.min(requestedSeconds, Math.max(MIN_TIMEOUT_SECONDS, availableSeconds));
}
