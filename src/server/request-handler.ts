import type { IncomingMessage } from "node:http";
import { DiagnosticError } from "../core/diagnostic.ts";
import { parseJsonOrNull } from "../net/body.ts";
import { validateMessage } from "../publish/protocol/validate-message.ts";
import type { Receipt } from "../publish/protocol/messages.ts";
import { handlePublisherMessage } from "../publish/github/publisher.ts";
import { createReceipt } from "../publish/protocol/receipt.ts";
import type { ConnectionState } from "./connection-limiter.ts";
import {
  hasTooManyValues,
  summarizeRequest,
  peekRequestSummary,
  type RequestSummary,
} from "./request-summary.ts";
import {
  getSignatureHeader,
  readAndAuthenticate,
  type PlainTextResponse,
  type AuthenticatedClient,
} from "./authenticate.ts";
import { RequestQueue } from "./queue.ts";
import { createServerVault, type ServerSettings } from "./config/settings.ts";
import { SpooledBody, type Spool } from "./spool.ts";

type HandlerResult = { summary: RequestSummary; receipt: Receipt } | PlainTextResponse;

export type EndpointResponse =
  | (PlainTextResponse & { client?: AuthenticatedClient })
  | {
      summary: RequestSummary;
      receipt: Receipt;
      client: AuthenticatedClient;
      isCopy: boolean;
      stack?: string;
    };

/** The state of an authenticated request, which its duplicates share. */
interface PendingRequest {
  client: AuthenticatedClient;
  signature: string;
  summary: RequestSummary | null;
  isRejected: boolean;
  abortController: AbortController;
  /** The redacted stack trace of an internal error of the publisher. */
  stack?: string;
}

const BUSY_REASON = "The endpoint is busy. Try again, or raise its limits.concurrency or limits.activeMiB.";
const SHUTDOWN_REASON = "The endpoint is shutting down. Try again.";
const TOO_MANY_VALUES_REASON = "The request has more values than any change of 5,000 files. Split the task.";
const MAX_CACHED_RUNS = 4096;

/** Deduplicates requests by fingerprint, and rejects them when the queue or spool is full. */
export class RequestHandler {
  readonly #settings: ServerSettings;
  readonly #queue: RequestQueue;
  readonly #spool: Spool;
  readonly #uploads = new Set<{ signature: string; finished: Promise<unknown> }>();
  /** By fingerprint. */
  readonly #pendingRequests = new Map<string, { pending: PendingRequest; result: Promise<HandlerResult> }>();
  /** The latest runs that have, or may have, a pull request. Used only to avoid a false `not_executed`. */
  readonly #resultsByRun = new Map<string, { fingerprint: string; result: HandlerResult }>();

  constructor(settings: ServerSettings) {
    this.#settings = settings;
    this.#queue = new RequestQueue(settings.limits);
    this.#spool = { limits: settings.limits, usedBytes: 0, evictableBodies: new Set() };
  }

  get isClosed(): boolean {
    return this.#queue.isClosed;
  }

  /** Rejects all queued and future requests. */
  close(): void {
    this.#queue.close();
  }

