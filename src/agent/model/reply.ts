import type { AssistantMessage } from "@earendil-works/pi-ai";

export function hasFailed({ stopReason }: AssistantMessage): boolean {
  return stopReason === "error" || stopReason === "aborted";
}

/** Returns true if `reply` has neither text nor a tool call. */
export function isEmptyReply(reply: AssistantMessage): boolean {
  return findLastOutputIndex(reply) < 0;
}

/** Removes reasoning that no output follows. Anthropic and OpenAI reject every later request that contains it. */
export function removeTrailingReasoning(reply: AssistantMessage): AssistantMessage {
  // In this API, reasoning is a separate field, and may arrive after the tool call that it belongs to.
  if (reply.api === "openai-completions") return reply;
  return { ...reply, content: reply.content.slice(0, findLastOutputIndex(reply) + 1) };
}

function findLastOutputIndex({ content }: AssistantMessage): number {
  return content.findLastIndex(
    (block) => block.type === "toolCall" || (block.type === "text" && block.text.trim() !== ""),
  );
}

/** Returns true if `reply` has reasoning with a signature or encrypted content, which only its provider can read. */
export function hasSignedReasoning({ api, content }: AssistantMessage): boolean {
  return content.some((block) => {
    if (block.type !== "thinking") return block.type === "toolCall" && Boolean(block.thoughtSignature);
    // For plain-text reasoning over this API, Pi stores the name of its field as the signature.
    const isPlainText = api === "openai-completions" && /^\w*$/.test(block.thinkingSignature ?? "");
    return Boolean(block.thinkingSignature) && !isPlainText;
  });
}
