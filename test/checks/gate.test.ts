import { spawn } from "node:child_process";
import { once } from "node:events";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { describe, expect, it } from "vitest";
import type { CheckContext } from "../../src/checks/context.ts";
import { DiagnosticError } from "../../src/core/diagnostic.ts";
import type { Check } from "../../src/core/plan.ts";
import {
  createTestCandidate,
  createFileChange,
  computeHmac,
  sendSignedReply,
  createPublishRun,
  TEST_SIGNING_SECRET,
} from "../publish/fixture.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { createCheckStep } from "../helpers/plan.ts";
import { checkGate } from "../../src/checks/gate/run.ts";

type Message = Record<string, unknown>;
type GateHandler = (request: Message, response: ServerResponse, attempt: number) => unknown;

const HOUR_MS = 3_600_000;
const ECHOED_KEYS =
  "storeId runId lockHash operationId dispatchId dispatchGeneration gateId checkId candidateDigest";

function buildVerdictBody(request: Message, fields: Message = {}) {
  const echoes = Object.fromEntries(ECHOED_KEYS.split(" ").map((key) => [key, request[key]]));
  const approval = { status: "approved", reason: null, expiresAtMs: String(Date.now() + HOUR_MS) };
  return JSON.stringify({ version: 1, kind: "gate_verdict", ...echoes, ...approval, ...fields });
}

function createVerdictHandler(fields: Message): GateHandler {
  return (request, response) => sendSignedReply(response, buildVerdictBody(request, fields));
}

async function startGate(handler = createVerdictHandler({})) {
  const requests: { headers: IncomingHttpHeaders; text: string; at: number }[] = [];
  const server = await startHttpServer(({ headers }, body, response) => {
    requests.push({ headers, text: body.toString(), at: Date.now() });
    return handler(JSON.parse(body.toString()), response, requests.length);
  });
  return { ...server, requests };
}

async function runGateCheck(
  url: string,
  settings: Partial<Check<"gate">["endpoint"]> = {},
  overrides: Partial<CheckContext> = {},
) {
  using run = createPublishRun(url);
  const { plan, identity, candidate, content, journal, vault, target } = run.publishInput;
  vault.bindCredential("gate-hmac", "gate", TEST_SIGNING_SECRET);
  vault.bindCredential("bearer", "gate", "bearer-token-1");
  const polling = { maxPollMs: 60_000, pollInitialMs: 10, pollMaxMs: 40, jitterMs: 0, sendCandidate: false };
  const endpoint = {
    ...target.endpoint,
    id: "ci",
    signingCredentialRef: "gate-hmac",
    ...polling,
    ...settings,
  };
  const gate: Check<"gate"> = { kind: "gate", gateId: "smoke", endpoint };
  const lines: string[] = [];
  const outcome = await checkGate(gate, {
    plan,
    identity,
    candidate,
    journal,
    vault,
    step: createCheckStep("ci-gate", gate),
    loadContent: async () => content,
    progress: { startSection: () => undefined, logLine: (text) => lines.push(text) },
    signal: new AbortController().signal,
    ...overrides,
  } as CheckContext);
  return { outcome, lines, entries: journal.entries };
}

function matchBlockedOutcome(reason: string, summaryPart: string) {
  return expect.objectContaining({
    status: "blocked",
    reason,
    summary: expect.stringContaining(summaryPart),
  });
}

describe("the example gate", () => {
  async function startExampleGate(secret: string) {
    const env = { LOOPWRIGHT_GATE_SIGNING_SECRET: secret, PORT: "0" };
    const child = spawn(process.execPath, ["examples/managed/gate/gate.mjs"], { env });
    const [firstOutput] = await once(child.stdout, "data");
    return { url: /http:\S+/.exec(String(firstOutput))![0], [Symbol.dispose]: () => child.kill() };
  }

  it("approves a clean change, and denies a marked one with a reason that a repair can act on", async () => {
    using gate = await startExampleGate(TEST_SIGNING_SECRET);
    const changes = [
      { path: "old", deleted: true as const },
      createFileChange("src/a.js", "// DO NOT MERGE"),
    ];

    const clean = await runGateCheck(gate.url, { sendCandidate: true });
    const marked = await runGateCheck(
      gate.url,
      { sendCandidate: true },
      { loadContent: async () => ({ tree: "b", changes }) },
    );

    expect(clean.outcome).toMatchObject({ status: "passed", reason: null });
    expect(marked.outcome).toEqual({
      status: "failed",
      reason: "gate_denied",
      summary: 'The gate "smoke" denied the change: Remove "DO NOT MERGE" from src/a.js.',
      signed: { status: "denied", expiresAtMs: expect.any(Number) },
    });
  });

  it("blocks the check when the secrets differ", async () => {
    using gate = await startExampleGate("another-secret");
    expect((await runGateCheck(gate.url)).outcome).toEqual(
      matchBlockedOutcome("evidence_unavailable", "signing secrets"),
    );
  });
});

