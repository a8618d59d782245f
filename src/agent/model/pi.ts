import type { Api, Model as PiModel, ProviderStreams, SimpleStreamOptions } from "@earendil-works/pi-ai";
import { clampThinkingLevel } from "@earendil-works/pi-ai/models";
import type { Role, WireApi } from "../../core/role.ts";
import { getMaxOutputTokens } from "../context/window.ts";

/** Anthropic's minimum thinking budget, plus the same amount for the answer. */
export const MIN_OUTPUT_TOKENS_FOR_THINKING = 2048;

export const WIRE_CLIENTS: Record<WireApi, () => Promise<Pick<ProviderStreams, "streamSimple">>> = {
  "anthropic-messages": () => import("@earendil-works/pi-ai/api/anthropic-messages"),
  "openai-completions": () => import("@earendil-works/pi-ai/api/openai-completions"),
  "openai-responses": () => import("@earendil-works/pi-ai/api/openai-responses"),
};

/** Starts loading the client for the role's wire API, for a caller that is about to wait for I/O. */
export function preloadApiClient({ model }: Role): void {
  // A failure is reported by the first model call, which imports the client again.
  WIRE_CLIENTS[model.api]().catch(() => undefined);
}

/** Omits `sessionId`, which would enable server-side threads, whose size cannot be measured from a request. */
export const PI_OPTIONS: SimpleStreamOptions = {
  // Pi treats an OpenAI key without this prefix as a ChatGPT sign-in, and then sends no output cap.
  apiKey: "sk-placeholder",
  cacheRetention: "short",
  maxRetries: 0,
};

export function toPiModel(role: Role): PiModel<Api> {
  const { model } = role;
  return {
    ...model,
    name: model.id,
    // Anthropic's client adds `/v1` itself.
    baseUrl: model.api === "anthropic-messages" ? model.baseUrl.replace(/\/v1\/?$/, "") : model.baseUrl,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    // Pi adds the thinking budget to a call's output cap, but never exceeds the model's `maxTokens`.
    maxTokens: getMaxOutputTokens(role),
    // Pi would lower the cap to suit its own estimate of the window, down to one token.
    contextWindow: 0,
    // A provider-side fallback would use a model and a price that nobody approved.
    compat: { ...model.compat, allowedFallbackModels: [] },
  };
}

export function getReasoningLevel(role: Role): SimpleStreamOptions["reasoning"] {
  const { api, compat, thinking } = role.model;
  const usesThinkingBudget = api === "anthropic-messages" && compat?.forceAdaptiveThinking !== true;
  if (thinking === "off" || (usesThinkingBudget && getMaxOutputTokens(role) < MIN_OUTPUT_TOKENS_FOR_THINKING))
    return undefined;
  return thinking;
}

/**
 * Returns the lowest supported level, since some models reject disabled thinking. If the model's levels are unknown,
 * only the role's configured level is known to work.
 */
export function getMinReasoningLevel(role: Role): SimpleStreamOptions["reasoning"] {
  const thinking = role.model.thinkingLevelMap
    ? clampThinkingLevel(toPiModel(role), "off")
    : role.model.thinking;
  return getReasoningLevel({ ...role, model: { ...role.model, thinking } });
}
