import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { awaitAllSettledOrThrow, Mutex } from "../../src/util/async.ts";

const rejectAfter = (message: string, delayMs: number) =>
  sleep(delayMs).then(() => Promise.reject(new Error(message)));

it("waits until all promises settle, and throws the rejection with the lowest index", async () => {
  let hasResolved = false;
  const slowPromise = sleep(30).then(() => (hasResolved = true));
  await expect(
    awaitAllSettledOrThrow([rejectAfter("first", 15), rejectAfter("second", 0), slowPromise]),
  ).rejects.toThrow("first");
  expect(hasResolved).toBe(true);
});

it("runs a mutex's tasks in order, and continues after a failure", async () => {
  const mutex = new Mutex();
  const completionOrder: number[] = [];
  const results = await Promise.allSettled([
    mutex.runExclusive(() => rejectAfter("first", 15).finally(() => completionOrder.push(1))),
    mutex.runExclusive(() => completionOrder.push(2)),
  ]);
  expect(completionOrder).toEqual([1, 2]);
  expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
});
