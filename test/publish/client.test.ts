import { hash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { describe, expect, it } from "vitest";
import { toCanonicalJson } from "../../src/util/hash.ts";
import { requestPublication } from "../../src/publish/client/publish.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import {
  pickEchoedFields,
  createFileChange,
  computeHmac,
  matchNotExecuted,
  sendSignedReply,
  createPublishRun,
  TEST_SIGNING_SECRET,
  matchUnknownOutcome,
} from "./fixture.ts";

type Message = Record<string, unknown>;

const PULL_REQUEST_URL = "https://github.example/acme/app/pull/7";

function buildReceipt(request: Message, fields: Message = {}) {
  const echoes = pickEchoedFields(request, "idempotencyKey");
  const outcome = { outcome: "succeeded", externalUrl: PULL_REQUEST_URL, reason: null };
  return JSON.stringify({ kind: "publication_receipt", ...echoes, ...outcome, ...fields });
}

type RequestResponder = (request: Message, response: ServerResponse) => unknown;

const respondWithFields =
  (fields: Message): RequestResponder =>
  (request, response) =>
    sendSignedReply(response, buildReceipt(request, fields));

async function startEndpoint(respond: RequestResponder = respondWithFields({})) {
  const requests: { headers: IncomingMessage["headers"]; text: string; message: Message }[] = [];
  const server = await startHttpServer(({ headers }, body, response) => {
    const message = JSON.parse(body.toString());
    requests.push({ headers, text: body.toString(), message });
    return respond(message, response);
  });
  return { ...server, requests };
}

describe("the request", () => {
  it("is canonical JSON, signed, with its bearer token, and journalled before it arrives", async () => {
    let journalled: unknown;
    await using endpoint = await startEndpoint((request, response) => {
      journalled = [...run.publishInput.journal.entries];
      sendSignedReply(response, buildReceipt(request));
    });
    using run = createPublishRun(endpoint.url, { authCredentialRef: "bearer" });
    run.publishInput.vault.bindCredential("bearer", "publisher", "bearer-token-1");

    expect(await requestPublication(run.publishInput)).toEqual({
      state: "confirmed",
      url: PULL_REQUEST_URL,
      isUpdate: false,
      caveat: null,
    });

    const [{ headers, text, message }] = endpoint.requests;
    expect(text).toBe(toCanonicalJson(message));
    expect(headers).toMatchObject({
      "x-loopwright-signature": computeHmac(text),
      authorization: "Bearer bearer-token-1",
      "content-type": "application/json",
    });
    const { operationId, requestDigest, candidateDigest } = message;
    expect(journalled).toMatchObject([
      { type: "publication_requested", request: { operationId, requestDigest, candidateDigest } },
    ]);
  });

  it("derives its ids from the run, and counts dispatches", async () => {
    await using endpoint = await startEndpoint();
    using run = createPublishRun(endpoint.url);
    await requestPublication(run.publishInput);
    run.publishInput.journal.append({
      type: "publication_settled",
      publication: { state: "not_executed", reason: "" },
    });
    await requestPublication(run.publishInput);

    const [first, second] = endpoint.requests.map(({ message }) => message);
    const { storeId, runId, lockHash, operationId } = first;
    const deriveExpectedId = (label: string, value: object) =>
      hash("sha256", `${label}\0${toCanonicalJson(value)}`).slice(0, 40);
    const candidateDigest = { algorithm: "sha256", hex: run.publishInput.candidate.digest };
    expect(first).toMatchObject({
      lockHash: { algorithm: "sha256", hex: run.publishInput.identity.lockHash },
      operationId: `publish.${deriveExpectedId("loopwright.dev/controller/publication-op/v1", { runId, lockHash })}`,
      idempotencyKey: `pub.${deriveExpectedId("loopwright.dev/publication/v1", { storeId, runId, lockHash, candidateDigest, targetBranch: "main", operationId })}`,
      dispatchGeneration: 1,
    });
    expect(second).toMatchObject({
      operationId,
      idempotencyKey: first.idempotencyKey,
      dispatchGeneration: 2,
    });
    expect(second.dispatchId).not.toBe(first.dispatchId);
  });

  it.each([
    ["{title} [skip ci]", "Fixes #1", "F\u2060ixes #1 [skip ci]"],
    ["{title} #1", "It fixes", "It f\u2060ixes #1"],
  ])(
    "keeps the directives of the template %j, and adds none from %j",
    async (template, agentTitle, expected) => {
      await using endpoint = await startEndpoint();
      using run = createPublishRun(endpoint.url);
      run.publishInput.target.titleTemplate = template;
      await requestPublication({
        ...run.publishInput,
        titleSources: { agentTitle, issue: null, revision: null },
      });
      expect(endpoint.requests[0].message.title).toBe(expected);
    },
  );

  it("fills the title's placeholders, and keeps it to one line that GitHub accepts", async () => {
    await using endpoint = await startEndpoint();
    using run = createPublishRun(endpoint.url);
    const { target, identity, candidate } = run.publishInput;
    target.titleTemplate = "${repository} ${runId}\n${lockHash} ${candidateDigest} ${other} $& ".padEnd(
      300,
      "x",
    );
    await requestPublication(run.publishInput);

    const start = `acme/app run-1 ${identity.lockHash.slice(0, 12)} ${candidate.digest.slice(0, 12)} \${other} $& `;
    expect(endpoint.requests[0].message.title).toBe(`${start.padEnd(255, "x")}…`);
  });

  it.each([
    ["the body", { body: `key: ${TEST_SIGNING_SECRET}` }],
    ["a file", { changes: [createFileChange("a", `key=${TEST_SIGNING_SECRET}`)] }],
    [
      "a file, in hex",
      { changes: [createFileChange("a", Buffer.from(TEST_SIGNING_SECRET).toString("hex"))] },
    ],
    ["a file's name", { changes: [createFileChange(TEST_SIGNING_SECRET, "")] }],
  ])("is neither journalled nor sent with a credential in %s", async (_, leak) => {
    await using endpoint = await startEndpoint();
    using run = createPublishRun(endpoint.url);
    const { publishInput } = run;

    const leaking =
      "body" in leak
        ? { ...publishInput, ...leak }
        : { ...publishInput, content: { ...publishInput.content, ...leak } };
    await expect(requestPublication(leaking)).rejects.toMatchObject({
      diagnostic: { code: "SECRET_EXPOSED" },
    });
    expect(endpoint.requests).toEqual([]);
    expect(publishInput.journal.entries).toEqual([]);
  });
});

