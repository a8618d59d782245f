import { distance } from "fastest-levenshtein";
import { Type, type Static } from "typebox";
import { WIRE_APIS } from "../../../../core/role.ts";
import { joinPointer, listItemsWithPointers } from "../../../document/config-document.ts";
import { addDescription, defineOptional } from "../../../schema/fields.ts";
import { isReservedEnvName, INVALID_ENV_NAME_MESSAGE, ENV_NAME_PATTERN } from "../../../resolve/secrets.ts";
import {
  definePositiveInteger,
  defineEnum,
  addDefault,
  UsdAmount,
  defineNonBlankString,
  BooleanSchema,
  defineUnboundedArray,
  defineUnboundedMap,
  defineLoopObject,
  StringSchema,
  StringList,
  LoopTier,
  TIERS,
} from "../fields.ts";
import type { LoopValidationContext } from "../validation-context.ts";
import type { Graph } from "./graph.ts";

const SECTION_POINTER = "/providers";
const PLACEHOLDERS = ["{prompt}", "{system}", "{model}", "{tier}", "{node}"];

const ProviderKind = defineEnum(
  ["pi", "claude_code", "ollama", "grok_cli", "grok_build", "hermes", "openai", "gemini", "byok", "mcp"],
  {
    claude_code: ["claude-code", "claude", "claudecode"],
    ollama: ["Ollama"],
    grok_cli: ["grok-cli", "grok"],
    grok_build: ["grok-build"],
    hermes: ["Hermes"],
    openai: ["open_ai", "open-ai", "OpenAI"],
    gemini: ["google_gemini", "google-gemini", "Gemini"],
    byok: ["BYOK", "custom"],
    mcp: ["MCP"],
  },
);

const ProviderFields = defineLoopObject({
  id: addDescription(
    StringSchema,
    "The id that cascades and nodes refer to. A judge is independent if its provider id differs from the builder's.",
  ),
  kind: addDescription(
    ProviderKind,
    "`pi` is the built-in agent, whose API key stays out of the sandbox. Any other kind is only a label: `command` determines what runs.",
  ),
  tiers: addDefault(
    defineUnboundedArray(LoopTier),
    [],
    "The tiers that the provider serves when they have no `cascade` entry. An empty list means all tiers.",
  ),
  command: defineOptional(
    defineNonBlankString("Name the program that calls the model."),
    "The program that calls the model. Any program works. It is run without a shell.",
  ),
  args: addDefault(
    StringList,
    [],
    `The arguments. ${PLACEHOLDERS.join(", ")} are substituted in each, so a prompt needs no quoting.`,
  ),
  provider: defineOptional(
    StringSchema,
    "For `pi`: the model's vendor, which determines the base URL and the API key.",
  ),
  model: defineOptional(StringSchema, "For `pi`: the model id. For a command: the value of {model}."),
  api: defineOptional(
    defineEnum(WIRE_APIS),
    "For `pi`: the wire format of a model at the operator's base URL.",
  ),
  requires_env: addDefault(
    StringList,
    [],
    "The names of the environment variables that the provider needs, never their values. For `pi`: the variable with the API key, if it is not the default one.",
  ),
  timeout_seconds: defineOptional(
    definePositiveInteger("With 0 every call would time out. For no timeout, omit the key."),
    "The timeout of one call. After it, the cascade tries the next provider, so a provider that hangs does not stop the loop.",
  ),
  prompt_on_stdin: addDefault(
    BooleanSchema,
    false,
    "Writes the prompt to stdin, for a prompt that is too long for an argument.",
  ),
  usage_regex: defineOptional(
    StringSchema,
    "A regex whose first capture group is the token count in the command's output. Without it, the count is estimated.",
  ),
  cost_per_1k_tokens: defineOptional(
    UsdAmount,
    "The price in USD. `max_cost_usd` requires it for a command with network access, and for a model with no known price.",
  ),
});
export type LoopProviderConfig = Static<typeof ProviderFields>;

