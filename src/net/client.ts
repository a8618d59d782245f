import { EnvHttpProxyAgent, fetch as undiciFetch, install, type Dispatcher, type RequestInit } from "undici";

// Otherwise Node would load its own copy of undici for `Headers` and `Response`.
install();

/** Creates a `fetch` that uses `dispatcher`. By default it follows no redirect, which could leak a credential. */
export function createFetch(dispatcher: Dispatcher): typeof fetch {
  // undici and Node declare separate types for the same objects.
  return ((url: string | URL, init?: RequestInit) =>
    undiciFetch(url, { redirect: "manual", ...init, dispatcher })) as unknown as typeof fetch;
}

/** Adds `http://` to a bare `host:port`, which is common in these variables. git accepts it, and undici does not. */
function readProxyVariable(name: string): string | undefined {
  return (process.env[name] ?? process.env[name.toUpperCase()])?.replace(/^(?!\w+:\/\/|$)/, "http://");
}

/**
 * The process's connection pool. Honours `https_proxy`, `http_proxy` and `no_proxy`.
 *
 * It is deliberately process-wide and created from `process.env` at import: the proxy is a setting of the
 * process, not of a run, and one pool lets all clients reuse connections instead of repeating TLS handshakes.
 */
export const proxyAgent = new EnvHttpProxyAgent({
  httpProxy: readProxyVariable("http_proxy"),
  httpsProxy: readProxyVariable("https_proxy"),
});

export const fetchWithProxy = createFetch(proxyAgent);
