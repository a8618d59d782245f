import { addAbortListener } from "node:events";

/** The Actions runner sends its next signal after 7.5 seconds. */
const ABORT_DELAY_MS = 3000;

/** Returns a signal that aborts `delayMs` after `signal`, so that a pending call can finish but a hung one cannot block. */
export function createDelayedSignal(signal: AbortSignal, delayMs = ABORT_DELAY_MS): AbortSignal {
  const controller = new AbortController();
  addAbortListener(signal, () => setTimeout(() => controller.abort(signal.reason), delayMs).unref());
  return controller.signal;
}

/** Rejects when `signal` aborts. For an operation that accepts no signal: `promise` itself is not cancelled. */
export function raceWithAbort<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  const aborted = Promise.withResolvers<never>();
  const listener = addAbortListener(signal, () => aborted.reject(signal.reason));
  return Promise.race([promise, aborted.promise]).finally(() => listener[Symbol.dispose]());
}

/** Like `Promise.all`, but waits until all `promises` settle, and throws the rejection with the lowest index. */
export async function awaitAllSettledOrThrow<T extends readonly unknown[] | []>(
  promises: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Runs tasks one at a time, in FIFO order. A task that throws does not block the next. */
export class Mutex {
  #lastTask: Promise<unknown> = Promise.resolve();

  runExclusive<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => undefined);
    return result;
  }
}