const LoopProviderConfig = Type.Unsafe<LoopProviderConfig>({
  ...ProviderFields,
  if: { properties: { kind: { const: "pi" } } },
  then: {
    if: { required: ["kind"] },
    then: {
      required: ["provider", "model"],
      errorMessage:
        "A `pi` provider calls a model itself. Name its `provider` and `model`, such as anthropic and claude-sonnet-5.",
    },
  },
  else: {
    required: ["command"],
    errorMessage:
      "This provider has no `command`, so nothing would run. Name the program, or use `kind: pi`.",
  },
});

export const Providers = addDefault(
  defineLoopObject({
    providers: addDefault(
      defineUnboundedArray(LoopProviderConfig),
      [],
      "The available providers. Each is the built-in agent or a command template, so any program can be a provider.",
    ),
    cascade: addDefault(
      defineUnboundedMap(StringList),
      {},
      "For `cheap`, `standard` and `strong`: the provider ids to try in order, so that one outage does not end the run.",
    ),
    enforce_judge_independence: addDefault(
      BooleanSchema,
      true,
      "Rejects a verdict from the provider that did the work, which would be biased towards approving it.",
    ),
  }),
  {},
  "The models and commands that do the work. They are separate from the nodes, so that a model can be replaced without editing nodes.",
);

/** Returns the ids of the providers that `tier` tries, in order. */
export function getTierCascade({ providers, cascade }: Static<typeof Providers>, tier: LoopTier): string[] {
  return (
    cascade[tier] ??
    providers.filter(({ tiers }) => tiers.length === 0 || tiers.includes(tier)).map(({ id }) => id)
  );
}

type RuleContext = LoopValidationContext<{
  providers: Static<typeof Providers>;
  graph: Static<typeof Graph>;
}>;

export function checkProviders(context: RuleContext): void {
  const { loop, collector, names } = context;
  const { providers, cascade, enforce_judge_independence: isIndependent } = loop.providers;
  collector.requireUniqueKey(
    `${SECTION_POINTER}/providers`,
    providers,
    "id",
    "provider id",
    "only the first would ever be called",
  );
  for (const [providerPointer, provider] of listItemsWithPointers(
    `${SECTION_POINTER}/providers`,
    providers,
  )) {
    checkKind(providerPointer, provider, context);
    checkEnvNames(providerPointer, provider, context);
    if (provider.kind === "pi") continue;
    collector.warnIfShellLine(`${providerPointer}/command`, provider.command ?? "");
    checkTemplate(providerPointer, provider, context);
    checkUsageRegex(providerPointer, provider, context);
  }
  const tiers = { noun: "tier", known: new Set(TIERS), isComplete: true };
  for (const [tier, ids] of Object.entries(cascade)) {
    const cascadePointer = joinPointer(`${SECTION_POINTER}/cascade`, tier);
    collector.requireKnownName(cascadePointer, tier, tiers, "no node would use this cascade");
    for (const [pointer, id] of listItemsWithPointers(cascadePointer, ids))
      collector.requireKnownName(pointer, id, names.providers, "the cascade could not call it");
  }

  if (providers.length === 0) {
    collector.warn(
      "CONFIG_REFERENCE",
      `${SECTION_POINTER}/providers`,
      "No providers are declared, so nodes cannot be dispatched. Add a provider.",
    );
    return;
  }
  if (isIndependent && providers.length === 1) {
    collector.warn(
      "CONFIG_REFERENCE",
      `${SECTION_POINTER}/enforce_judge_independence`,
      "Judges must be independent, but there is only one provider, so judges fall back to detector-only verdicts. Add a second provider, or set `enforce_judge_independence: false`.",
    );
  }
  for (const tier of TIERS) {
    const index = loop.graph.nodes.findIndex((node) => node.tier === tier && node.provider === undefined);
    if (
      index >= 0 &&
      collector.document.isSubtreeValid(SECTION_POINTER) &&
      getTierCascade(loop.providers, tier).length === 0
    )
      collector.warn(
        "CONFIG_REFERENCE",
        `/graph/nodes/${index}/tier`,
        `No provider serves the tier ${tier}, so its nodes cannot be dispatched. Add a cascade for the tier.`,
      );
  }
}

