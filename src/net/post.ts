import { readStreamWithLimit } from "./body.ts";
import { getRootCauseMessage } from "./root-cause.ts";
import { createTrackedFetch } from "./tracked-fetch.ts";

export interface HttpPostOptions {
  url: string;
  headers: Record<string, string>;
  body: Buffer;
  maxReplyBytes: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface HttpPostResponse {
  status: number;
  headers: Headers;
  /** Null if it exceeded `maxReplyBytes`. */
  body: Buffer | null;
}

/** `unsent` means that no connection was established, so the server cannot have received the request. */
export type HttpPostResult =
  ({ state: "answered" } & HttpPostResponse) | { state: "unsent" | "unanswered"; cause: string };

/** Sends one POST, and distinguishes a request that was never sent from one that may have been received. */
export async function sendPostOnce({
  url,
  headers,
  body,
  maxReplyBytes,
  timeoutMs,
  signal,
}: HttpPostOptions): Promise<HttpPostResult> {
  const tracked = createTrackedFetch();
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const abortSignal = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
    const response = await tracked.fetch(url, { method: "POST", headers, body, signal: abortSignal });
    const responseBody = await readStreamWithLimit(response.body ?? [], maxReplyBytes);
    return { state: "answered", status: response.status, headers: response.headers, body: responseBody };
  } catch (error) {
    const state = tracked.isRequestSent() ? "unanswered" : "unsent";
    return {
      state,
      cause: timeout.aborted ? `timed out after ${timeoutMs} ms` : getRootCauseMessage(error),
    };
  }
}
