import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { connect, type Socket } from "node:net";
import { json } from "node:stream/consumers";
import { describe, expect, it, vi } from "vitest";
import { DEFAULT_ENDPOINT_LIMITS } from "../../src/config/formats/endpoint/schema.ts";
import { KIB, MIB } from "../../src/core/limits.ts";
import { SpooledBody, type Spool } from "../../src/server/spool.ts";
import { computeHmac, postSignedRequest, startPublishFixture } from "../publish/fixture.ts";

const POST_HEADERS = "POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9000000\r\n";
const PAYLOADS = {
  idle: "",
  "incomplete-header": POST_HEADERS,
  unsigned: `${POST_HEADERS}\r\n{`,
  "wrongly signed": `${POST_HEADERS}x-loopwright-signature: ${computeHmac("")}\r\n\r\n{`,
};

/** Opens `count` connections to the test's endpoint, each of which sends `payload` and then stalls. */
async function openConnections(url: string, count: number, payload: string) {
  const sockets: Socket[] = [];
  while (sockets.length < count) {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    sockets.push(socket.on("error", () => undefined).resume());
    await once(socket, "connect");
    socket.write(payload);
  }
  return {
    countOpen: () => sockets.filter((socket) => !socket.destroyed).length,
    [Symbol.dispose]: () => sockets.forEach((socket) => socket.destroy()),
  };
}

describe.each(Object.entries(PAYLOADS))("with more %s connections than limits.connections", (_, payload) => {
  it("serves a signed request under the default limits", async () => {
    await using fixture = await startPublishFixture();
    const body = fixture.buildRequestBody();
    using stack = new DisposableStack();
    stack.use(await openConnections(fixture.endpoint.url, 1100, payload));
    expect((await postSignedRequest(fixture.endpoint.url, body)).outcome).toBe("succeeded");
  });

  it("serves /healthz", async () => {
    await using fixture = await startPublishFixture({ limits: { connections: 16 } });
    using stack = new DisposableStack();
    stack.use(await openConnections(fixture.endpoint.url, 64, payload));
    expect((await fetch(`${fixture.endpoint.url}/healthz`)).status).toBe(200);
  });

  it("closes the excess connections", async () => {
    await using fixture = await startPublishFixture({ limits: { connections: 16 } });
    using connections = await openConnections(fixture.endpoint.url, 64, payload);
    await vi.waitFor(() => expect(connections.countOpen()).toBe(16), 5000);
  });

  it("does not evict an authenticated request", async () => {
    await using fixture = await startPublishFixture({ limits: { connections: 16 } });
    using stack = new DisposableStack();
    fixture.github.injectFault({
      on: /^GET .*\/pulls/,
      before: async () => void stack.use(await openConnections(fixture.endpoint.url, 64, payload)),
    });
    expect((await postSignedRequest(fixture.endpoint.url, fixture.buildRequestBody())).outcome).toBe(
      "succeeded",
    );
  });

  it("does not evict a signed upload in progress", async () => {
    await using fixture = await startPublishFixture({ limits: { connections: 16 } });
    const body = fixture.buildRequestBody({}, fixture.stageChanges({ "a.txt": "x".repeat(2 * MIB) }));
    const headers = { "x-loopwright-signature": computeHmac(body), expect: "100-continue" };
    const upload = request(fixture.endpoint.url, { method: "POST", headers });
    const responded = once(upload, "response") as Promise<[IncomingMessage]>;
    await once(upload, "continue");
    await new Promise((resolve) => upload.write(body.slice(0, -1), resolve));
    using stack = new DisposableStack();
    stack.use(await openConnections(fixture.endpoint.url, 64, payload));
    upload.end(body.slice(-1));
    expect(await json((await responded)[0])).toMatchObject({ outcome: "succeeded" });
  });
});

describe("a full spool", () => {
  /** Returns a 1 MiB spool, and a body that filled it and has received nothing for a minute. */
  async function fillSpool() {
    const spool: Spool = {
      limits: { ...DEFAULT_ENDPOINT_LIMITS, spoolMiB: 1 },
      usedBytes: 0,
      evictableBodies: new Set(),
    };
    const stalledBody = Object.assign(new SpooledBody(spool), { startedAtMs: performance.now() - 60_000 });
    await stalledBody.appendChunk(Buffer.alloc(MIB));
    const newBody = new SpooledBody(spool);
    await newBody.appendChunk(Buffer.alloc(64 * KIB));
    return {
      stalledBody,
      newBody,
      [Symbol.dispose]: () => [stalledBody, newBody].forEach((body) => body[Symbol.dispose]()),
    };
  }

  it("stores a faster upload", async () => {
    using bodies = await fillSpool();
    await bodies.newBody.appendChunk(Buffer.alloc(KIB));
    expect((await bodies.newBody.consumeBytes()).length).toBe(65 * KIB);
  });

  it("gives the evicted upload a reason that names the limit", async () => {
    using bodies = await fillSpool();
    await bodies.newBody.appendChunk(Buffer.alloc(KIB));
    expect(bodies.stalledBody.discardReason).toContain("limits.spoolMiB");
  });

  it("does not evict an authenticated body", async () => {
    using bodies = await fillSpool();
    bodies.stalledBody.markAuthenticated();
    await bodies.newBody.appendChunk(Buffer.alloc(KIB));
    expect((await bodies.stalledBody.consumeBytes()).length).toBe(MIB);
  });
});
