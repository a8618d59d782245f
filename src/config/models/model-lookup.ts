import { clampThinkingLevel } from "@earendil-works/pi-ai/models";
import { toPiModel, getReasoningLevel } from "../../agent/model/pi.ts";
import type { DiagnosticCode } from "../../core/diagnostic.ts";
import {
  WIRE_APIS,
  type Model,
  type ModelPrice,
  type Role,
  type ThinkingLevel,
  type WireApi,
} from "../../core/role.ts";
import { loadProviderModels, PROVIDER_NAMES, OAUTH_PROVIDERS } from "./catalog.ts";
import { formatSuggestion } from "../document/suggestions.ts";

export interface ModelLookupFailure {
  code: DiagnosticCode;
  about: "provider" | "model" | "api";
  message: string;
}

/** Looks up a model in the catalog. An `api` other than the model's own requires a `baseUrl`. */
export async function findCatalogModel(
  provider: string,
  id: string,
  api: WireApi | undefined,
  baseUrl: string | null,
): Promise<Omit<Model, "thinking" | "credentialRef"> | ModelLookupFailure> {
  const createFailure = (about: ModelLookupFailure["about"], message: string): ModelLookupFailure => ({
    code: "CONFIG_REFERENCE",
    about,
    message,
  });
  if (OAUTH_PROVIDERS.includes(provider)) {
    return {
      ...createFailure(
        "provider",
        `The provider "${provider}" needs an OAuth sign-in or a wire API that is not supported.`,
      ),
      code: "PROVIDER_OAUTH_UNSUPPORTED",
    };
  }
  const models = (await loadProviderModels(provider))?.filter((model) =>
    WIRE_APIS.some((name) => name === model.api),
  );
  if (!models)
    return createFailure(
      "provider",
      `The catalog has no provider "${provider}". ${formatSuggestion(provider, PROVIDER_NAMES)}`,
    );
  const ids = models.map((model) => model.id);
  const entry = models[ids.indexOf(id)];
  if (!entry)
    return createFailure(
      "model",
      `The catalog has no model "${id}" of ${provider}. ${formatSuggestion(id, ids)}`,
    );
  const isOwnApi = api === undefined || api === entry.api;
  if (!isOwnApi && baseUrl === null)
    return createFailure(
      "api",
      `${provider}/${id} uses the wire API ${entry.api}. Set \`api\` to that value.`,
    );

  const { cost } = entry;
  return {
    provider,
    id,
    reasoning: entry.reasoning,
    contextWindow: entry.contextWindow,
    maxTokens: entry.maxTokens,
    thinkingLevelMap: entry.thinkingLevelMap,
    samplingParams: entry.samplingParams,
    samplingParamsByThinkingLevel: entry.samplingParamsByThinkingLevel,
    api: api ?? (entry.api as WireApi),
    baseUrl: baseUrl ?? entry.baseUrl,
    // The catalog has no price for a subscription or a router.
    // The catalog has a `cacheRead` of 0 for a model with no cache discount.
    price: cost.input > 0 || cost.output > 0 ? { ...cost, cacheRead: cost.cacheRead || cost.input } : null,
    authHeader: false,
    headers: entry.headers ?? {},
    compat: isOwnApi ? entry.compat : undefined,
  };
}

/** Cache prices default to the input price, never to zero. */
export function toModelPrice(
  cost: (Partial<ModelPrice> & Pick<ModelPrice, "input" | "output">) | undefined,
): ModelPrice | null {
  return cost ? { cacheRead: cost.input, cacheWrite: cost.input, ...cost } : null;
}

export function formatOutputCapWarning({ id, maxTokens }: Model): string {
  return `${id} generates at most ${maxTokens} tokens per reply, so the output limit is lowered to that value.`;
}

/** Returns the effective thinking level of `role`, with a warning if it differs from the requested level. */
export function resolveThinkingLevel(role: Role): { thinking: ThinkingLevel; warning: string | null } {
  const { model, context } = role;
  const supported = clampThinkingLevel(toPiModel(role), model.thinking);
  const thinking = getReasoningLevel({ ...role, model: { ...model, thinking: supported } }) ?? "off";
  if (thinking === model.thinking) return { thinking, warning: null };
  const cause =
    thinking === supported
      ? `${model.id} has no level "${model.thinking}"`
      : `A limit of ${context.maxOutputTokens} output tokens leaves ${model.id} no thinking budget`;
  return {
    thinking,
    warning: `${cause}, so the model runs with "${thinking}". Set that thinking level, or change the model or the output limit.`,
  };
}
