import { DiagnosticError } from "../core/diagnostic.ts";
import { sleepUnlessAborted } from "../util/backoff.ts";
import { MAX_RATE_LIMIT_WAIT_MS, formatRateLimitMessage } from "./errors.ts";

/** Thrown instead of sending a call while a rate limit is in effect. */
export class RateLimitError extends DiagnosticError {}

/**
 * A delay that GitHub demanded. All requests under one rate limit share it, since GitHub bans clients that ignore
 * it.
 */
export class RateLimitBackoff {
  #resetAtMs = 0;

  extendDelay(delayMs: number): void {
    this.#resetAtMs = Math.max(this.#resetAtMs, Date.now() + delayMs);
  }

  /** Throws a RateLimitError immediately if the delay exceeds MAX_RATE_LIMIT_WAIT_MS or extends to `deadline`. */
  async waitUntilReset(deadline: number, signal?: AbortSignal): Promise<void> {
    for (let remainingMs; (remainingMs = this.#resetAtMs - Date.now()) > 0;) {
      if (remainingMs > MAX_RATE_LIMIT_WAIT_MS || this.#resetAtMs >= deadline)
        throw new RateLimitError("PUBLICATION_REFUSED", formatRateLimitMessage(remainingMs));
      await sleepUnlessAborted(remainingMs, signal);
    }
  }
}
