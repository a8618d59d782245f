import { REQUEST_TIMEOUT_MS } from "../../github/client.ts";
import type { RequestLookup } from "../protocol/messages.ts";

/** The maximum difference between the clocks of two replicas. */
const CLOCK_SKEW_MS = 60_000;

/** Returns the time, in epoch milliseconds, after which no write of a request can take effect. */
export function getSettlementTime({ expiresAtMs }: Pick<RequestLookup, "expiresAtMs">): number {
  return Number(expiresAtMs) + REQUEST_TIMEOUT_MS + CLOCK_SKEW_MS;
}