describe("a gate request", () => {
  it("is signed, journalled, and names the Candidate without its files", async () => {
    await using gate = await startGate();
    const { entries } = await runGateCheck(gate.url, { authCredentialRef: "bearer" });

    const [{ headers, text }] = gate.requests;
    const request = JSON.parse(text);
    expect(headers).toMatchObject({
      "x-loopwright-signature": computeHmac(text),
      authorization: "Bearer bearer-token-1",
    });
    expect(Object.keys(request)).toEqual(
      [...ECHOED_KEYS.split(" "), "version", "kind", "subject", "requestDigest"].sort(),
    );
    expect(request.subject).toEqual({
      lockHash: request.lockHash,
      contractHash: { algorithm: "sha256", hex: "c".repeat(64) },
      repository: "acme/app",
      baseRevision: "main",
      sourceRevision: "v1",
      candidateDigest: { algorithm: "sha256", hex: request.candidateDigest },
      targetMatrixDigest: null,
    });
    const { operationId, requestDigest } = request;
    expect(entries).toMatchObject([
      { type: "gate_requested", stepId: "ci-gate", request: { operationId, requestDigest } },
    ]);
  });

  it("is not sent with a credential in the Candidate", async () => {
    await using gate = await startGate();
    const loadContent = async () => ({ tree: "b", changes: [createFileChange("a", TEST_SIGNING_SECRET)] });
    await expect(runGateCheck(gate.url, { sendCandidate: true }, { loadContent })).rejects.toThrow(
      "A credential was found in a",
    );
    expect(gate.requests).toEqual([]);
  });
});

describe("polling", () => {
  it("sends the same bytes through pending, dropped and stalled responses, and backs off up to pollMaxMs", async () => {
    const pending = createVerdictHandler({ status: "pending" });
    const handlers: GateHandler[] = [
      pending,
      (_, response) => response.destroy(),
      () => undefined,
      pending,
      createVerdictHandler({}),
    ];
    await using gate = await startGate((request, response, attempt) =>
      handlers[attempt - 1](request, response, attempt),
    );

    const { outcome, lines } = await runGateCheck(gate.url, {
      timeoutMs: 1000,
      pollInitialMs: 50,
      pollMaxMs: 200,
    });

    expect(outcome.status).toBe("passed");
    expect(new Set(gate.requests.map(({ text }) => text)).size).toBe(1);
    expect(lines.map((line) => /\d+ ms/.exec(line)?.[0])).toEqual(["50 ms", "100 ms", "200 ms", "200 ms"]);
    expect(gate.requests[4].at - gate.requests[3].at).toBeGreaterThanOrEqual(195);
  });

  it("adds jitter within its bound", async () => {
    await using gate = await startGate((request, response, attempt) =>
      sendSignedReply(response, buildVerdictBody(request, attempt < 9 ? { status: "pending" } : {})),
    );
    const { lines } = await runGateCheck(gate.url, { pollMaxMs: 10, jitterMs: 20 });
    const delaysMs = lines.map((line) => Number(/(\d+) ms/.exec(line)![1]));
    expect(delaysMs.filter((delayMs) => delayMs < 10 || delayMs > 30)).toEqual([]);
    expect(new Set(delaysMs).size).toBeGreaterThan(1);
  });

  it.each<[string, GateHandler, string, string]>([
    ["stays pending", createVerdictHandler({ status: "pending" }), "gate_timeout", "still pending"],
    ["never responds", () => undefined, "gate_unknown", "has not responded"],
    ["drops every connection", (_, response) => response.destroy(), "gate_unknown", "may or may not"],
  ])("ends at maxPollMs if the gate %s", async (_, handler, reason, summaryPart) => {
    await using gate = await startGate(handler);
    expect((await runGateCheck(gate.url, { maxPollMs: 1000 })).outcome).toEqual(
      matchBlockedOutcome(reason, summaryPart),
    );
  });

  it("aborts with the run, and reports gate_unknown only for a request without a response", async () => {
    const reason = new DiagnosticError("CANCELLED", "Cancelled.");
    const longTimeouts = {
      timeoutMs: 600_000,
      maxPollMs: 600_000,
      pollInitialMs: 600_000,
      pollMaxMs: 600_000,
    };
    const abortInBackoff = new AbortController();
    const abortInRequest = new AbortController();
    await using pending = await startGate(createVerdictHandler({ status: "pending" }));
    await using silent = await startGate(() => abortInRequest.abort(reason));

    const progress = {
      startSection: () => undefined,
      logLine: () => void setImmediate(() => abortInBackoff.abort(reason)),
    };
    await expect(
      runGateCheck(pending.url, longTimeouts, { signal: abortInBackoff.signal, progress }),
    ).rejects.toBe(reason);
    const { outcome } = await runGateCheck(silent.url, longTimeouts, { signal: abortInRequest.signal });
    expect(outcome).toEqual(matchBlockedOutcome("gate_unknown", "may or may not"));
  });
});

