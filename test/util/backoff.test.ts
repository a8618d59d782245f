import { expect, it, vi } from "vitest";
import {
  computeExponentialBackoffMs,
  retryOnError,
  retryOnResult,
  sleepUnlessAborted,
} from "../../src/util/backoff.ts";

it.each([
  { retryCount: 0, expectedMs: 500 },
  { retryCount: 2, expectedMs: 2000 },
  { retryCount: 5, expectedMs: 15_000 },
  { retryCount: 2000, expectedMs: 15_000 },
])("waits $expectedMs ms after $retryCount retries", ({ retryCount, expectedMs }) => {
  expect(computeExponentialBackoffMs({ initialMs: 500, maxMs: 15_000 }, retryCount)).toBe(expectedMs);
});

it("throws the signal's reason when a delay is aborted", async () => {
  const reason = new Error("cancelled");
  await expect(sleepUnlessAborted(60_000, AbortSignal.abort(reason))).rejects.toBe(reason);
});

it("retries once for each delay, and returns the last result", async () => {
  let callCount = 0;
  const operation = (): Promise<number> => Promise.resolve(++callCount);
  expect(await retryOnResult(operation, () => true, { delaysMs: [1, 1] })).toBe(3);
});

it("starts no retry after the deadline", async () => {
  const operation = vi.fn(() => Promise.resolve("busy"));
  await retryOnResult(operation, () => true, { delaysMs: [1, 60_000], deadline: Date.now() + 30_000 });
  expect(operation).toHaveBeenCalledTimes(2);
});

it("throws the first error that is not retryable", async () => {
  const permanentError = new Error("permanent");
  const operation = vi.fn().mockRejectedValueOnce(new Error("transient")).mockRejectedValue(permanentError);
  const result = retryOnError(operation, (error) => error !== permanentError, { delaysMs: [1, 1, 1] });
  await expect(result).rejects.toBe(permanentError);
  expect(operation).toHaveBeenCalledTimes(2);
});
