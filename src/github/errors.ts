import { getErrorMessage, DiagnosticError } from "../core/diagnostic.ts";
import { getRootCauseMessage } from "../net/root-cause.ts";

export const MAX_RATE_LIMIT_WAIT_MS = 120_000;
const MAX_RATE_LIMIT_WAITS = 5;
/** Retry delays for calls about a new pull request or commit, which GitHub replicates asynchronously. */
export const REPLICATION_DELAYS_MS = [250, 750, 2000];
const READ_RETRY_DELAYS_MS = [200, 800];

type ResponseHeaders = Record<string, string | number | undefined>;

interface ErrorDetail {
  message?: string;
  field?: string;
  code?: string;
}

/** The fields of Octokit's error that come from GitHub's response. */
interface OctokitErrorFields {
  response?: {
    status: number;
    headers: ResponseHeaders;
    data?: { message?: string; errors?: (ErrorDetail | string)[] };
  };
  /** GraphQL errors, which come with the status 200. */
  errors?: { type?: string; message?: string }[];
}

/** Thrown for a response whose JSON body is incomplete. */
export class TruncatedResponseError extends Error {}

/** The names of Octokit's error for a failed request, and of the default reasons of an AbortSignal. */
const REQUEST_ERROR_NAMES = new Set(["HttpError", "GraphqlResponseError", "AbortError", "TimeoutError"]);

/** Returns true if `error` is a bug: neither a DiagnosticError nor the failure of a request to GitHub. */
export function isInternalError(error: unknown): boolean {
  if (error instanceof DiagnosticError || error instanceof TruncatedResponseError) return false;
  return !(error instanceof Error && REQUEST_ERROR_NAMES.has(error.name));
}

/** For a `catch` block that handles only the failures of requests. */
export function rethrowIfInternal(error: unknown): void {
  if (isInternalError(error)) throw error;
}

/** Returns the HTTP status of `error`, or null if GitHub sent no response. */
export function getHttpStatus(error: unknown): number | null {
  return (error as OctokitErrorFields).response?.status ?? null;
}

/** Returns true if GitHub rejected the request with a status below 500, so that it had no effect. */
export function isClientError(error: unknown): boolean {
  return (getHttpStatus(error) ?? 500) < 500;
}

/** Returns true if the request is known to have had no effect: GitHub rejected it, or it was never sent. */
export function isDefiniteFailure(error: unknown): boolean {
  return error instanceof DiagnosticError || isClientError(error);
}

/** Returns true if the credential lacks a permission. GitHub reports some such cases as a 404. */
export function isForbiddenError(error: unknown): boolean {
  if ((error as OctokitErrorFields).errors?.[0]?.type === "FORBIDDEN") return true;
  return [403, 404].includes(getHttpStatus(error) ?? 0) && getRateLimitDelayMs(error) === null;
}

/**
 * Returns true for the 422 that GitHub sends until a new pull request is replicated. It has no error code. The same
 * message with a team's node ID (`T_…`, formerly `MDQ6VGVhb…`) is permanent: the token cannot read teams.
 */
export function isUnresolvedNode(error: unknown): boolean {
  if (getHttpStatus(error) !== 422) return false;
  const message = formatGitHubError(error);
  return /could not resolve to a node/i.test(message) && !/'(T_|MDQ6VGVhb)/.test(message);
}

/** Returns null for a 404, and rethrows any other `error`. */
export function ignoreNotFound(error: unknown): null {
  if (getHttpStatus(error) === 404) return null;
  throw error;
}

/** Formats GitHub's error message, without the JSON and the link that Octokit adds. */
export function formatGitHubError(error: unknown): string {
  const { response, errors } = error as OctokitErrorFields;
  const formatSentence = (prefix: string, message?: string): string =>
    `${prefix}${message ? `: ${message.replace(/\.$/, "")}` : ""}.`;
  if (!response) return formatSentence("The call to GitHub failed", getRootCauseMessage(error));
  if (errors) return formatSentence("GitHub answered", errors[0]?.message);
  const [detail] = response.data?.errors ?? [];
  return formatSentence(
    `GitHub answered ${response.status}`,
    formatErrorDetail(detail) ?? response.data?.message,
  );
}

/** Some details have no `message`, only a `field` and a `code`. */
function formatErrorDetail(detail: ErrorDetail | string = {}): string | undefined {
  if (typeof detail === "string") return detail;
  return detail.message ?? (detail.field && `the field "${detail.field}" is ${detail.code ?? "invalid"}`);
}

/** Returns the delay that GitHub demands, or null if `error` is not a rate limit. */
export function getRateLimitDelayMs(error: unknown): number | null {
  const { response } = error as OctokitErrorFields;
  if (response?.status !== 403 && response?.status !== 429) return null;
  const retryAfterSeconds = Number(response.headers["retry-after"]);
  if (retryAfterSeconds >= 0) return retryAfterSeconds * 1000;
  // GitHub documents a delay of one minute for a response without these headers.
  const isRateLimit = response.status === 429 || /secondary rate/i.test(getErrorMessage(error));
  return getRateLimitResetDelayMs(response.headers) ?? (isRateLimit ? 60_000 : null);
}

/** Returns the time until the hourly rate limit resets, or null unless `headers` say that it is exhausted. */
export function getRateLimitResetDelayMs(headers: ResponseHeaders): number | null {
  const resetAtSeconds = Number(headers["x-ratelimit-reset"]);
  const isExhausted = headers["x-ratelimit-remaining"] === "0" && resetAtSeconds > 0;
  return isExhausted ? Math.max(0, resetAtSeconds * 1000 - Date.now()) + 1000 : null;
}

export function formatRateLimitMessage(waitMs: number): string {
  return `GitHub's rate limit is reached. Run again in ${Math.ceil(waitMs / 1000)} s.`;
}

/** Returns the delay before a failed request is retried, or null if it must not be retried. */
export function getGitHubRetryDelayMs(error: unknown, isRead: boolean, attempt: number): number | null {
  const rateLimitDelayMs = getRateLimitDelayMs(error);
  if (rateLimitDelayMs !== null)
    return rateLimitDelayMs <= MAX_RATE_LIMIT_WAIT_MS && attempt <= MAX_RATE_LIMIT_WAITS
      ? rateLimitDelayMs
      : null;
  // A token that was just minted can be unknown to GitHub's replicas for a moment.
  const isTransient = !isClientError(error) || getHttpStatus(error) === 401;
  return isRead && isTransient ? (READ_RETRY_DELAYS_MS[attempt - 1] ?? null) : null;
}
