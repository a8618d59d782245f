import { getRootCauseMessage } from "./root-cause.ts";
import { createFetch, fetchWithProxy, proxyAgent } from "./client.ts";

/**
 * Connects to `url` as a request would, with the proxy and the TLS handshake, and disconnects before the request's
 * first byte. Returns the cause of a failure, or null on success.
 */
export async function probeConnection(url: string, signal: AbortSignal): Promise<string | null> {
  const connected = new Error("Connected.");
  const dispatcher = proxyAgent.compose((dispatch) => (options, handler): boolean => {
    handler.onRequestStart = (controller): void => controller.abort(connected);
    return dispatch(options, handler);
  });
  return createFetch(dispatcher)(url, { signal }).then(
    () => null,
    (error: unknown) =>
      error instanceof Error && error.cause === connected ? null : getRootCauseMessage(error),
  );
}

/** Returns the HTTP status of a GET of `url` without credentials, or null if there is no response. */
export async function probeStatus(url: string, signal: AbortSignal): Promise<number | null> {
  try {
    const response = await fetchWithProxy(url, { signal });
    await response.body?.cancel();
    return response.status;
  } catch {
    return null;
  }
}
