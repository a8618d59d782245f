import { createFetch, proxyAgent } from "./client.ts";

/** Creates a `fetch` for one request. `isRequestSent` returns true if the server may have received any of it. */
export function createTrackedFetch(): { fetch: typeof fetch; isRequestSent: () => boolean } {
  let isSent = false;
  // An error's code does not say whether the request was sent. This hook runs just before the first byte is
  // written.
  const dispatcher = proxyAgent.compose((dispatch) => (options, handler): boolean => {
    const onRequestStart = handler.onRequestStart?.bind(handler);
    handler.onRequestStart = (controller, context): void => {
      isSent = true;
      onRequestStart?.(controller, context);
    };
    return dispatch(options, handler);
  });
  return { fetch: createFetch(dispatcher), isRequestSent: () => isSent };
}
