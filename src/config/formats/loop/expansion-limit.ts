import { DiagnosticError } from "../../../core/diagnostic.ts";
import { MIB } from "../../../core/limits.ts";

const MAX_EXPANDED_BYTES = 32 * MIB;

/**
 * Limits the size of the compiled loop. Shared values are copied into each node, so the output can be quadratic in
 * the size of the file.
 */
export class ExpansionLimit {
  #remainingBytes = MAX_EXPANDED_BYTES;

  trackBytes(bytes: number): void {
    this.#remainingBytes -= bytes;
    if (this.#remainingBytes >= 0) return;
    throw new DiagnosticError(
      "CONFIG_LIMIT",
      `With constraints, goals and dependencies expanded for each node, this loop is over ${MAX_EXPANDED_BYTES / MIB} MiB. Shorten the values that many nodes share, or split the loop.`,
    );
  }

  trackValue<T extends object>(value: T): T {
    this.trackBytes(JSON.stringify(value).length);
    return value;
  }
}