describe("an invalid verdict", () => {
  it.each<[string, GateHandler, string]>([
    [
      "unsigned",
      (request, response) =>
        sendSignedReply(response, buildVerdictBody(request), { "x-loopwright-signature": "" }),
      "signature",
    ],
    [
      "signed with another secret",
      (request, response) => {
        const verdict = buildVerdictBody(request);
        sendSignedReply(response, verdict, {
          "x-loopwright-signature": computeHmac(verdict, "wrong-secret"),
        });
      },
      "signature",
    ],
    [
      "the request, reflected",
      (request, response) => sendSignedReply(response, JSON.stringify(request)),
      "malformed",
    ],
    ["of another kind", createVerdictHandler({ kind: "publication_receipt" }), "/kind"],
    ["with an extra key", createVerdictHandler({ note: "x" }), 'unknown key "note"'],
    ["missing an echo", createVerdictHandler({ candidateDigest: undefined }), "candidateDigest"],
    ["for another gate", createVerdictHandler({ gateId: "lint" }), "gateId differs"],
    [
      "oversized",
      (request, response) => sendSignedReply(response, buildVerdictBody(request).padEnd(16_385)),
      "16384 bytes",
    ],
    [
      "under status 503",
      (request, response) => sendSignedReply(response, buildVerdictBody(request), {}, 503),
      "HTTP 503",
    ],
    ["past its expiry", createVerdictHandler({ expiresAtMs: String(Date.now() - 1) }), "next 24 hours"],
    [
      "valid for too long",
      createVerdictHandler({ expiresAtMs: String(Date.now() + 25 * HOUR_MS) }),
      "next 24 hours",
    ],
    [
      "with a number for its expiry",
      createVerdictHandler({ expiresAtMs: Date.now() + HOUR_MS }),
      "/expiresAtMs",
    ],
    ["expired", createVerdictHandler({ status: "expired" }), "expire"],
    ["pending with a reason", createVerdictHandler({ status: "pending", reason: "soon" }), "must send null"],
  ])("blocks the check if it is %s", async (_, handler, summaryPart) => {
    await using gate = await startGate(handler);
    expect((await runGateCheck(gate.url)).outcome).toEqual(
      matchBlockedOutcome("evidence_unavailable", summaryPart),
    );
    expect(gate.requests).toHaveLength(1);
  });

  it.each<[string, Partial<CheckContext>]>([
    ["Candidate", { candidate: createTestCandidate("a".repeat(40), "d".repeat(40)) }],
    ["run", { identity: { storeId: "store.1", runId: "run-2", lockHash: "e".repeat(64) } }],
    ["check", { step: createCheckStep("other-gate", { kind: "scope" }) }],
  ])("blocks the check if it is a valid approval that was replayed for another %s", async (_, overrides) => {
    let recorded: string | undefined;
    await using gate = await startGate((request, response) =>
      sendSignedReply(response, (recorded ??= buildVerdictBody(request))),
    );

    expect((await runGateCheck(gate.url)).outcome.status).toBe("passed");
    expect((await runGateCheck(gate.url, {}, overrides)).outcome).toEqual(
      matchBlockedOutcome("evidence_unavailable", "another request"),
    );
  });
});
