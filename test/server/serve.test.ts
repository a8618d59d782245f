import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startPublisherServer } from "../../src/server/server.ts";
import {
  computeHmac,
  TEST_SIGNING_SECRET,
  postSignedRequest,
  buildServerOptions,
  startPublishFixture,
  matchUnknownOutcome,
} from "../publish/fixture.ts";
import { startHttpServer } from "../helpers/http-server.ts";

function postBody(url: string, body: string, signature = computeHmac(body)) {
  return fetch(url, {
    method: "POST",
    body,
    headers: signature ? { "x-loopwright-signature": signature } : {},
  });
}

describe("starting", () => {
  const env = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: TEST_SIGNING_SECRET, GITHUB_TOKEN: "ghs_some_token" };

  it("fails if the port is in use", async () => {
    await using other = await startHttpServer(() => undefined);
    const port = Number(new URL(other.url).port);
    await expect(startPublisherServer(buildServerOptions({ env, port }))).rejects.toThrow(
      /EADDRINUSE.*--port/,
    );
  });

  it("fails if TMPDIR is not writable", async () => {
    vi.stubEnv("TMPDIR", import.meta.filename);
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(startPublisherServer(buildServerOptions({ env }))).rejects.toThrow(/ENOTDIR.*Set TMPDIR/);
  });
});

