import { Octokit } from "@octokit/rest";
import { DiagnosticError } from "../core/diagnostic.ts";
import { fetchWithProxy } from "../net/client.ts";
import { sleepUnlessAborted } from "../util/backoff.ts";
import {
  getHttpStatus,
  getRateLimitDelayMs,
  getGitHubRetryDelayMs,
  getRateLimitResetDelayMs,
  TruncatedResponseError,
} from "./errors.ts";
import { RateLimitBackoff } from "./rate-limit-backoff.ts";

/** Returns a currently valid token other than `rejectedToken`. */
export type TokenSource = (rejectedToken?: string) => Promise<string>;

export interface GitHubClientOptions {
  token: string | TokenSource;
  apiUrl: string;
  /** Epoch milliseconds. No write starts after it, and no delay extends past it. */
  deadline?: number;
  /** Aborts the request in progress, and any delay. */
  signal?: AbortSignal;
  /** Shared with the other clients of the same credential. */
  backoff?: RateLimitBackoff;
}

/** A lookup assumes that a write older than this has either taken effect or never will. */
export const REQUEST_TIMEOUT_MS = 60_000;

const discardLog = (): void => undefined;

/** Creates an Octokit that respects rate limits, and never resends a write that may have taken effect. */
export function createGitHubClient(clientOptions: GitHubClientOptions): Octokit {
  const { token, apiUrl, deadline = Infinity, signal, backoff = new RateLimitBackoff() } = clientOptions;
  const tokenSource = typeof token === "string" ? null : token;
  // A renamed repository responds with a redirect. `fetch` drops the token if the redirect leads to another host.
  const fetchWithTimeout: typeof fetch = (url, init) =>
    fetchWithProxy(url, {
      ...init,
      redirect: "follow",
      signal: AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
  const github = new Octokit({
    auth: tokenSource ? undefined : token,
    baseUrl: apiUrl.replace(/\/+$/, ""),
    userAgent: "loopwright",
    request: { fetch: fetchWithTimeout },
    // Octokit's default logger prints every 404 as an error, even an expected one.
    log: { debug: discardLog, info: discardLog, warn: discardLog, error: discardLog },
  });
  github.hook.wrap("request", async (send, options) => {
    const isRead = options.method === "GET" || /^query\b/.test(options.query);
    let rejectedToken: string | undefined;
    for (let attempt = 1; ; attempt++) {
      await backoff.waitUntilReset(deadline, signal);
      const currentToken = await tokenSource?.(rejectedToken);
      if (currentToken) options.headers.authorization = `token ${currentToken}`;
      signal?.throwIfAborted();
      if (!isRead && Date.now() >= deadline) {
        throw new DiagnosticError(
          "DEADLINE",
          "The request has expired. Run again, and check the clocks of the run and the publisher.",
        );
      }
      try {
        const response = await send(options);
        // Octokit returns truncated JSON as a string, which pagination treats as an empty list.
        if (
          response.status !== 204 &&
          typeof response.data === "string" &&
          /json/.test(response.headers["content-type"] ?? "")
        )
          throw new TruncatedResponseError("the response was truncated");
        backoff.extendDelay(getRateLimitResetDelayMs(response.headers) ?? 0);
        return response;
      } catch (error) {
        backoff.extendDelay(getRateLimitDelayMs(error) ?? 0);
        // A request with a rejected token has no effect, so even a write can be resent with a new token.
        if (currentToken && !rejectedToken && getHttpStatus(error) === 401) {
          rejectedToken = currentToken;
          continue;
        }
        const delayMs = getGitHubRetryDelayMs(error, isRead, attempt);
        if (options.request.isSentOnce === true || delayMs === null || Date.now() + delayMs >= deadline)
          throw error;
        await sleepUnlessAborted(delayMs, signal);
      }
    }
  });
  return github;
}

/** An Octokit, with the owner and name of one repository. */
export interface RepositoryClient {
  /** For pagination and GraphQL. */
  github: Octokit;
  api: Octokit["rest"];
  /** To be spread into each call's parameters. */
  name: { owner: string; repo: string };
}

/** `repository` is `owner/name`. */
export function createRepositoryClient(
  repository: string,
  clientOptions: GitHubClientOptions,
): RepositoryClient {
  const [owner = "", repo = ""] = repository.split("/");
  const github = createGitHubClient(clientOptions);
  return { github, api: github.rest, name: { owner, repo } };
}
