import { THINKING_LEVELS, type McpServer, type Model, type Role } from "../../core/role.ts";
import {
  createExactEntry,
  computeValueFingerprint,
  createGrantEntry,
  ignoreField,
  createLevelEntry,
  createSettingRule,
  applyPermissionRules,
  createInformationalEntry,
  type PermissionRule,
  type PermissionEntry,
  buildAddressEntries,
  createCredentialRule,
} from "../../core/permission-entries.ts";
import { createLimitRule } from "./scope-and-limits.ts";

export function buildRoleEntries(role: Role): PermissionEntry[] {
  const owner = `\`${role.id}\``;
  const settingRule = createSettingRule(owner);
  const modelNames = [role.model, ...role.fallbacks].map(getQualifiedModelName);
  return applyPermissionRules(role, {
    id: ignoreField,
    model: (model) => buildModelEntries(model, owner),
    fallbacks: (models) => [
      ...models.flatMap((model) => buildModelEntries(model, owner)),
      ...(models.length > 0 ? [createInformationalEntry(`Order of the models of ${owner}`, modelNames)] : []),
    ],
    tools: (tools) => createGrantEntry(`Tool of ${owner}`, tools),
    context: (context) =>
      applyPermissionRules(context, {
        mode: settingRule,
        workingWindowCeiling: createLimitRule(`Context window of ${owner}`),
        maxRequestBytes: createLimitRule(`Request size of ${owner}`),
        maxOutputTokens: createLimitRule(`Reply size of ${owner}`),
        serviceMargin: settingRule,
        toolReserve: settingRule,
      }),
    mcp: (server) => (server ? buildMcpEntries(server, owner) : []),
  });
}

function getQualifiedModelName({ provider, id }: Model): string {
  return `${provider}/${id}`;
}

function buildModelEntries(model: Model, role: string): PermissionEntry[] {
  const owner = `\`${getQualifiedModelName(model)}\` for ${role}`;
  const settingRule = createSettingRule(owner);
  const fingerprintRule: PermissionRule<unknown> = (value, key) =>
    createExactEntry(`\`${key}\` of ${owner}`, value, computeValueFingerprint(value));
  return applyPermissionRules(model, {
    provider: ignoreField,
    id: () => createGrantEntry(`Model of ${role}`, [getQualifiedModelName(model)]),
    baseUrl: (url, key) => buildAddressEntries(`\`${key}\` of ${owner}`, url),
    credentialRef: createCredentialRule(owner),
    thinking: (name) => createLevelEntry(`Thinking of ${owner}`, THINKING_LEVELS.indexOf(name), name),
    // A lower price allows more calls within the same cost limit.
    price: settingRule,
    api: settingRule,
    reasoning: settingRule,
    contextWindow: settingRule,
    maxTokens: settingRule,
    authHeader: settingRule,
    headers: fingerprintRule,
    thinkingLevelMap: settingRule,
    samplingParams: fingerprintRule,
    samplingParamsByThinkingLevel: fingerprintRule,
    compat: fingerprintRule,
  });
}

function buildMcpEntries(server: McpServer, role: string): PermissionEntry[] {
  const owner = `the MCP server of ${role}`;
  const settingRule = createSettingRule(owner);
  const commonRules = { transport: settingRule, idleTimeoutMs: settingRule, absoluteTimeoutMs: settingRule };
  if (server.transport === "local") return applyPermissionRules(server, commonRules);
  return applyPermissionRules(server, {
    ...commonRules,
    endpoint: (url) => buildAddressEntries(`Address of ${owner}`, url),
    approvedAddresses: (addresses) =>
      createExactEntry(`Approved addresses of ${owner}`, addresses, computeValueFingerprint(addresses)),
    credentialRef: createCredentialRule(owner),
  });
}
