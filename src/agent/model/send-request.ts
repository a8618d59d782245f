import type { AssistantMessage, TranscriptContext } from "@earendil-works/pi-ai";
import { computeCallCost, isUsageReported, NO_TOKENS, computeWorstCaseCost } from "../../budget/cost.ts";
import type { BudgetReservation } from "../../budget/tracker.ts";
import type { Model, Role } from "../../core/role.ts";
import { pluralize } from "../../util/text.ts";
import type { CallCost } from "../../journal/entry.ts";
import { getRootCauseMessage } from "../../net/root-cause.ts";
import { createTrackedFetch } from "../../net/tracked-fetch.ts";
import { logStepProgress, type AgentStepContext } from "../step-context.ts";
import { getMaxOutputTokens, type ContextWindow } from "../context/window.ts";
import { wasRejectedUnprocessed } from "./failure.ts";
import { ParsedRequest, type MeasuredReply } from "./input-bound.ts";
import { getMinReasoningLevel, PI_OPTIONS, toPiModel, getReasoningLevel, WIRE_CLIENTS } from "./pi.ts";
import type { ProviderError } from "./provider-error.ts";
import { hasFailed } from "./reply.ts";
import { assertOutputLimit, buildRequestHeaders } from "./request.ts";
import { StreamMonitor } from "./stream-monitor.ts";

/** Hidden reasoning takes time in proportion to the output cap. The HTTP client times out at 300 seconds. */
const IDLE_TIMEOUT_MS = { min: 60_000, perOutputToken: 20, max: 290_000 };

export interface ModelRequest {
  context: TranscriptContext;
  purpose: "turn" | "compaction";
  /** The worst cases of later calls that must still fit the budget after this one. */
  reserve: readonly CallCost[];
}

interface ModelCallOptions extends ModelRequest {
  stepContext: AgentStepContext;
  role: Role;
  window: ContextWindow;
  /** At most the role's output cap. */
  outputCap: number;
  isRetry: boolean;
}

export interface ModelCallResult {
  /** With credentials redacted. */
  reply: AssistantMessage;
  requestBytes: number;
  response: Response | undefined;
  providerError: ProviderError | null;
}

interface SentModelRequest {
  reservation: BudgetReservation;
  request: ParsedRequest;
  requestBytes: number;
  monitor: StreamMonitor;
  response?: Response;
  /** Set if there is no `response`. */
  networkError?: unknown;
  /** True if no connection was established, so that no model can have run. */
  isUnsent?: boolean;
}

/**
 * Reserves budget for one HTTP request, sends it and records its cost. Throws a DiagnosticError if it is not
 * admitted.
 */
export async function sendModelRequest(options: ModelCallOptions): Promise<ModelCallResult> {
  const { stepContext, context, purpose, outputCap } = options;
  const role = { ...options.role, context: { ...options.role.context, maxOutputTokens: outputCap } };
  const { streamSimple } = await WIRE_CLIENTS[role.model.api]();
  const sentRequests: Promise<SentModelRequest>[] = [];
  let betas: string[] = [];
  const reply: MeasuredReply = await streamSimple(toPiModel(role), context, {
    ...PI_OPTIONS,
    maxTokens: outputCap,
    reasoning: purpose === "turn" ? getReasoningLevel(role) : getMinReasoningLevel(role),
    onPayload: (payload) => void (betas = (payload as { betas?: string[] }).betas ?? []),
    fetch: async (url, init) => {
      if (sentRequests.length > 0) throw new Error("Pi retried a request although maxRetries is 0.");
      const pending = sendHttpRequest(options, url, init?.body as string, betas);
      sentRequests.push(pending);
      const { response } = await pending;
      if (!response) throw new Error("The request received no response.");
      return response;
    },
  }).result();

  // Pi reports any error from `fetch` as a connection error. Awaiting the promise rethrows the original.
  const sent = await sentRequests[0];
  if (!sent) throw new Error(`Pi could not make a request: ${reply.errorMessage ?? ""}`);
  using monitor = sent.monitor;
  const { requestBytes, response } = sent;
  const networkError: unknown = monitor.signal.reason ?? sent.networkError;
  if (monitor.error && response?.ok && (hasFailed(reply) || !monitor.hasOutput)) {
    reply.stopReason = "error";
    reply.errorMessage = monitor.error.description;
  } else if (networkError !== undefined) {
    reply.errorMessage = getRootCauseMessage(networkError);
  }
  if (hasUsage(reply)) reply.requestFingerprint = sent.request.createFingerprint();
  recordCallCost(options, sent, reply);
  return { reply: stepContext.vault.redactData(reply), requestBytes, response, providerError: monitor.error };
}

