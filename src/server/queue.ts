import type { EndpointLimits } from "../config/formats/endpoint/schema.ts";
import { MIB } from "../core/limits.ts";

interface Waiter {
  bytes: number;
  settle: (slot: Disposable | null) => void;
}

/**
 * Limits the number and total size of active requests. It is FIFO, so that small requests cannot starve a large
 * one.
 */
export class RequestQueue {
  readonly #limits: EndpointLimits;
  readonly #waiters = new Set<Waiter>();
  #activeCount = 0;
  #activeBytes = 0;
  #isClosed = false;

  constructor(limits: EndpointLimits) {
    this.#limits = limits;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Returns a slot, which disposal releases. Returns null if the queue is full or closed, or after `queueSeconds`. */
  async acquireSlot(bytes: number): Promise<Disposable | null> {
    if (this.#isClosed) return null;
    const { promise, resolve } = Promise.withResolvers<Disposable | null>();
    const waiter = { bytes, settle: resolve };
    this.#waiters.add(waiter);
    this.#grantSlots();
    if (this.#waiters.size > this.#limits.queue) this.#rejectWaiter(waiter);
    const timer = setTimeout(() => this.#rejectWaiter(waiter), this.#limits.queueSeconds * 1000);
    return promise.finally(() => clearTimeout(timer));
  }

  /** Rejects all waiting and future requests. */
  close(): void {
    this.#isClosed = true;
    for (const { settle } of this.#waiters) settle(null);
    this.#waiters.clear();
  }

  #rejectWaiter(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    waiter.settle(null);
    this.#grantSlots();
  }

  #grantSlots(): void {
    const { concurrency, activeMiB } = this.#limits;
    for (const waiter of this.#waiters) {
      if (this.#activeCount >= concurrency || this.#activeBytes + waiter.bytes > activeMiB * MIB) return;
      this.#waiters.delete(waiter);
      this.#activeCount += 1;
      this.#activeBytes += waiter.bytes;
      waiter.settle({
        [Symbol.dispose]: (): void => {
          this.#activeCount -= 1;
          this.#activeBytes -= waiter.bytes;
          this.#grantSlots();
        },
      });
    }
  }
}
