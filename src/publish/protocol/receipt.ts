import { truncateEnd } from "../../util/text.ts";
import { MAX_REASON_LENGTH } from "./request.ts";
import { Envelope, type Receipt } from "./messages.ts";

/**
 * With `failed` and `pending`, it is unknown whether a pull request has the verified tree. `succeeded` has a
 * `reason` if a secondary operation, such as setting labels, failed.
 */
export type ReceiptOutcome =
  | { outcome: "succeeded"; url: string; reason?: string }
  | { outcome: "not_executed" | "failed" | "pending"; reason: string };

/** Copies the Envelope's fields, so that the rest of `message` can be garbage-collected. */
export function extractEnvelope(message: Envelope): Envelope {
  const entries = Object.entries(message).filter(([key]) => Object.hasOwn(Envelope.properties, key));
  return Object.fromEntries(entries) as Envelope;
}

/** Truncates `result.reason`, which must therefore be redacted already. */
export function createReceipt(request: Envelope, result: ReceiptOutcome): Receipt {
  return {
    ...extractEnvelope(request),
    kind: "publication_receipt",
    outcome: result.outcome,
    externalUrl: "url" in result ? result.url : null,
    reason: result.reason ? truncateEnd(result.reason, MAX_REASON_LENGTH).toWellFormed() : null,
  };
}
