import { ContextWindow, type ContextLimitNames } from "../../../agent/context/window.ts";
import type { Model, Role, WireApi } from "../../../core/role.ts";
import {
  findCatalogModel,
  resolveThinkingLevel,
  formatOutputCapWarning,
  toModelPrice,
} from "../../models/model-lookup.ts";
import type { RegistryDocument } from "./documents.ts";
import type { RoleProfile } from "./profile-schema.ts";

const MIN_REQUEST_BYTES = 4096;

/** The keys of a role profile that bound a request, for messages. */
export const CONTEXT_LIMIT_NAMES: ContextLimitNames = {
  maxRequestBytes: "context.maxRequestBytes",
  workingWindowCeiling: "context.workingWindowCeiling",
  contextMode: "context.mode",
};

/** Lists the settings of `provider` that Pi's client for `api` ignores. */
function listIgnoredSettings(
  api: WireApi,
  provider: NonNullable<RoleProfile["selection"]["customProvider"]>,
): string[] {
  switch (api) {
    case "anthropic-messages":
      return ["samplingParams", "samplingParamsByThinkingLevel", "compat"].filter((key) => key in provider);
    case "openai-completions":
      return [];
    case "openai-responses":
      return Object.keys(provider.compat ?? {})
        .filter((key) => !["supportsDeveloperRole", "supportsStrictMode"].includes(key))
        .map((key) => `compat/${key}`);
  }
}

/** Resolves the model of the role profile at `pointer`, from its `customProvider` or else from the catalog. */
export async function resolveProfileModel(
  registry: RegistryDocument,
  pointer: string,
  profile: RoleProfile,
  baseUrl: string | null,
): Promise<Model | null> {
  const { provider, model: id, api, thinking, customProvider } = profile.selection;
  const selection = { provider, id, api, thinking, credentialRef: profile.providerCredentialRef };
  if (customProvider) {
    for (const key of listIgnoredSettings(api, customProvider)) {
      registry.error(
        "CONFIG_SCHEMA",
        `${pointer}/selection/customProvider/${key}`,
        `This setting has no effect on ${api}. Remove the setting.`,
      );
    }
    const { cost, ...settings } = customProvider;
    return {
      authHeader: false,
      headers: {},
      ...settings,
      ...selection,
      price: toModelPrice(cost),
      baseUrl: baseUrl ?? settings.baseUrl,
    };
  }

  const catalogModel = await findCatalogModel(provider, id, api, baseUrl);
  if (!("about" in catalogModel)) return { ...catalogModel, ...selection };
  registry.error(
    catalogModel.code,
    `${pointer}/selection/${catalogModel.about}`,
    `${catalogModel.message} For any compatible endpoint, add \`customProvider\`.`,
  );
  return null;
}

/**
 * Returns the effective role, and warns about each setting of the profile at `pointer` that the model cannot
 * apply.
 */
export function clampRoleToModel(registry: RegistryDocument, pointer: string, role: Role): Role {
  const { model, context } = role;
  const { thinking, warning } = resolveThinkingLevel(role);
  if (warning) registry.warn("CAPABILITY_UNSUPPORTED", `${pointer}/selection/thinking`, warning);
  if (context.maxOutputTokens > model.maxTokens) {
    registry.warn(
      "CAPABILITY_UNSUPPORTED",
      `${pointer}/context/maxOutputTokens`,
      formatOutputCapWarning(model),
    );
  }
  const { bytes, remedy } = new ContextWindow(role, CONTEXT_LIMIT_NAMES).getTightestBound();
  if (bytes < MIN_REQUEST_BYTES) {
    registry.warn(
      "CONTEXT_LIMIT",
      `${pointer}/context`,
      `These limits leave ${Math.max(0, bytes)} bytes for a request, too few for a task. To allow larger requests, ${remedy ?? "raise the context bounds"}.`,
    );
  }
  return { ...role, model: { ...model, thinking } };
}
