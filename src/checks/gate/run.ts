import { computeExponentialBackoffMs, sleepUnlessAborted } from "../../util/backoff.ts";
import { deriveId, computeSha256 } from "../../util/hash.ts";
import { KIB } from "../../core/limits.ts";
import { GATE_UNKNOWN_REASON, type CheckOutcome } from "../../core/outcome.ts";
import type { Check } from "../../core/plan.ts";
import { sendSignedRequest, type SignedResponse } from "../../publish/client/signed-request.ts";
import { createRequestIds, toDigestObject, serializeRequest } from "../../publish/protocol/request.ts";
import type { GateVerdict } from "../../publish/protocol/messages.ts";
import {
  createBlockedOutcome,
  createFailedOutcome,
  createPassedOutcome,
  type CheckContext,
} from "../context.ts";

const MAX_VERDICT_BYTES = 16 * KIB;
const MAX_APPROVAL_MS = 24 * 3_600_000;

/**
 * Polls the gate for a signed verdict on the Candidate, until it decides or `endpoint.maxPollMs` has elapsed.
 */
export async function checkGate(check: Check<"gate">, context: CheckContext): Promise<CheckOutcome> {
  const { gateId, endpoint } = check;
  const { plan, step, identity, candidate, journal, vault, signal } = context;
  signal.throwIfAborted();
  const subjectIds = { gateId, checkId: step.checkId, candidateDigest: candidate.digest };
  const operationId = deriveId("verify", "loopwright.dev/controller/gate-op/v1", {
    ...identity,
    ...subjectIds,
  });
  const requestIds = { ...createRequestIds(identity, operationId, journal), ...subjectIds };
  const files = endpoint.sendCandidate && {
    baseCommit: candidate.baseCommit,
    candidate: await context.loadContent(),
  };
  const request = { ...requestIds, kind: "gate_request", subject: buildGateSubject(context), ...files };
  const { body, requestDigest } = serializeRequest(request, vault);
  journal.append({
    type: "gate_requested",
    stepId: step.id,
    tree: candidate.tree,
    request: { ...requestIds, requestDigest },
  });

  const expected = { name: "GateVerdict" as const, maxBytes: MAX_VERDICT_BYTES, echoes: requestIds };
  const pollTimeout = AbortSignal.timeout(endpoint.maxPollMs);
  const pollSignal = AbortSignal.any([signal, pollTimeout]);
  const limitName = plan.limitNames.gatePollTimeMs ?? "polling timeout";
  let timeoutCause = `The endpoint has not responded. See its log, or raise its ${limitName}.`;
  const responseStates = new Set<SignedResponse<unknown>["state"]>();
  for (let attempt = 1; !pollSignal.aborted; attempt++) {
    const response = await sendSignedRequest({
      endpoint,
      consumer: "gate",
      vault,
      body,
      expected,
      signal: pollSignal,
    });
    responseStates.add(response.state);
    if (response.state === "invalid") return createBlockedOutcome("evidence_unavailable", response.problem);
    if (response.state === "verified") {
      const verdict = evaluateGateVerdict(vault.redactData(response.message), Date.now());
      if (verdict) return verdict;
    }
    if (pollSignal.aborted as boolean) break;
    timeoutCause =
      response.state === "verified"
        ? `The verdict is still pending. Raise the endpoint's ${limitName}.`
        : response.problem;
    const delayMs = computeBackoffMs(endpoint, operationId, attempt);
    const statusText = response.state === "verified" ? "is still deciding" : "did not respond";
    context.progress.logLine(`The gate "${gateId}" ${statusText}. Asking again in ${delayMs} ms.`);
    await sleepUnlessAborted(delayMs, pollSignal).catch(() => undefined);
  }
  if (responseStates.has("unanswered") && !responseStates.has("verified"))
    return createBlockedOutcome(
      GATE_UNKNOWN_REASON,
      `The gate "${gateId}" may or may not have received the request. ${timeoutCause}`,
    );
  signal.throwIfAborted();
  return createBlockedOutcome(
    "gate_timeout",
    `The gate "${gateId}" gave no verdict in ${endpoint.maxPollMs} ms. ${timeoutCause}`,
  );
}

function buildGateSubject({ plan, identity, candidate }: CheckContext): object {
  const { repository, baseRevision, sourceRevision } = plan.target;
  return {
    lockHash: toDigestObject(identity.lockHash),
    contractHash: toDigestObject(plan.contractHash),
    repository,
    baseRevision,
    sourceRevision,
    candidateDigest: toDigestObject(candidate.digest),
    targetMatrixDigest: null,
  };
}

/** Returns null if `message.status` is `pending`. */
export function evaluateGateVerdict(message: GateVerdict, now: number): CheckOutcome | null {
  const { status, expiresAtMs } = message;
  const verdict = toCheckOutcome(message, now);
  return verdict && status !== "pending"
    ? { ...verdict, signed: { status, expiresAtMs: Number(expiresAtMs) } }
    : verdict;
}

function toCheckOutcome(
  { gateId, status, reason, expiresAtMs }: GateVerdict,
  now: number,
): CheckOutcome | null {
  const gate = `The gate "${gateId}"`;
  const reasonSuffix = reason ? `: ${reason.replace(/\s+/g, " ")}` : ".";
  const createUnusableOutcome = (text: string): CheckOutcome =>
    createBlockedOutcome("evidence_unavailable", `${gate} ${text}`);
  switch (status) {
    case "pending":
      return reason === null
        ? null
        : createUnusableOutcome("gave a reason with a pending verdict. It must send null.");
    case "denied":
      return createFailedOutcome("gate_denied", `${gate} denied the change${reasonSuffix}`);
    case "expired":
      return createUnusableOutcome("let the request expire before it decided. See its log, and run again.");
    case "approved": {
      const remainingMs = Number(expiresAtMs) - now;
      return remainingMs > 0 && remainingMs <= MAX_APPROVAL_MS
        ? createPassedOutcome(`${gate} approved the change${reasonSuffix}`)
        : createUnusableOutcome(
            "approved, but its expiresAtMs is not within the next 24 hours. Check its clock.",
          );
    }
  }
}

/**
 * Derives the jitter from `operationId`, so that runs poll at different times and each run is reproducible.
 */
function computeBackoffMs(
  { pollInitialMs, pollMaxMs, jitterMs }: Check<"gate">["endpoint"],
  operationId: string,
  attempt: number,
): number {
  const jitter = parseInt(computeSha256(`${operationId}:${attempt}`).slice(0, 8), 16) % (jitterMs + 1);
  return computeExponentialBackoffMs({ initialMs: pollInitialMs, maxMs: pollMaxMs }, attempt - 1) + jitter;
}
