import { parseJsonOrNull } from "../net/body.ts";
import { validateMessage } from "../publish/protocol/validate-message.ts";
import type { Envelope } from "../publish/protocol/messages.ts";
import { extractEnvelope } from "../publish/protocol/receipt.ts";
import type { SpooledBody } from "./spool.ts";

/** The fields that are needed to log a request, and to reject it with a receipt. */
export interface RequestSummary {
  envelope: Envelope;
  repository: string | null;
}

/** In canonical JSON every key of the envelope comes after this one, and the files come before. */
const ENVELOPE_START_MARKER = ',"candidateDigest":';

/** Far more than 5,000 files need. A parsed value uses about 50 times the memory of its JSON text. */
const MAX_JSON_VALUES = 250_000;

export function summarizeRequest(message: Envelope & { repository?: unknown }): RequestSummary {
  const { repository } = message;
  return {
    envelope: extractEnvelope(message),
    repository: typeof repository === "string" && repository.length <= 256 ? repository : null,
  };
}

/** Parses the summary of an authenticated body from `tail`. Returns null if `tail` does not contain it. */
export function peekRequestSummary({ tail, isInMemory }: SpooledBody): RequestSummary | null {
  const start = tail.lastIndexOf(ENVELOPE_START_MARKER);
  if (!isInMemory && start < 0) return null;
  const json = isInMemory ? tail : Buffer.concat([Buffer.from("{"), tail.subarray(start + 1)]);
  const validation = validateMessage("Envelope", parseJsonOrNull(json));
  return "message" in validation ? summarizeRequest(validation.message) : null;
}

/** Returns true if `bytes` may have more than MAX_JSON_VALUES values, so that parsing would use too much memory. */
export function hasTooManyValues(bytes: Buffer): boolean {
  let valueCount = 0;
  for (const delimiter of Buffer.from(",[{")) {
    for (let index = bytes.indexOf(delimiter); index >= 0; index = bytes.indexOf(delimiter, index + 1))
      if (++valueCount > MAX_JSON_VALUES) return true;
  }
  return false;
}
