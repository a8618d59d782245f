import { SseDecoder, type ServerSentEvent } from "@earendil-works/pi-ai/utils/sse";
import { KIB } from "../../core/limits.ts";
import { findProviderError, toRecord, type ProviderError } from "./provider-error.ts";

/** A body that is not an event stream is searched for an error only up to this size. */
const MAX_ERROR_BODY_BYTES = 64 * KIB;
const OUTPUT_EVENT_TYPE = /^content_block_|^response\.\w+\./;

/** Observes a response body: records its error, and aborts it when the model generates nothing for `timeoutMs`. */
export class StreamMonitor implements Disposable {
  readonly #controller = new AbortController();
  readonly #timer: NodeJS.Timeout;
  #hasOutput = false;
  #error: ProviderError | null = null;

  constructor(timeoutMs: number) {
    const reason = new Error(`The reply stalled for ${Math.round(timeoutMs / 1000)} seconds.`);
    this.#timer = setTimeout(() => this.#controller.abort(reason), timeoutMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** True once the response has shown that the model generated tokens. */
  get hasOutput(): boolean {
    return this.#hasOutput;
  }

  get error(): ProviderError | null {
    return this.#error;
  }

  watchResponse(response: Response): Response {
    const decoder = new SseDecoder();
    let head = Buffer.alloc(0);
    const inspectEvents = (events: ServerSentEvent[]): void => {
      for (const event of events) this.#inspectPayload(parseEvent(event), response.status);
    };
    const observer = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, controller): void => {
        if (!this.#hasOutput && head.length < MAX_ERROR_BODY_BYTES) head = Buffer.concat([head, chunk]);
        inspectEvents(decoder.push(chunk));
        controller.enqueue(chunk);
      },
      flush: (): void => {
        inspectEvents(decoder.end());
        if (!this.#hasOutput) this.#inspectPayload(parseJson(head.toString()), response.status);
      },
    });
    return new Response(response.body?.pipeThrough(observer), response);
  }

  #inspectPayload(payload: unknown, httpStatus: number): void {
    this.#error ??= findProviderError(payload, httpStatus);
    if (!containsOutput(toRecord(payload))) return;
    this.#hasOutput = true;
    this.#timer.refresh();
  }

  /** Also closes a response that was only partly read. */
  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseEvent({ event, data }: ServerSentEvent): unknown {
  const payload = parseJson(data);
  if (typeof payload === "object") return { type: event, ...payload };
  return event === "error" ? { error: data } : undefined;
}

/** False for pings, lifecycle events and empty chunks, which servers send to keep a connection open. */
function containsOutput({ type, choices, response, usage }: Record<string, unknown>): boolean {
  if (typeof type === "string" && OUTPUT_EVENT_TYPE.test(type)) return true;
  const counts = toRecord(usage ?? toRecord(response).usage);
  if (Number(counts.output_tokens ?? counts.completion_tokens) > 0) return true;
  return Object.entries(toRecord(toRecord(toRecord(choices)[0]).delta)).some(
    ([key, value]) => key !== "role" && Boolean(Array.isArray(value) ? value.length : value),
  );
}
