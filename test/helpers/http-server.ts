import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export type HttpHandler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => unknown;

/** An HTTP server on a free port of 127.0.0.1. */
export async function startHttpServer(handle: HttpHandler) {
  const server = createServer((request, response) => {
    buffer(request).then(
      (body) => handle(request, body, response),
      () => response.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