  /** Aborts the calls to GitHub that are in progress. Their requests still get receipts. */
  abortActiveRequests(): void {
    for (const { pending } of this.#pendingRequests.values())
      pending.abortController.abort(new DiagnosticError("CANCELLED", SHUTDOWN_REASON));
  }

  async handleRequest(
    request: IncomingMessage,
    onStateChange: (state: ConnectionState) => void,
  ): Promise<EndpointResponse> {
    using body = new SpooledBody(this.#spool);
    const signature = getSignatureHeader(request);
    const { promise: finished, resolve } = Promise.withResolvers<null>();
    const upload = { signature, finished };
    this.#uploads.add(upload);
    let client;
    try {
      client = await readAndAuthenticate(request, this.#settings.keys, body, onStateChange);
    } finally {
      this.#uploads.delete(upload);
      resolve(null);
    }
    if ("status" in client) return client;

    const original = this.#pendingRequests.get(client.fingerprint);
    if (original) {
      body[Symbol.dispose]();
      return { ...(await original.result), client, isCopy: true };
    }
    const pending: PendingRequest = {
      client,
      signature,
      summary: peekRequestSummary(body),
      isRejected: false,
      abortController: new AbortController(),
    };
    const result = this.#executeOrReject(pending, body).finally(() =>
      this.#pendingRequests.delete(pending.client.fingerprint),
    );
    this.#pendingRequests.set(client.fingerprint, { pending, result });
    return { ...(await result), client, isCopy: false, stack: pending.stack };
  }

  async #executeOrReject(pending: PendingRequest, body: SpooledBody): Promise<HandlerResult> {
    const result = body.discardReason ?? (await this.#executeRequest(pending, body));
    if (typeof result !== "string") return result;
    pending.isRejected = true;
    body[Symbol.dispose]();
    // A duplicate that is still uploading shares this rejection. If it were executed later, the rejection would be
    // false.
    const duplicates = [...this.#uploads].filter(({ signature }) => signature === pending.signature);
    await Promise.all(duplicates.map(({ finished }) => finished));
    return this.#findCachedResult(pending) ?? this.#createRejection(pending, result);
  }

  /** Returns the result, or the reason for rejecting the request. */
  async #executeRequest(pending: PendingRequest, body: SpooledBody): Promise<HandlerResult | string> {
    using slot = await this.#queue.acquireSlot(body.size);
    if (!slot) return this.isClosed ? SHUTDOWN_REASON : BUSY_REASON;
    const parsed = await body
      .consumeBytes()
      .then((bytes) =>
        hasTooManyValues(bytes) ? null : validateMessage("Envelope", parseJsonOrNull(bytes)),
      );
    if (!parsed) return TOO_MANY_VALUES_REASON;
    if ("problem" in parsed)
      return { status: 400, text: `The body is not a publication request: ${parsed.problem}.` };
    const summary = (pending.summary = summarizeRequest(parsed.message));

    const { github, limits } = this.#settings;
    const { key, fingerprint } = pending.client;
    const timeoutMessage = `The endpoint timed out after ${limits.workSeconds} s. Try again, or raise its limits.workSeconds.`;
    const timer = setTimeout(
      () => pending.abortController.abort(new DiagnosticError("DEADLINE", timeoutMessage)),
      limits.workSeconds * 1000,
    );
    const publisher = {
      ...github,
      signal: pending.abortController.signal,
      policy: key.policy,
      vault: createServerVault(github, [key]),
      logStack: (stack: string): void => {
        pending.stack = stack;
      },
    };
    const receipt = await handlePublisherMessage(parsed.message, publisher).finally(() =>
      clearTimeout(timer),
    );

    // A duplicate that cannot query GitHub at the moment is refused, although the original may have succeeded.
    if (receipt.outcome === "not_executed") return this.#findCachedResult(pending) ?? { summary, receipt };
    const runKey = getRunKey(summary);
    if (runKey) this.#resultsByRun.set(runKey, { fingerprint, result: { summary, receipt } });
    const [oldest = ""] = this.#resultsByRun.keys();
    if (this.#resultsByRun.size > MAX_CACHED_RUNS) this.#resultsByRun.delete(oldest);
    return { summary, receipt };
  }

  /** Returns the result of an earlier duplicate of the request, unless that was `not_executed`. */
  #findCachedResult({ summary, client }: PendingRequest): HandlerResult | null {
    const earlier = summary && this.#resultsByRun.get(getRunKey(summary) ?? "");
    return earlier?.fingerprint === client.fingerprint ? earlier.result : null;
  }

  /** The outcome is `not_executed` only if this replica has no other pending or cached request of the same run. */
  #createRejection({ summary }: PendingRequest, reason: string): HandlerResult {
    if (!summary)
      return { status: 503, text: `${reason} Only a request in canonical JSON gets a receipt for this.` };
    const runKey = getRunKey(summary);
    const isInProgress = this.#pendingRequests
      .values()
      .some(({ pending }) => !pending.isRejected && pending.summary && getRunKey(pending.summary) === runKey);
    const isCertain = runKey !== null && !isInProgress && !this.#resultsByRun.has(runKey);
    return {
      summary,
      receipt: createReceipt(summary.envelope, { outcome: isCertain ? "not_executed" : "pending", reason }),
    };
  }
}

/** Identifies the run that a request would publish. Returns null for a lookup, whose rejection implies no outcome. */
function getRunKey({ envelope, repository }: RequestSummary): string | null {
  return envelope.kind === "publication_request"
    ? JSON.stringify([repository?.toLowerCase(), envelope.runId])
    : null;
}
