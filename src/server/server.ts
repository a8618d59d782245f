import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { isIPv6, type AddressInfo, type Socket } from "node:net";
import { finished } from "node:stream/promises";
import type { EndpointLimits } from "../config/formats/endpoint/schema.ts";
import { toDiagnostic, getErrorMessage, DiagnosticError } from "../core/diagnostic.ts";
import { toCanonicalJson } from "../util/hash.ts";
import { buildSignedHeaders } from "../net/signature.ts";
// Loaded at startup, so that the first request does not wait for the Markdown parser.
import "../publish/text/commit-body.ts";
import { ConnectionLimiter } from "./connection-limiter.ts";
import { RequestHandler, type EndpointResponse } from "./request-handler.ts";
import { buildLogFields, createServerLogger } from "./logger.ts";
import { createServerVault, type ServerSettings } from "./config/settings.ts";
import { openUnlinkedTempFile } from "./spool.ts";

export interface PublisherServerOptions {
  host: string;
  /** 0 selects a free port. */
  port: number;
  settings: ServerSettings;
  /** Receives one line of JSON for each event. Health probes are not logged. */
  log: (line: string) => void;
}

const HEADERS_TIMEOUT_MS = 10_000;
/** The kernel caps this at `somaxconn`. A burst overflows Node's default of 511, and a dropped SYN delays a client by seconds. */
const LISTEN_BACKLOG = 65_535;
/** The time allowed for sending the receipts of aborted requests. */
const SHUTDOWN_FLUSH_TIMEOUT_MS = 2000;

/**
 * Starts the publication endpoint. Disposal rejects new requests, and gives active ones `shutdownSeconds` to
 * finish.
 */
export async function startPublisherServer(
  options: PublisherServerOptions,
): Promise<{ url: string } & AsyncDisposable> {
  const { host, port, settings } = options;
  const log = createServerLogger(options.log, createServerVault(settings.github, settings.keys));
  const handler = new RequestHandler(settings);
  const limiter = new ConnectionLimiter(settings.limits.connections);
  const activeRequests = new Set<Promise<void>>();

  async function handleRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const startedAtMs = performance.now();
    const from = request.socket.remoteAddress;
    const logRequest = (fields: object): void =>
      log("request", { ...fields, from, durationMs: Math.round(performance.now() - startedAtMs) });
    try {
      const reply =
        request.method === "POST"
          ? await handler.handleRequest(request, (state) => limiter.setState(request.socket, state))
          : { status: 405, text: "POST a signed publication request." };
      logRequest(buildLogFields(reply));
      // The client may have disconnected. It can get the outcome with a lookup.
      await finished(sendResponse(response, reply)).catch(() => undefined);
    } catch (error) {
      const cause = request.complete
        ? getErrorMessage(error)
        : "its connection was closed, evicted by limits.connections, or exceeded limits.uploadSeconds";
      const stack = request.complete ? toDiagnostic(error).stack : undefined;
      logRequest({ status: null, reason: `The request got no response: ${cause}.`, stack });
      response.destroy();
    }
  }

  const server = createHttpServer(settings.limits);
  server.on("connection", (socket: Socket) => {
    const evictedSocket = limiter.admitSocket(socket);
    if (!evictedSocket) return;
    log("dropped", { from: evictedSocket.remoteAddress, reason: "limits.connections is reached." });
    evictedSocket.destroy();
  });
  server.on("request", (request, response) => {
    if (request.method !== "POST" && request.url?.split("?")[0] === "/healthz") {
      sendResponse(
        response,
        handler.isClosed ? { status: 503, text: "stopping" } : { status: 200, text: "ok" },
      );
      return;
    }
    const handling = handleRequest(request, response).finally(() => activeRequests.delete(handling));
    activeRequests.add(handling);
  });

  async function drainRequests(): Promise<void> {
    while (activeRequests.size > 0) await Promise.all(activeRequests);
  }

  // The server listens until the end, so that a duplicate still shares its original's result and a new request gets
  // a receipt.
  async function stopServer(): Promise<void> {
    log("stopping", { requests: activeRequests.size });
    handler.close();
    const graceMs = settings.limits.shutdownSeconds * 1000;
    const closeServer = (): void => server.close().closeAllConnections();
    const closed = once(server, "close");
    const timers = [
      setTimeout(() => handler.abortActiveRequests(), graceMs),
      setTimeout(closeServer, graceMs + SHUTDOWN_FLUSH_TIMEOUT_MS),
    ];
    await drainRequests();
    timers.forEach(clearTimeout);
    closeServer();
    await closed;
    log("stopped");
  }

  await assertSpoolWritable();
  try {
    await once(server.listen(port, host, LISTEN_BACKLOG), "listening");
  } catch (error) {
    throw new DiagnosticError(
      "CLI_USAGE",
      `Cannot listen on ${host}, port ${port}: ${getErrorMessage(error)}. Choose another --host or --port.`,
    );
  }
  let stopped: Promise<void> | undefined;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    [Symbol.asyncDispose]: () => (stopped ??= stopServer()),
  };
}

function createHttpServer({ uploadSeconds }: EndpointLimits): Server {
  const requestTimeout = uploadSeconds * 1000;
  const headersTimeout = Math.min(HEADERS_TIMEOUT_MS, requestTimeout);
  const server = createServer({ requestTimeout, headersTimeout, connectionsCheckingInterval: 500 });
  // With this, limits.connections also bounds requests, and none is lost to a race with the close of a keep-alive
  // connection.
  server.maxRequestsPerSocket = 1;
  return server;
}

function sendResponse(response: ServerResponse, reply: EndpointResponse): ServerResponse {
  if ("status" in reply)
    return response
      .writeHead(reply.status, { "content-type": "text/plain; charset=utf-8" })
      .end(`${reply.text}\n`);
  const body = Buffer.from(toCanonicalJson(reply.receipt));
  return response.writeHead(200, buildSignedHeaders(body, reply.client.secret)).end(body);
}

/** Without this check, a read-only file system would be detected only at the first large request. */
async function assertSpoolWritable(): Promise<void> {
  try {
    await (await openUnlinkedTempFile()).close();
  } catch (error) {
    throw new DiagnosticError(
      "CLI_USAGE",
      `Large requests cannot be stored: ${getErrorMessage(error)}. Set TMPDIR to a writable directory.`,
    );
  }
}