describe("the keys of a config file", () => {
  const env = {
    OLD: "the-old-secret",
    NEW: "the-new-secret",
    DOCS: "the-docs-secret",
    BEARER: "the-docs-bearer",
  };
  const keys = [
    {
      name: "app",
      secrets: [{ env: "NEW" }, { env: "OLD" }],
      repositories: ["acme/app"],
      targetBranches: ["main"],
      headBranchPrefixes: ["bot/", "loopwright/"],
      protected: ["deploy"],
    },
    { name: "docs", secrets: [{ env: "DOCS" }], bearerToken: { env: "BEARER" }, repositories: ["acme/docs"] },
  ];

  it("accept either of two secrets, sign the response with the same one, and log its position", async () => {
    await using fixture = await startPublishFixture({ env, keys });
    const body = fixture.buildRequestBody({ runId: "##[1", headBranch: "bot/1" });

    expect(await postSignedRequest(fixture.endpoint.url, fixture.buildRequestBody(), env.OLD)).toMatchObject({
      outcome: "succeeded",
    });
    await postSignedRequest(fixture.endpoint.url, body, env.NEW);

    expect(fixture.log.map((line) => JSON.parse(line))).toEqual([
      {
        at: expect.any(String),
        event: "request",
        status: 200,
        key: "app",
        secret: 2,
        kind: "publication_request",
        runId: "run-1",
        repository: "acme/app",
        outcome: "succeeded",
        externalUrl: fixture.github.pullRequests[0].url,
        reason: null,
        isCopy: false,
        from: "127.0.0.1",
        durationMs: expect.any(Number),
      },
      expect.objectContaining({ secret: 1, runId: "##[1", outcome: "not_executed" }),
    ]);
    expect(fixture.log.join()).not.toMatch(/the-\w+-secret|##\[/);
  });

  it("each have their own policy and bearer token, and a rejection names the key's setting", async () => {
    await using fixture = await startPublishFixture({ env, keys });
    const { url } = fixture.endpoint;
    const getRejectionReason = async (body: string) => (await postSignedRequest(url, body, env.NEW)).reason;
    const body = fixture.buildRequestBody();

    expect((await postBody(url, body, computeHmac(body, env.DOCS))).status).toBe(401);
    expect(
      await postSignedRequest(url, body, env.DOCS, { authorization: `Bearer ${env.BEARER}` }),
    ).toMatchObject({
      outcome: "not_executed",
      reason: expect.stringContaining('Add it to repositories under its key "docs"'),
    });
    expect(await getRejectionReason(fixture.buildRequestBody({ targetBranch: "v1" }))).toContain(
      'targetBranches under its key "app"',
    );
    expect(await getRejectionReason(fixture.buildRequestBody({ headBranch: "x/run-1" }))).toContain(
      "headBranchPrefixes under its key",
    );
    const workflow = fixture.stageChanges({ ".github/workflows/ci.yml": "x" });
    expect(await getRejectionReason(fixture.buildRequestBody({}, workflow))).toContain(
      'allowWorkflows under its key "app"',
    );
    expect(
      await getRejectionReason(fixture.buildRequestBody({}, fixture.stageChanges({ "deploy/x": "x" }))),
    ).toContain("is protected");
    expect(fixture.github.requests).toEqual([]);
  });
});

describe("the endpoint", () => {
  it("responds to a health probe, and no other GET", async () => {
    await using fixture = await startPublishFixture();
    expect((await fetch(`${fixture.endpoint.url}/healthz`)).status).toBe(200);
    expect(fixture.log).toEqual([]);
    expect((await fetch(fixture.endpoint.url)).status).toBe(405);
  });

  it("neither signs a response nor calls GitHub unless the body is an authenticated publication request", async () => {
    await using fixture = await startPublishFixture();
    const { url } = fixture.endpoint;
    const receipt = JSON.stringify(await fixture.postRequest({ expiresAtMs: "never" }));

    const responses = [
      await postBody(url, "{", ""),
      await postBody(url, "{", computeHmac("{", "another-secret")),
      await postBody(url, "{ ", computeHmac("{")),
      await postBody(url, "{"),
      await postBody(url, "null"),
      await postBody(url, receipt),
    ];

    expect(responses.map(({ status }) => status)).toEqual([401, 401, 401, 400, 400, 400]);
    expect(responses.filter(({ headers }) => headers.has("x-loopwright-signature"))).toEqual([]);
    expect(fixture.github.requests).toEqual([]);
  });

  it("requires its bearer token as well as the signature", async () => {
    await using fixture = await startPublishFixture({
      env: { LOOPWRIGHT_PUBLICATION_AUTH_TOKEN: "right-bearer" },
    });
    expect(await fixture.publish()).toEqual(matchUnknownOutcome("bearer tokens differ"));

    fixture.publishInput.target.endpoint.authCredentialRef = "bearer";
    fixture.publishInput.vault.bindCredential("bearer", "publisher", "wrong-bearer");
    expect(await fixture.publish()).toEqual(matchUnknownOutcome("bearer tokens differ"));
    expect(fixture.github.requests).toEqual([]);

    fixture.publishInput.vault.bindCredential("bearer", "publisher", "right-bearer");
    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
    expect(fixture.log.join()).not.toMatch(/-bearer/);
  });

  it.each(["declared", "streamed"])("rejects a body over its limit, %s", async (kind) => {
    await using fixture = await startPublishFixture();
    const size = 100 * 1024 * 1024 + 1;
    const headers = { "x-loopwright-signature": "0", ...(kind === "declared" && { "content-length": size }) };
    const upload = request(fixture.endpoint.url, { method: "POST", headers });
    upload.write(Buffer.alloc(kind === "declared" ? 1 : size));

    const [response] = await once(upload, "response");
    upload.on("error", () => undefined).destroy();
    expect(response.statusCode).toBe(413);
  });

  it("finishes an active publication before it closes, and waits for no idle connection", async () => {
    await using fixture = await startPublishFixture();
    const idle = connect(Number(new URL(fixture.endpoint.url).port), "127.0.0.1").on(
      "error",
      () => undefined,
    );
    let closed: PromiseLike<void> | undefined;
    fixture.github.injectFault({
      on: /^POST .*\/git\/trees/,
      before: () => void (closed = fixture.endpoint[Symbol.asyncDispose]()),
    });

    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
    await closed;
    await expect(fetch(`${fixture.endpoint.url}/healthz`)).rejects.toThrow();
    idle.destroy();
  });

  it("finishes a publication whose client has timed out", async () => {
    await using fixture = await startPublishFixture();
    const clientTimedOut = Promise.withResolvers<void>();
    fixture.github.injectFault({ on: /^GET .*\/pulls/, before: () => clientTimedOut.promise });
    fixture.publishInput.target.endpoint.timeoutMs = 1000;

    expect(await fixture.publish()).toEqual(matchUnknownOutcome("timed out"));
    clientTimedOut.resolve();
    await fixture.endpoint[Symbol.asyncDispose]();
    expect(fixture.github.pullRequests).toHaveLength(1);
  });

  it("accepts the signature that its manual gives as a test vector", async () => {
    const manual = readFileSync("docs/endpoint.md", "utf8");
    const [secret, body, signature] = ["secret", "body", "signature"].map(
      (label) => new RegExp(`^${label} +(\\S+)$`, "m").exec(manual)![1],
    );
    await using fixture = await startPublishFixture({
      env: { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: secret },
    });

    expect((await postBody(fixture.endpoint.url, body, signature)).status).toBe(400);
    expect((await postBody(fixture.endpoint.url, `${body} `, signature)).status).toBe(401);
  });
});
