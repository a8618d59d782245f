import { DiagnosticError } from "../../core/diagnostic.ts";
import type { Gate, SignedEndpoint } from "../../core/plan.ts";
import { retryOnResult } from "../../util/backoff.ts";
import { probeConnection, probeStatus } from "../../net/probe.ts";
import type { PublisherClientOptions } from "./publish.ts";
import type { SignedResponse } from "./signed-request.ts";
import { sendPreflightLookup } from "./lookup-client.ts";
import type { Receipt } from "../protocol/messages.ts";
import { rejectPublication } from "../github/errors.ts";

/** Long enough for a restart of the service. */
const RETRY_DELAYS_MS = [250, 750, 2000, 3000];
/** The timeout of one attempt. No attempt starts later than this after the first. */
const TIMEOUT_MS = 8000;
const LIVENESS_TIMEOUT_MS = 3000;

/** `isSuspect` is true if the response is also typical of a URL that is not a publication endpoint. */
export type EndpointPreflightResult =
  { state: "accepted" } | { state: "inconclusive"; reason: string; isSuspect: boolean };

/**
 * Checks that `endpoint` is up, shares the signing secret and bearer token, and allows the run's destination. Throws
 * PUBLICATION_REFUSED only if a publication request would fail too: an endpoint need not implement lookups.
 * @param pullNumber The pull request that the run revises, if any.
 */
export async function runEndpointPreflight(
  client: PublisherClientOptions,
  endpoint: SignedEndpoint,
  pullNumber?: number,
): Promise<EndpointPreflightResult> {
  const { signal } = client;
  const timeoutMs = Math.min(endpoint.timeoutMs, TIMEOUT_MS);
  const target = { ...client.target, endpoint: { ...endpoint, timeoutMs } };
  const response = await retryDuringOutage(
    () => sendPreflightLookup({ ...client, target }, pullNumber),
    isOutage,
    signal,
  );
  switch (response.state) {
    case "verified": {
      const { preflight, outcome, reason } = response.message;
      if (preflight && outcome === "not_executed")
        rejectPublication(
          `The endpoint "${endpoint.id}" would refuse this run's pull request. ${reason ?? ""}`,
        );
      if (preflight && reason === null) return { state: "accepted" };
      return {
        state: "inconclusive",
        reason: `The endpoint responded: ${reason ?? outcome}`,
        isSuspect: false,
      };
    }
    case "unsent":
      return rejectPublication(response.problem);
    case "unanswered": {
      // A running endpoint may be busy, or may drop a message kind that it does not implement.
      const status = await probeStatus(endpoint.url, createTimeoutSignal(LIVENESS_TIMEOUT_MS, signal));
      signal?.throwIfAborted();
      if (status !== null && !isGatewayError(status))
        return { state: "inconclusive", reason: response.problem, isSuspect: false };
      return rejectPublication(
        client.vault.redactText(
          `The endpoint "${endpoint.id}" (${endpoint.url}) accepts connections but does not respond. Check its log, and restart the endpoint.`,
        ),
      );
    }
    case "invalid": {
      const { status, isAuthenticationFailure, problem } = response;
      if (isAuthenticationFailure || isGatewayError(status) || (status >= 300 && status < 400))
        rejectPublication(problem);
      return { state: "inconclusive", reason: problem, isSuspect: status === 404 || status === 405 };
    }
  }
}

/** Checks that the gate accepts connections. Sends nothing, since any `gate_request` can have side effects. */
export async function checkGateConnection({ gateId, endpoint }: Gate, signal?: AbortSignal): Promise<void> {
  const cause = await retryDuringOutage(
    () => probeConnection(endpoint.url, createTimeoutSignal(TIMEOUT_MS, signal)),
    (result) => result !== null,
    signal,
  );
  if (cause === null) return;
  throw new DiagnosticError(
    "EVIDENCE_UNAVAILABLE",
    `The endpoint "${endpoint.id}" (${endpoint.url}) of gate "${gateId}" could not be reached: ${cause}. Check its URL, and that it is running.`,
  );
}

/** Calls `send` until `isRetryable` is false for its result or the retries are exhausted. Returns the last result. */
export function retryDuringOutage<T>(
  send: () => Promise<T>,
  isRetryable: (result: T) => boolean,
  signal?: AbortSignal,
): Promise<T> {
  const sendUnlessAborted = async (): Promise<T> => {
    const result = await send();
    signal?.throwIfAborted();
    return result;
  };
  const deadline = Date.now() + TIMEOUT_MS;
  return retryOnResult(sendUnlessAborted, isRetryable, { delaysMs: RETRY_DELAYS_MS, deadline, signal });
}

function isOutage(response: SignedResponse<Receipt>): boolean {
  return response.state === "invalid" ? isGatewayError(response.status) : response.state !== "verified";
}

/** Returns true for the statuses of a proxy whose upstream is down. 520 to 530 are Cloudflare's. */
function isGatewayError(status: number): boolean {
  return (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
}

function createTimeoutSignal(timeoutMs: number, signal?: AbortSignal): AbortSignal {
  return AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);
}