describe("the outcome", () => {
  it.each<[string, RequestResponder, object]>([
    [
      "a success with no URL",
      respondWithFields({ externalUrl: null }),
      { state: "confirmed", url: null, isUpdate: false, caveat: null },
    ],
    [
      "a signature with a prefix",
      (request, response) =>
        sendSignedReply(response, buildReceipt(request), {
          "x-loopwright-signature": `sha256=${computeHmac(buildReceipt(request))}`,
        }),
      { state: "confirmed", url: PULL_REQUEST_URL, isUpdate: false, caveat: null },
    ],
    [
      "a signed rejection",
      respondWithFields({ outcome: "not_executed", reason: `No: ${TEST_SIGNING_SECRET}` }),
      matchNotExecuted("No: [redacted]"),
    ],
    [
      "a signed failure",
      respondWithFields({ outcome: "failed", reason: "Broke." }),
      matchUnknownOutcome("Broke."),
    ],
    ["a pending receipt", respondWithFields({ outcome: "pending" }), matchUnknownOutcome('"pending"')],
    [
      "an unsigned 401",
      (_, response) => response.writeHead(401).end(),
      matchUnknownOutcome("signing secrets or the bearer tokens differ"),
    ],
    [
      "a receipt under status 500",
      (request, response) => sendSignedReply(response, buildReceipt(request), {}, 500),
      matchUnknownOutcome("HTTP 500"),
    ],
    [
      "a redirect",
      (_, response) => response.writeHead(307, { location: "/again" }).end(),
      matchUnknownOutcome("redirect"),
    ],
    [
      "a web page",
      (request, response) =>
        sendSignedReply(response, buildReceipt(request), { "content-type": "text/html" }),
      matchUnknownOutcome("application/json"),
    ],
    [
      "a forged rejection",
      (request, response) =>
        sendSignedReply(response, buildReceipt(request, { outcome: "not_executed" }), {
          "x-loopwright-signature": computeHmac("x"),
        }),
      matchUnknownOutcome("without a valid signature"),
    ],
    [
      "its own request, reflected",
      (request, response) => sendSignedReply(response, toCanonicalJson(request)),
      matchUnknownOutcome("malformed"),
    ],
    [
      "a signed body that is not JSON",
      (_, response) => sendSignedReply(response, "{"),
      matchUnknownOutcome("malformed"),
    ],
    [
      "an oversized receipt",
      (request, response) => sendSignedReply(response, buildReceipt(request).padEnd(65_537)),
      matchUnknownOutcome("more than 65536 bytes"),
    ],
    [
      "a receipt of the largest size",
      (request, response) => sendSignedReply(response, buildReceipt(request).padEnd(65_536)),
      { state: "confirmed", url: PULL_REQUEST_URL, isUpdate: false, caveat: null },
    ],
    [
      "a receipt with a script for a URL",
      respondWithFields({ externalUrl: "javascript:alert(1)" }),
      matchUnknownOutcome("/externalUrl"),
    ],
    ["another run's receipt", respondWithFields({ runId: "run-2" }), matchUnknownOutcome("runId differs")],
    [
      "another dispatch's receipt",
      respondWithFields({ dispatchGeneration: 2 }),
      matchUnknownOutcome("dispatchGeneration differs"),
    ],
    [
      "another change's receipt",
      respondWithFields({ candidateDigest: "0".repeat(64) }),
      matchUnknownOutcome("candidateDigest differs"),
    ],
    ["a dropped connection", (_, response) => response.destroy(), matchUnknownOutcome("gave no answer")],
  ])("of %s", async (_, respond, outcome) => {
    await using endpoint = await startEndpoint(respond);
    using run = createPublishRun(endpoint.url);
    expect(await requestPublication(run.publishInput)).toEqual(outcome);
    expect(endpoint.requests).toHaveLength(1);
  });

  it("is unknown if the response stalls midway", async () => {
    await using endpoint = await startEndpoint((_, response) => response.writeHead(200).write("{"));
    using run = createPublishRun(endpoint.url, { timeoutMs: 1000 });
    expect(await requestPublication(run.publishInput)).toEqual(
      matchUnknownOutcome("timed out after 1000 ms"),
    );
  });

  it("is not_executed if the connection is refused", async () => {
    const endpoint = await startEndpoint();
    await endpoint[Symbol.asyncDispose]();
    using run = createPublishRun(endpoint.url);
    expect(await requestPublication(run.publishInput)).toEqual(
      matchNotExecuted("could not be reached: connect ECONNREFUSED"),
    );
  });

  it("is not_executed if the TLS handshake fails", async () => {
    await using endpoint = await startEndpoint();
    using run = createPublishRun(endpoint.url.replace("http:", "https:"));
    expect(await requestPublication(run.publishInput)).toEqual(matchNotExecuted("could not be reached"));
  });
});
