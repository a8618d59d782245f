import { computeExponentialBackoffMs } from "../../util/backoff.ts";
import type { ProviderError } from "./provider-error.ts";

export const MAX_BACKOFF_MS = 30_000;
const RETRY_BACKOFF = { initialMs: 500, maxMs: MAX_BACKOFF_MS };

/** Matches a delay in an error message, such as "try again in 1m30.5s" or "retry after 20 seconds". */
const STATED_DELAY = /(?:try again|retry)(?: in| after|-after:?) ((?:\d+(?:\.\d+)? ?[a-z]+ ?)+)/i;
const UNIT_MS: [pattern: RegExp, milliseconds: number][] = [
  [/^(ms|millisecond)s?$/i, 1],
  [/^(s|sec|second)s?$/i, 1000],
  [/^(m|min|minute)s?$/i, 60_000],
  [/^(h|hr|hour)s?$/i, 3_600_000],
];

/** Returns the longest delay stated in `headers`, `error` or `message`, or else an exponential backoff. */
export function computeRetryDelayMs(
  headers: Headers | undefined,
  error: ProviderError | null,
  message: string,
  retryCount: number,
): number {
  const statedDelays = [
    parseHeaderDelayMs((name) => headers?.get(name)),
    parseHeaderDelayMs((name) => error?.retryHeaders[name]),
    parseMessageDelayMs(message),
  ].filter((delayMs) => delayMs !== undefined);
  if (statedDelays.length > 0) return Math.max(0, ...statedDelays);
  return computeExponentialBackoffMs(RETRY_BACKOFF, retryCount) * (1 - Math.random() / 4);
}

function parseHeaderDelayMs(getHeader: (name: string) => unknown): number | undefined {
  const retryAfter = String(getHeader("retry-after"));
  return [
    Number.parseFloat(String(getHeader("retry-after-ms"))),
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now(),
  ].find(Number.isFinite);
}

function parseMessageDelayMs(message: string): number | undefined {
  const terms = [...(STATED_DELAY.exec(message)?.[1] ?? "").matchAll(/([\d.]+) ?([a-z]+)/gi)]
    .map(([, amount, unit = ""]) => Number(amount) * (UNIT_MS.find(([name]) => name.test(unit))?.[1] ?? NaN))
    .filter(Number.isFinite);
  return terms.length > 0 ? terms.reduce((sum, term) => sum + term) : undefined;
}