/** The usage of a failed stream may omit tokens that the model generated. */
export function hasUsage(reply: AssistantMessage): boolean {
  return !hasFailed(reply) && isUsageReported(reply.usage);
}

async function sendHttpRequest(
  { stepContext, role, window, context, outputCap, isRetry, reserve }: ModelCallOptions,
  url: string | URL | Request,
  body: string,
  betas: string[],
): Promise<SentModelRequest> {
  const { step, options, budgetTracker, vault, signal, stopSchedulingSignal } = stepContext;
  const { model } = role;
  const requestBytes = Buffer.byteLength(body);
  window.assertFits(requestBytes);
  assertOutputLimit(body, outputCap, model);
  vault.assertNoSecrets(body, "a request to the model");
  const headers = buildRequestHeaders(stepContext, model, betas);
  const request = new ParsedRequest([model.provider, model.baseUrl, ...betas], body);
  const inputBound = request.computeInputBound(context.messages, getMaxOutputTokens(role));
  const reservation = await budgetTracker.reserveCall(
    { stepId: step.id, worstCase: computeWorstCaseCost(inputBound, outputCap, model.price), isRetry },
    AbortSignal.any([signal, stopSchedulingSignal]),
    options.tokenLimit,
    reserve,
  );

  const { min, perOutputToken, max } = IDLE_TIMEOUT_MS;
  const monitor = new StreamMonitor(Math.min(min + getMaxOutputTokens(role) * perOutputToken, max));
  const init = {
    method: "POST",
    headers: [...headers],
    body,
    signal: AbortSignal.any([signal, monitor.signal]),
  };
  const sent = { reservation, request, requestBytes, monitor };
  const tracked = createTrackedFetch();
  try {
    return { ...sent, response: monitor.watchResponse(await tracked.fetch(url, init)) };
  } catch (networkError) {
    return { ...sent, networkError, isUnsent: !tracked.isRequestSent() };
  }
}

function recordCallCost(
  { stepContext, role: { model }, purpose }: ModelCallOptions,
  { reservation, response, monitor, isUnsent }: SentModelRequest,
  reply: AssistantMessage,
): void {
  const isRejected = response ? wasRejected(response, monitor, model) : isUnsent;
  const counts = hasUsage(reply) ? reply.usage : isRejected ? NO_TOKENS : null;
  const cost = counts && computeCallCost(counts, model.price);
  reservation.recordCost(cost);

  const usageText = cost ? pluralize(cost.tokens, "token") : "no usage reported";
  const name = `model call ${reservation.callNumber}${purpose === "compaction" ? " (compaction)" : ""}`;
  logStepProgress(stepContext, `${name}, ${hasFailed(reply) ? "failed" : usageText}`);
}

/** Returns true if the provider refused the request without running the model. */
function wasRejected(response: Response, { error, hasOutput }: StreamMonitor, model: Model): boolean {
  if (hasOutput) return false;
  // A gateway's 502 or 504 does not tell what the upstream server did.
  if (error?.isOverloaded && (response.ok || response.status === 503)) return true;
  return wasRejectedUnprocessed(error?.status ?? response.status, model);
}
