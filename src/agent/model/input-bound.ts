import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { sumInputTokens, isUsageReported } from "../../budget/cost.ts";
import { computeSha256 } from "../../util/hash.ts";
import { toRecord } from "./provider-error.ts";
import { hasSignedReasoning } from "./reply.ts";
import { OUTPUT_LIMIT_FIELDS } from "./request.ts";

/** Covers the separator before the new messages and the digits of a changed output cap. */
const FRAMING_TOKENS = 16;

/** Identifies a request's endpoint, settings and first `messageCount` wire messages. */
export interface RequestFingerprint {
  digest: string;
  messageCount: number;
}

/** A reply that reported usage. The fingerprint is stored in the transcript, so it survives a repair or a resume. */
export type MeasuredReply = AssistantMessage & { requestFingerprint?: RequestFingerprint };

/** A serialized request, split into its messages and the settings that can affect its input tokens. */
export class ParsedRequest {
  readonly #byteCount: number;
  readonly #settings: unknown;
  readonly #messages: unknown[];

  /** `endpoint` holds what selects the model and its tokenizer outside of `body`. */
  constructor(endpoint: string[], body: string) {
    const { messages, input, thinking, ...fields } = toRecord(JSON.parse(body));
    this.#byteCount = Buffer.byteLength(body);
    this.#messages = (messages ?? input ?? []) as unknown[];
    this.#settings = [
      endpoint,
      Object.entries(fields).filter(([name]) => !OUTPUT_LIMIT_FIELDS.includes(name)),
      { ...toRecord(thinking), budget_tokens: undefined },
    ];
  }

  createFingerprint(): RequestFingerprint {
    // Pi ends some requests with an empty system message that sets the effort, which the next request may omit.
    const messageCount = this.#messages.findLastIndex((message) => toRecord(message).role !== "system") + 1;
    return { digest: this.#computeDigest(messageCount), messageCount };
  }

  /**
   * Returns an upper bound on the input tokens. A byte is at most one token. If the request extends one whose
   * reply is in `conversation`, the common part counts as the input tokens reported for that request.
   */
  computeInputBound(conversation: readonly Message[], outputCap: number): number {
    const replies: MeasuredReply[] = conversation.filter((message) => message.role === "assistant");
    const index = replies.findLastIndex(({ requestFingerprint }) => requestFingerprint);
    const { requestFingerprint: previous, usage } = replies[index] ?? {};
    if (!previous || !usage || previous.digest !== this.#computeDigest(previous.messageCount))
      return this.#byteCount + sumReasoningTokens(replies, outputCap);

    const newBytes = Buffer.byteLength(JSON.stringify(this.#messages.slice(previous.messageCount)));
    return (
      sumInputTokens(usage) + newBytes + FRAMING_TOKENS + sumReasoningTokens(replies.slice(index), outputCap)
    );
  }

  #computeDigest(messageCount: number): string {
    return computeSha256(
      JSON.stringify([this.#settings, this.#messages.slice(0, messageCount).map(removeCacheMarkers)]),
    );
  }
}

/** The marker moves to the last message of each request, whose string content becomes a text block to carry it. */
function removeCacheMarkers(message: unknown): unknown {
  const { content, ...fields } = toRecord(message);
  const blocks: unknown = typeof content === "string" ? [{ type: "text", text: content }] : content;
  return [
    fields,
    Array.isArray(blocks)
      ? blocks.map((block) => ({ ...toRecord(block), cache_control: undefined }))
      : blocks,
  ];
}

/** The provider expands summarized or encrypted reasoning to the generated tokens, which can exceed its bytes. */
function sumReasoningTokens(replies: readonly AssistantMessage[], outputCap: number): number {
  return replies
    .filter(hasSignedReasoning)
    .reduce((sum, { usage }) => sum + (isUsageReported(usage) ? usage.output : outputCap), 0);
}
