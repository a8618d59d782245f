import { KIB } from "../core/limits.ts";

/** Added to every byte count, so that the oldest of several idle transfers has the lowest rate. */
const INITIAL_CREDIT_BYTES = KIB;

export interface Transfer {
  receivedBytes: number;
  /** From `performance.now()`. */
  startedAtMs: number;
}

/** Returns the transfer with the lowest mean rate since it started, or null if `transfers` is empty. */
export function findSlowestTransfer<T extends Transfer>(transfers: Iterable<T>): T | null {
  const nowMs = performance.now();
  let slowest: T | null = null;
  let maxMsPerByte = -1;
  for (const transfer of transfers) {
    const msPerByte = (nowMs - transfer.startedAtMs) / (transfer.receivedBytes + INITIAL_CREDIT_BYTES);
    if (msPerByte > maxMsPerByte) {
      slowest = transfer;
      maxMsPerByte = msPerByte;
    }
  }
  return slowest;
}
