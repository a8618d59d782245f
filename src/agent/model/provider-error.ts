/** An error object from a response body or a stream event. */
export interface ProviderError {
  /** The provider's error code and message. */
  description: string;
  /** The HTTP status that the error is equivalent to. */
  status: number;
  /** True if the provider had no capacity to start the request. */
  isOverloaded: boolean;
  /** The `retry-after` headers that some gateways embed in the event. */
  retryHeaders: Record<string, unknown>;
}

/** z.ai reports most of these business codes with HTTP 429, although only the last row is transient. */
const ZAI_CODES: [status: number, codes: number[]][] = [
  [400, [1210, 1211, 1212, 1213, 1214, 1215, 1221, 1222, 1300, 1301]],
  [402, [1113, 1304, 1308, 1309, 1310]],
  [403, [1110, 1111, 1112, 1121, 1220, 1311, 1313]],
  [413, [1261]],
  [429, [1302, 1303, 1305, 1312]],
];

/** Matched in order against an error's `code` and `type`. */
const NAMED_CODES: [status: number, pattern: RegExp][] = [
  [402, /insufficient|billing|payment|usage_limit|usage_not_included/i],
  [429, /rate_?limit|too_many_requests|resource_exhausted|slow_down/i],
  [413, /context_length|too_large|too_long/i],
  [401, /authentication|unauthenticated|unauthorized|api_key/i],
  [403, /permission|forbidden|denied/i],
  [404, /not_?found/i],
  [400, /invalid|bad_?request|unsupported|policy|content_filter|moderation|safety/i],
];

const OVERLOADED = /overloaded|at capacity/i;
const RATE_LIMITED = /rate.?limit|too many requests/i;

export function toRecord(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

/** Returns the error in `payload`, a parsed body or event of a response with `httpStatus`, or null if it has none. */
export function findProviderError(payload: unknown, httpStatus: number): ProviderError | null {
  const event = toRecord(payload);
  const choice = toRecord(toRecord(event.choices)[0]);
  const isFlat = event.type === "error" || event.object === "error" || event.success === false;
  const error = event.error ?? toRecord(event.response).error ?? choice.error ?? (isFlat ? event : null);
  // Some servers send an empty error object with every event.
  if (!error || !Object.values(typeof error === "string" ? [error] : error).some(Boolean)) return null;

  const fields = typeof error === "string" ? { message: error } : toRecord(error);
  const text = fields.message ?? fields.msg;
  const message = typeof text === "string" ? text : JSON.stringify(error);
  const codes = [fields.code, fields.type, fields.status, event.status]
    .filter((code) => typeof code === "string" || typeof code === "number")
    .map(String)
    .filter((code) => code !== "error");
  return {
    description: [...codes.slice(0, 1), message].join(": "),
    status: getEquivalentStatus(codes, message, httpStatus),
    isOverloaded: OVERLOADED.test(`${codes.join(" ")} ${message}`),
    retryHeaders: toRecord(event.headers),
  };
}

function getEquivalentStatus(codes: string[], message: string, httpStatus: number): number {
  const zaiStatus = ZAI_CODES.find(([, known]) => known.includes(Number(codes[0])))?.[0];
  if (zaiStatus !== undefined) return zaiStatus;
  if (httpStatus >= 300) return httpStatus;
  return (
    codes.map(Number).find((code) => code >= 400 && code < 600) ??
    NAMED_CODES.find(([, pattern]) => codes.some((code) => pattern.test(code)))?.[0] ??
    (RATE_LIMITED.test(message) ? 429 : 500)
  );
}
