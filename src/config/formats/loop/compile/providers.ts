import type { CommandRole } from "../../../../core/iteration.ts";
import type { ProvenanceEntry } from "../../../../core/plan.ts";
import type { Role } from "../../../../core/role.ts";
import { getCommandCredentialRef } from "../../../../vault/vault.ts";
import { DEFAULT_CONTEXT, DEFAULT_TOOLS } from "../../../defaults.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { bindApiKey, resolveModelChoice } from "../../../models/model-choice.ts";
import { resolveThinkingLevel } from "../../../models/model-lookup.ts";
import type { LoadRequest } from "../../../load-request.ts";
import {
  isReservedEnvName,
  readEnvSecret,
  validateSecret,
  type UnlocatedDiagnostic,
} from "../../../resolve/secrets.ts";
import { truncateName } from "../diagnostic-collector.ts";
import type { LoopProviderConfig } from "../sections/providers.ts";
import { toTimeoutMs, computeMaxOutputTokens } from "./budgets.ts";
import type { LoopCompileContext } from "./context.ts";
import type { ProviderRouteTable } from "./routes.ts";

/** The providers, compiled to roles. Only `unavailable` depends on the environment. */
export interface ResolvedProviders {
  roles: Role[];
  commands: CommandRole[];
  unavailable: Map<string, string>;
  /** The commands that a step may call, and that have every grant that they need. */
  callable: CommandRole[];
}

export async function resolveLoopProviders(
  context: LoopCompileContext,
  { minTokenLimits }: ProviderRouteTable,
): Promise<ResolvedProviders> {
  const { loop, collector, ids } = context;
  const resolved: ResolvedProviders = { roles: [], commands: [], unavailable: new Map(), callable: [] };
  // A run that needs no model must still record which API keys are missing.
  const isQuiet = context.request.credentials === "no_model";
  const request: LoadRequest = isQuiet ? { ...context.request, credentials: "required" } : context.request;
  for (const [pointer, provider] of listItemsWithPointers("/providers/providers", loop.providers.providers)) {
    const id = ids.roles.getId(provider.id);
    const tokenLimit = minTokenLimits.get(id);
    let diagnostic: UnlocatedDiagnostic | null;
    let isPriced: boolean;
    if (provider.kind === "pi") {
      const role = await resolvePiRole(
        context,
        pointer,
        provider,
        computeMaxOutputTokens(loop, tokenLimit ?? Infinity),
      );
      if (!role) continue;
      resolved.roles.push(role);
      diagnostic = bindApiKey(
        { provider: role.model.provider, id: role.model.id, apiKeyEnv: provider.requires_env[0] },
        request,
      );
      isPriced = role.model.price !== null;
    } else {
      const command = buildCommandRole(id, provider, request);
      resolved.commands.push(command);
      diagnostic = bindEnvVariables(command.variables, request);
      isPriced = command.costPerThousandTokensUsd !== null;
      if (tokenLimit !== undefined && diagnostic?.code !== "CONFIG_ENV_DENIED")
        resolved.callable.push(command);
    }
    if (diagnostic) resolved.unavailable.set(id, diagnostic.message);
    if (diagnostic && !isQuiet)
      collector.warn(
        diagnostic.code,
        pointer,
        `The provider "${truncateName(provider.id)}" is skipped. ${diagnostic.message}`,
      );
    if (!isPriced && tokenLimit !== undefined && loop.stop_gates.max_cost_usd !== undefined)
      collector.error(
        "CAPABILITY_UNSUPPORTED",
        `${pointer}/cost_per_1k_tokens`,
        `The price of "${truncateName(provider.id)}" is not known, so max_cost_usd cannot be enforced. Set the provider's \`cost_per_1k_tokens\`, which may be 0, or use max_tokens instead.`,
      );
  }
  return resolved;
}

/** Lists the operator's exceptions to a run's guarantees, which the report must name. */
export function buildCommandProviderProvenance({ callable }: ResolvedProviders): ProvenanceEntry[] {
  return callable.map(({ id, network, variables }) => ({
    label: `Command provider ${id}`,
    value: [
      network ? "has network" : "has no network",
      ...(variables.length > 0 ? [`its container is given ${variables.join(", ")}`] : []),
      "it is metered between invocations, so one can pass a limit",
    ].join("; "),
  }));
}

async function resolvePiRole(
  { collector, request, ids }: LoopCompileContext,
  pointer: string,
  {
    id,
    provider,
    model: modelId,
    api,
    requires_env: variables,
    cost_per_1k_tokens: rate,
  }: LoopProviderConfig,
  maxOutputTokens: number,
): Promise<Role | null> {
  if (provider === undefined || modelId === undefined) return null;
  const cost = rate === undefined ? undefined : { input: rate * 1000, output: rate * 1000 };
  const model = await resolveModelChoice(
    { provider, id: modelId, api, cost, apiKeyEnv: variables[0] },
    request.grants.baseUrl,
  );
  if ("about" in model) {
    collector.error(model.code, `${pointer}/${model.about}`, model.message);
    return null;
  }
  const role: Role = {
    id: ids.roles.getId(id),
    model,
    fallbacks: [],
    mcp: null,
    tools: [...DEFAULT_TOOLS],
    context: { ...DEFAULT_CONTEXT, maxOutputTokens },
  };
  return { ...role, model: { ...model, thinking: resolveThinkingLevel(role).thinking } };
}

function buildCommandRole(id: string, provider: LoopProviderConfig, { grants }: LoadRequest): CommandRole {
  const { command = "", args, model = "", timeout_seconds: seconds } = provider;
  return {
    id,
    model,
    argv: [command, ...args],
    promptOnStdin: provider.prompt_on_stdin,
    timeoutMs: seconds === undefined ? null : toTimeoutMs(seconds),
    usagePattern: provider.usage_regex ?? null,
    // Without network access, the command cannot reach a paid API.
    costPerThousandTokensUsd: provider.cost_per_1k_tokens ?? (grants.allowNetwork ? null : 0),
    network: grants.allowNetwork,
    variables: [...new Set(provider.requires_env)],
  };
}

/** Stores a command's environment variables in the vault. Returns a diagnostic if one is not granted or not valid. */
function bindEnvVariables(
  names: string[],
  { grants, env, vault, credentials }: LoadRequest,
): UnlocatedDiagnostic | null {
  const denied = names.filter((name) => isReservedEnvName(name) || !grants.allowEnv.includes(name));
  if (denied.length > 0) {
    const message = `The command needs ${truncateName(denied.join(" and "))} inside its container, which only the operator can grant. List each environment variable in allow-env.`;
    return { severity: "warn", code: "CONFIG_ENV_DENIED", message };
  }
  for (const name of credentials === "skipped" ? [] : names) {
    const diagnostic = validateSecret(name, readEnvSecret(env, name), credentials);
    if (diagnostic) return diagnostic;
    vault.bindCredential(getCommandCredentialRef(name), "command", readEnvSecret(env, name));
  }
  return null;
}
