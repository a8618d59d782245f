import { getErrorMessage } from "../core/diagnostic.ts";

/**
 * Returns the message of the innermost cause of `error`. The message of `fetch` itself is only "fetch failed", and
 * that of the AggregateError for a host with several addresses is empty.
 */
export function getRootCauseMessage(error: unknown): string {
  if (error instanceof AggregateError) return getRootCauseMessage(error.errors[0]);
  return error instanceof Error && error.cause
    ? getRootCauseMessage(error.cause)
    : getErrorMessage(error).trim();
}
