import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { json, text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import {
  computeHmac,
  buildRunOverrides,
  matchNotExecuted,
  postSignedRequest,
  startPublishFixture,
  type PublishFixture,
} from "../publish/fixture.ts";

const ONE_AT_A_TIME = { concurrency: 1, queue: 0 };

/** Starts a request, and blocks it at the first call to GitHub that matches `on`. */
async function startBlockedRequest(
  fixture: PublishFixture,
  body = fixture.buildRequestBody(),
  on = /^GET .*\/pulls/,
) {
  const reached = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  fixture.github.injectFault({ on, before: () => (reached.resolve(), released.promise) });
  const receipt = postSignedRequest(fixture.endpoint.url, body);
  await reached.promise;
  return { body, receipt, release: () => (released.resolve(), receipt) };
}

/** Sends a signed request except its last byte, once the endpoint has accepted its headers. */
async function startPartialUpload(fixture: PublishFixture, body: string) {
  const headers = { "x-loopwright-signature": computeHmac(body), expect: "100-continue" };
  const upload = request(fixture.endpoint.url, { method: "POST", headers });
  const response = once(upload, "response").then(([message]) => message);
  await once(upload, "continue");
  await new Promise((resolve) => upload.write(body.slice(0, -1), resolve));
  return { response, finish: () => (upload.end(body.slice(-1)), response.then(json)) };
}

function matchRejection(outcome: string, expectedText: string) {
  return { outcome, externalUrl: null, reason: expect.stringContaining(expectedText) };
}

function stageLargeFile(fixture: PublishFixture, kib: number) {
  return fixture.stageChanges({ "a.txt": "x".repeat(kib * 1024) });
}

describe("an overloaded endpoint", () => {
  it("rejects a request of any size with a receipt", async () => {
    await using fixture = await startPublishFixture({ limits: ONE_AT_A_TIME });
    const blocked = await startBlockedRequest(fixture, fixture.buildRequestBody(buildRunOverrides("first")));

    expect(await fixture.publish()).toEqual(matchNotExecuted("The endpoint is busy"));
    expect(await fixture.publish(stageLargeFile(fixture, 300))).toEqual(
      matchNotExecuted("The endpoint is busy"),
    );
    const lookup = { kind: "publication_lookup", candidate: undefined, body: undefined };
    expect(await fixture.postRequest(lookup)).toMatchObject(
      matchRejection("pending", "The endpoint is busy"),
    );
    await blocked.release();
    expect(await fixture.publish(stageLargeFile(fixture, 300))).toMatchObject({ state: "confirmed" });
  });

  it("rejects a queued request after limits.queueSeconds", async () => {
    await using fixture = await startPublishFixture({ limits: { concurrency: 1, queueSeconds: 1 } });
    const blocked = await startBlockedRequest(fixture, fixture.buildRequestBody(buildRunOverrides("first")));
    expect(await fixture.publish()).toEqual(matchNotExecuted("The endpoint is busy"));
    await blocked.release();
  });

  it("counts bytes as well as requests", async () => {
    await using fixture = await startPublishFixture({ limits: { requestMiB: 1, activeMiB: 1, queue: 0 } });
    const small = fixture.buildRequestBody(buildRunOverrides("small"));
    const blocked = await startBlockedRequest(
      fixture,
      fixture.buildRequestBody(buildRunOverrides("first"), stageLargeFile(fixture, 500)),
    );

    expect(await fixture.publish(stageLargeFile(fixture, 500))).toEqual(matchNotExecuted("limits.activeMiB"));
    expect(await postSignedRequest(fixture.endpoint.url, small)).toMatchObject({ outcome: "succeeded" });
    await blocked.release();
  });

  it("deduplicates an active or queued request without using a queue slot", async () => {
    await using fixture = await startPublishFixture({ limits: { concurrency: 1, queue: 1 } });
    const { url } = fixture.endpoint;
    const blocked = await startBlockedRequest(fixture);
    const competingBodies = ["a", "b"].map((run) => fixture.buildRequestBody(buildRunOverrides(run)));
    const receipts = competingBodies.map((body) => postSignedRequest(url, body));
    // Once one is rejected, the other is in the queue.
    const queuedIndex = (await Promise.race(receipts)).runId === "a" ? 1 : 0;

    const duplicates = [blocked.body, competingBodies[queuedIndex]].map((body) =>
      postSignedRequest(url, body),
    );
    await postSignedRequest(url, fixture.buildRequestBody(buildRunOverrides("c")));
    const originals = [await blocked.release(), await receipts[queuedIndex]];

    expect(originals).toMatchObject([{ outcome: "succeeded" }, { outcome: "succeeded" }]);
    expect(await Promise.all(duplicates)).toEqual(originals);
    expect(fixture.github.listWriteRequests().filter(({ line }) => line.endsWith("/pulls"))).toHaveLength(2);
  });

  it("does not return not_executed for a run that it is publishing, or has published", async () => {
    await using fixture = await startPublishFixture({ limits: ONE_AT_A_TIME });
    const { url } = fixture.endpoint;
    const secondDispatch = fixture.buildRequestBody({ dispatchGeneration: 2 });
    const first = await startBlockedRequest(fixture);
    expect(await postSignedRequest(url, secondDispatch)).toMatchObject(matchRejection("pending", "busy"));
    const receipt = await first.release();

    const other = await startBlockedRequest(fixture, fixture.buildRequestBody(buildRunOverrides("other")));
    expect(await postSignedRequest(url, first.body)).toEqual(receipt);
    expect(await postSignedRequest(url, secondDispatch)).toMatchObject(matchRejection("pending", "busy"));
    await other.release();

    fixture.github.injectFault({ on: /^GET/, response: { status: 429, headers: { "retry-after": "600" } } });
    expect(await postSignedRequest(url, first.body)).toEqual(receipt);
  });

  it("does not execute a duplicate that was uploading when the request was rejected", async () => {
    await using fixture = await startPublishFixture({ limits: ONE_AT_A_TIME });
    const blocked = await startBlockedRequest(fixture, fixture.buildRequestBody(buildRunOverrides("first")));
    const body = fixture.buildRequestBody();
    const slow = await startPartialUpload(fixture, body);
    const quick = await startPartialUpload(fixture, body);
    const receipt = quick.finish();
    await blocked.release();

    expect(await slow.finish()).toMatchObject(matchRejection("not_executed", "busy"));
    expect(await receipt).toMatchObject(matchRejection("not_executed", "busy"));
    expect(fixture.github.pullRequests).toHaveLength(1);
  });
});

describe("the limits", () => {
  it("on one request's size are named in a receipt", async () => {
    await using fixture = await startPublishFixture({ limits: { requestMiB: 1 } });
    expect(await fixture.publish(stageLargeFile(fixture, 1024))).toEqual(
      matchNotExecuted("limits.requestMiB"),
    );
    const bloated = await fixture.postRequest({ candidate: Array(250_000).fill(0) });
    expect(bloated).toMatchObject(matchRejection("not_executed", "more values than any change"));
  });

  it("on the disk are named in a receipt, and a finished request frees its disk space", async () => {
    await using fixture = await startPublishFixture({ limits: { spoolMiB: 1 } });
    const body = fixture.buildRequestBody({}, stageLargeFile(fixture, 500));
    const forged = { method: "POST", body, headers: { "x-loopwright-signature": computeHmac("") } };

    expect(await fixture.publish(stageLargeFile(fixture, 1024))).toEqual(matchNotExecuted("limits.spoolMiB"));
    expect((await fetch(fixture.endpoint.url, forged)).status).toBe(401);
    expect(await postSignedRequest(fixture.endpoint.url, body)).toMatchObject({ outcome: "succeeded" });
  });

  it("on time abort a stalled upload, and a request that GitHub does not respond to", async () => {
    await using fixture = await startPublishFixture({ limits: { uploadSeconds: 1, workSeconds: 1 } });
    const silent = connect(Number(new URL(fixture.endpoint.url).port), "127.0.0.1");
    const stalled = await startPartialUpload(fixture, fixture.buildRequestBody(buildRunOverrides("stalled")));
    const blocked = await startBlockedRequest(fixture);

    expect(await blocked.receipt).toMatchObject(matchRejection("not_executed", "limits.workSeconds"));
    expect((await stalled.response).statusCode).toBe(408);
    expect(await text(silent)).toContain("408");
  });

  it("on connections drop an excess connection, and log the drop", async () => {
    await using fixture = await startPublishFixture({ limits: { connections: 1 } });
    const blocked = await startBlockedRequest(fixture);
    expect(await text(connect(Number(new URL(fixture.endpoint.url).port), "127.0.0.1"))).toBe("");
    expect(fixture.log.join()).toContain("limits.connections");
    await blocked.release();
  });
});

describe("an endpoint that is stopping", () => {
  it("fails its health probe, rejects new requests with a receipt, and finishes an active request and its duplicate", async () => {
    await using fixture = await startPublishFixture();
    const blocked = await startBlockedRequest(fixture);
    const duplicate = await startPartialUpload(fixture, blocked.body);
    const stopped = fixture.endpoint[Symbol.asyncDispose]();

    expect((await fetch(`${fixture.endpoint.url}/healthz`)).status).toBe(503);
    const duplicateReceipt = duplicate.finish();
    expect(await fixture.postRequest(buildRunOverrides("late"))).toMatchObject(
      matchRejection("not_executed", "shutting down"),
    );
    expect(await blocked.release()).toMatchObject({ outcome: "succeeded" });
    expect(await duplicateReceipt).toEqual(await blocked.receipt);
    await stopped;
  });

  it.each([
    [/^POST .*\/git\/trees/, "not_executed"],
    [/^POST .*\/pulls$/, "failed"],
  ])("aborts %s after limits.shutdownSeconds, and responds %s", async (on, outcome) => {
    await using fixture = await startPublishFixture({ limits: { shutdownSeconds: 0 } });
    const blocked = await startBlockedRequest(fixture, fixture.buildRequestBody(), on);
    await fixture.endpoint[Symbol.asyncDispose]();
    expect(await blocked.receipt).toMatchObject(matchRejection(outcome, "shutting down"));
  });
});
