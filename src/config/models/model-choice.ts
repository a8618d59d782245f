import type { Model, ThinkingLevel, WireApi } from "../../core/role.ts";
import { getApiKeyEnvName } from "./catalog.ts";
import { findCatalogModel, toModelPrice, type ModelLookupFailure } from "./model-lookup.ts";
import type { LoadRequest } from "../load-request.ts";
import {
  isReservedEnvName,
  readEnvSecret,
  validateSecret,
  type UnlocatedDiagnostic,
} from "../resolve/secrets.ts";

// Resolves a model that a config selects directly, with no registry to authorize its base URL or API key.

const UNLISTED_MODEL_DEFAULTS = {
  contextWindow: 128_000,
  maxTokens: 16_384,
  price: null,
  authHeader: false,
  headers: {},
};

export interface ModelChoice {
  provider: string;
  id: string;
  thinking?: ThinkingLevel;
  apiKeyEnv?: string;
  api?: WireApi;
  contextWindow?: number;
  maxTokens?: number;
  cost?: Parameters<typeof toModelPrice>[0];
}

export async function resolveModelChoice(
  choice: ModelChoice,
  baseUrl: string | null,
): Promise<Model | ModelLookupFailure> {
  const { provider, id, api, thinking, contextWindow, maxTokens, cost, apiKeyEnv } = choice;
  const catalogModel = await findCatalogModel(provider, id, api, baseUrl);
  if ("about" in catalogModel && (baseUrl === null || api === undefined)) {
    const remedy =
      baseUrl === null
        ? "Another endpoint needs the operator's base-url."
        : "For a model at the base-url, set `api` to its wire format.";
    return { ...catalogModel, message: `${catalogModel.message} ${remedy}` };
  }
  const unlistedModel = {
    ...UNLISTED_MODEL_DEFAULTS,
    provider,
    id,
    api: api ?? "openai-completions",
    baseUrl: baseUrl ?? "",
    reasoning: (thinking ?? "off") !== "off",
  };
  const model = "about" in catalogModel ? unlistedModel : catalogModel;
  return {
    ...model,
    contextWindow: contextWindow ?? model.contextWindow,
    maxTokens: maxTokens ?? model.maxTokens,
    price: toModelPrice(cost) ?? model.price,
    thinking: thinking ?? "high",
    credentialRef: apiKeyEnv ?? getApiKeyEnvName(provider),
  };
}

/**
 * Binds the model's API key in the vault. A config can name only a key intended for its provider, and cannot
 * set that provider's base URL.
 */
export function bindApiKey(
  { provider, apiKeyEnv }: ModelChoice,
  request: LoadRequest,
): UnlocatedDiagnostic | null {
  const { grants, env, vault, credentials } = request;
  const defaultName = getApiKeyEnvName(provider);
  const name = apiKeyEnv ?? defaultName;
  const createDenial = (message: string): UnlocatedDiagnostic => ({
    severity: "error",
    code: "CONFIG_ENV_DENIED",
    message,
  });
  // With a base URL, the operator has chosen the destination of every key.
  const grant = grants.baseUrl === null ? `${name}=${provider}` : name;
  const isGranted = [grant, `${name}=${provider}`].some((entry) => grants.allowEnv.includes(entry));
  if (isReservedEnvName(name)) return createDenial(`${name} is never sent to a model. Use ${defaultName}.`);
  if (name !== defaultName && !isGranted)
    return createDenial(
      `The API key of ${provider} is read from ${defaultName}. For ${name}, the operator must list ${grant} in allow-env.`,
    );
  if (credentials === "skipped" || (credentials === "no_model" && !readEnvSecret(env, name))) return null;
  const diagnostic = validateSecret(name, readEnvSecret(env, name), credentials);
  if (!diagnostic) vault.bindCredential(name, "provider", readEnvSecret(env, name));
  return diagnostic;
}
