import { setTimeout as sleep } from "node:timers/promises";

export interface BackoffRange {
  initialMs: number;
  maxMs: number;
}

export interface RetryOptions {
  /** The delay before each retry. Its length is the maximum number of retries. */
  delaysMs: readonly number[];
  /** Epoch milliseconds. No retry starts later. */
  deadline?: number;
  /** Aborts a delay. */
  signal?: AbortSignal;
}

/** Returns `initialMs` for a `retryCount` of 0, and doubles it for each retry, up to `maxMs`. */
export function computeExponentialBackoffMs({ initialMs, maxMs }: BackoffRange, retryCount: number): number {
  return Math.min(initialMs * 2 ** retryCount, maxMs);
}

/** Throws `signal.reason`, not an AbortError, so that a caller can tell an aborted delay from an aborted request. */
export async function sleepUnlessAborted(delayMs: number, signal?: AbortSignal): Promise<void> {
  await sleep(delayMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** Calls `operation` until `isRetryable` is false for its result or no retry is left. Returns the last result. */
export async function retryOnResult<T>(
  operation: () => Promise<T>,
  isRetryable: (result: T) => boolean,
  { delaysMs, deadline = Infinity, signal }: RetryOptions,
): Promise<T> {
  let result = await operation();
  for (const delayMs of delaysMs) {
    if (!isRetryable(result) || Date.now() + delayMs > deadline) break;
    await sleepUnlessAborted(delayMs, signal);
    result = await operation();
  }
  return result;
}

/** Calls `operation` until it succeeds. Throws its error if `isRetryable` is false for it or no retry is left. */
export async function retryOnError<T>(
  operation: () => Promise<T>,
  isRetryable: (error: unknown) => boolean,
  options: RetryOptions,
): Promise<T> {
  const [result] = await retryOnResult(
    () => Promise.allSettled([operation()]),
    ([attempt]) => attempt.status === "rejected" && isRetryable(attempt.reason),
    options,
  );
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
