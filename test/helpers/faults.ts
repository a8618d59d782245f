import { writeFileSync } from "node:fs";
import { request as send, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { startHttpServer } from "./http-server.ts";
import { createTempDirectory } from "./temp-directory.ts";

export const NETWORK_FAULTS = [
  "drop request",
  "drop response",
  "500 before",
  "500 after",
  "duplicate",
  // Both delay the request until `releaseRequests`. The first keeps the client waiting; the second disconnects it.
  "delay",
  "drop and delay",
] as const;
export type NetworkFault = (typeof NETWORK_FAULTS)[number];

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>;

/** Proxies a loopback server, and injects `faults.get(n)` into the nth call. Preflight lookups are numbered separately. */
export async function startFaultProxy(getTargetUrl: () => string, onDelay = () => {}) {
  const faults = new Map<number, NetworkFault>();
  const calls: { line: string; body: string; fault?: NetworkFault }[] = [];
  const preflight = { faults: new Map<number, NetworkFault>(), calls: [] as typeof calls };
  const openResponses = new Set<ServerResponse>();
  const pendingRelays = new Set<Promise<unknown>>();
  let release = Promise.withResolvers<void>();

  function forward({ method, url, headers }: IncomingMessage, body: Buffer) {
    return new Promise<{ upstreamResponse: IncomingMessage; bytes: Buffer }>((resolve, reject) => {
      send(new URL(url!, getTargetUrl()), { method, headers, agent: false }, (upstreamResponse) =>
        buffer(upstreamResponse).then((bytes) => resolve({ upstreamResponse, bytes }), reject),
      )
        .on("error", reject)
        .end(body);
    });
  }

  async function relay(
    request: IncomingMessage,
    body: Buffer,
    response: ServerResponse,
    fault?: NetworkFault,
  ) {
    if (fault === "drop request") return response.destroy();
    if (fault === "500 before") return response.writeHead(500).end();
    if (fault === "drop and delay") response.destroy();
    if (fault === "delay") onDelay();
    if (fault === "delay" || fault === "drop and delay") await release.promise;
    const copies = Array.from({ length: fault === "duplicate" ? 2 : 1 }, () => forward(request, body));
    const { upstreamResponse, bytes } = (await Promise.all(copies)).at(-1)!;
    if (fault === "drop response") return response.destroy();
    if (fault === "500 after") return response.writeHead(500).end();
    return response.writeHead(upstreamResponse.statusCode!, upstreamResponse.headers).end(bytes);
  }

  const server = await startHttpServer((request, body, response) => {
    const sequence = body.includes('"preflight":true') ? preflight : { faults, calls };
    const fault = sequence.faults.get(sequence.calls.length + 1);
    sequence.calls.push({ line: `${request.method} ${request.url}`, body: body.toString(), fault });
    openResponses.add(response);
    const pendingRelay = relay(request, body, response, fault)
      .catch(() => response.destroy())
      .finally(() => (pendingRelays.delete(pendingRelay), openResponses.delete(response)));
    pendingRelays.add(pendingRelay);
  });

  return {
    url: server.url,
    faults,
    calls,
    preflight,
    /** Disconnects every waiting client, as its timeout would. */
    dropConnections: () => openResponses.forEach((response) => response.destroy()),
    releaseRequests() {
      release.resolve();
      release = Promise.withResolvers();
    },
    isIdle: () => pendingRelays.size === 0,
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
}

/** Creates a clock that a test can advance, for the processes that receive `env`. */
export function createSharedClock() {
  const directory = createTempDirectory({ offset: "0" });
  const file = join(directory.path, "offset");
  let offsetMs = 0;
  return {
    env: { NODE_OPTIONS: `--import ${join(import.meta.dirname, "fault-injection.mjs")}`, CLOCK_FILE: file },
    advance: (minutes: number) => writeFileSync(file, String((offsetMs += minutes * 60_000))),
    [Symbol.dispose]: directory[Symbol.dispose],
  };
}