function checkKind(providerPointer: string, provider: LoopProviderConfig, { collector }: RuleContext): void {
  if (!collector.document.isSubtreeValid(`${providerPointer}/kind`)) return;
  const isPi = provider.kind === "pi";
  const unsupportedKeys = isPi
    ? (["command", "args", "prompt_on_stdin", "usage_regex", "timeout_seconds"] as const)
    : (["provider", "api"] as const);
  for (const key of unsupportedKeys.filter((name) =>
    [provider[name] ?? []].flat().some((value) => value !== false),
  )) {
    const remedy =
      key === "timeout_seconds" ? "Use the constraint `max_seconds`." : "Remove the key, or change `kind`.";
    const cause = isPi ? "is for a command, and `pi` runs none" : "is only for `kind: pi`";
    collector[key === "command" ? "error" : "warn"](
      "CONFIG_SCHEMA",
      `${providerPointer}/${key}`,
      `\`${key}\` has no effect, since it ${cause}. ${remedy}`,
    );
  }
}

function checkEnvNames(
  providerPointer: string,
  { kind, requires_env: names }: LoopProviderConfig,
  { collector }: RuleContext,
): void {
  for (const [index, [pointer, name]] of listItemsWithPointers(
    `${providerPointer}/requires_env`,
    names,
  ).entries()) {
    // The message omits `name`, which may be a secret value that was pasted by mistake.
    if (!ENV_NAME_PATTERN.test(name)) collector.error("CONFIG_SCHEMA", pointer, INVALID_ENV_NAME_MESSAGE);
    else if (isReservedEnvName(name))
      collector.error(
        "CONFIG_ENV_DENIED",
        pointer,
        `${name} grants access to GitHub or the publisher, so it is never passed to a provider. Remove it from \`requires_env\`.`,
      );
    else if (kind === "pi" && index > 0)
      collector.error(
        "CONFIG_SCHEMA",
        pointer,
        "A `pi` provider accepts only one environment variable, for its API key. Remove this entry.",
      );
  }
}

function checkTemplate(
  providerPointer: string,
  { args, model, prompt_on_stdin: isPiped }: LoopProviderConfig,
  { collector }: RuleContext,
): void {
  const receivesPrompt = isPiped || args.some((arg) => arg.includes("{prompt}"));
  for (const [pointer, arg] of listItemsWithPointers(`${providerPointer}/args`, args)) {
    if (model === undefined && arg.includes("{model}"))
      collector.warn(
        "CONFIG_REFERENCE",
        pointer,
        "This provider has no `model` to substitute for {model}. Add `model`.",
      );
    for (const word of new Set(arg.match(/(?<!\$)\{\w{3,8}\}/g))) {
      const suggestion = PLACEHOLDERS.find(
        (placeholder) => distance(word.toLowerCase(), placeholder) <= (placeholder.length > 7 ? 2 : 1),
      );
      if (!suggestion || PLACEHOLDERS.includes(word)) continue;
      const message = `${word} is not a placeholder, so it is passed unchanged. Did you mean "${suggestion}"?`;
      // Braces may be the program's own syntax, as in jq. That is unlikely if the program then gets no prompt.
      collector[suggestion === "{prompt}" && !receivesPrompt ? "error" : "warn"](
        "CONFIG_REFERENCE",
        pointer,
        message,
      );
    }
  }
}

function checkUsageRegex(
  providerPointer: string,
  { usage_regex: pattern }: LoopProviderConfig,
  { collector, regexValidator }: RuleContext,
): void {
  if (
    pattern !== undefined &&
    regexValidator.validatePattern(`${providerPointer}/usage_regex`, pattern) === 0
  )
    collector.warn(
      "CONFIG_SCHEMA",
      `${providerPointer}/usage_regex`,
      "This pattern has no capture group for the token count. Put parentheses around the number.",
    );
}
