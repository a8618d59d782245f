import { Type, type Static, type TSchema } from "typebox";
import { KIB, MIB } from "../../../core/limits.ts";
import { THINKING_LEVELS, TOOL_NAMES, WIRE_APIS, type ThinkingLevel } from "../../../core/role.ts";
import { SetupConfig } from "../../schema/check-schema.ts";
import {
  AbsolutePath,
  defineObject,
  ModelCost,
  addDescription,
  defineDigest,
  defineConditional,
  Identifier,
  ImageDigest,
  ImageName,
  defineInteger,
  defineArray,
  defineMap,
  definePatternString,
  defineNullable,
  defineOptional,
  defineUniqueArray,
  defineTaggedUnion,
  defineString,
} from "../../schema/fields.ts";

export const ThinkingLevelSchema = Type.Enum(THINKING_LEVELS);
export const ToolNameList = defineUniqueArray(Type.Enum(TOOL_NAMES));

function defineByThinkingLevel<S extends TSchema>(
  schema: S,
): Type.TUnsafe<Partial<Record<ThinkingLevel, Static<S>>>> {
  const levels = THINKING_LEVELS.map(
    (level) => [level, defineOptional(schema, `For the thinking level \`${level}\`.`)] as const,
  );
  return Type.Unsafe(defineObject(Object.fromEntries(levels)));
}

const SamplingValue = Type.Number({ minimum: -4, maximum: 4 });
const Sampling = defineObject({
  temperature: defineOptional(SamplingValue, "The sampling temperature."),
  top_p: defineOptional(
    SamplingValue,
    "Nucleus sampling: samples from the most probable tokens, up to this cumulative probability.",
  ),
  min_p: defineOptional(
    SamplingValue,
    "Excludes tokens whose probability is below this fraction of the highest probability.",
  ),
  presence_penalty: defineOptional(
    SamplingValue,
    "Subtracted from the logit of each token that has already appeared.",
  ),
  repetition_penalty: defineOptional(
    SamplingValue,
    "Scales down the logit of each token that has already appeared.",
  ),
  top_k: defineOptional(defineInteger(0, 100_000), "Samples from this many of the most probable tokens."),
});

const BooleanSchema = Type.Boolean();
const Compat = defineObject({
  maxTokensField: defineOptional(
    Type.Enum(["max_tokens", "max_completion_tokens"]),
    "The request field for the output token limit.",
  ),
  thinkingFormat: defineOptional(
    Type.Enum(["openai", "zai", "qwen", "qwen-chat-template", "openrouter", "deepseek"]),
    "The provider format of the thinking parameters.",
  ),
  supportsStore: defineOptional(BooleanSchema, "Whether the endpoint accepts the field `store`."),
  supportsDeveloperRole: defineOptional(
    BooleanSchema,
    "Whether the endpoint accepts the role `developer` instead of `system`.",
  ),
  supportsReasoningEffort: defineOptional(
    BooleanSchema,
    "Whether the endpoint accepts the field `reasoning_effort`.",
  ),
  supportsUsageInStreaming: defineOptional(
    BooleanSchema,
    "Whether the endpoint accepts `stream_options.include_usage`.",
  ),
  supportsStrictMode: defineOptional(
    BooleanSchema,
    "Whether the endpoint accepts `strict` in a tool's definition.",
  ),
  requiresToolResultName: defineOptional(BooleanSchema, "Whether a tool's result must name the tool."),
  requiresAssistantAfterToolResult: defineOptional(
    BooleanSchema,
    "Whether an assistant's message must come between a tool's result and a user's message.",
  ),
  requiresThinkingAsText: defineOptional(
    BooleanSchema,
    "Whether earlier thinking must be sent back as text.",
  ),
  zaiToolStream: defineOptional(BooleanSchema, "Whether the endpoint accepts Z.ai's field `tool_stream`."),
});

const CustomProvider = defineObject({
  baseUrl: addDescription(defineString(2048), "https, or http on 127.0.0.1 or [::1] with a port."),
  contextWindow: addDescription(defineInteger(1024, 10_000_000), "The model's context window, in tokens."),
  maxTokens: addDescription(defineInteger(1, MIB), "The model's maximum number of output tokens per reply."),
  reasoning: addDescription(
    BooleanSchema,
    "Whether the model supports thinking. If not, `thinking` must be `off`.",
  ),
  authHeader: defineOptional(
    BooleanSchema,
    "Sends the key as a bearer token on anthropic-messages too.",
    false,
  ),
  headers: defineOptional(
    defineMap(
      definePatternString(
        /^(?!!)[ -~]*$/,
        KIB,
        "A header value must be one line of ASCII that does not start with `!`.",
      ),
      32,
    ),
    "HTTP headers for every request. Do not put an API key here.",
  ),
  thinkingLevelMap: defineOptional(
    defineByThinkingLevel(defineNullable(defineString(64))),
    "The API's name for each thinking level. Null means unsupported.",
  ),
  samplingParams: defineOptional(Sampling, "Sent with every request. Not for anthropic-messages."),
  samplingParamsByThinkingLevel: defineOptional(
    defineByThinkingLevel(Sampling),
    "Overrides `samplingParams` at a thinking level.",
  ),
  compat: defineOptional(Compat, "How the endpoint differs from OpenAI's API. Not for anthropic-messages."),
  cost: ModelCost,
});

const ContextCommon = {
  mode: defineOptional(
    Type.Enum(["proven_bound", "estimated_guard"]),
    "`proven_bound` counts one token per byte. `estimated_guard` estimates from reported usage.",
    "proven_bound",
  ),
  estimator: Type.Literal("lw-pi-final-json-bytes-v1", {
    description: "A request is measured by the byte length of its final body.",
  }),
  proofId: Type.Null({ description: "Only null is supported." }),
  evidence: Type.Literal("estimated", {
    description: "Token counts are estimates until the provider reports them.",
  }),
  serviceMargin: addDescription(
    defineInteger(32 * KIB),
    "Bytes of the context window reserved for the provider's own framing.",
  ),
  toolReserve: addDescription(
    defineInteger(16 * KIB),
    "Bytes of the context window reserved for tool results.",
  ),
};

function defineContextBounds(
  maxWindowBytes: number,
  maxRequestSize: number,
  maxOutput: number,
  note = "",
): Record<"workingWindowCeiling" | "maxRequestBytes" | "maxOutputTokens", Type.TUnsafe<number>> {
  return {
    workingWindowCeiling: addDescription(
      defineInteger(1, maxWindowBytes),
      `The maximum bytes for a request, its reply and both reserves.${note}`,
    ),
    maxRequestBytes: addDescription(
      defineInteger(1, maxRequestSize),
      `The maximum size of one request, in bytes.${note}`,
    ),
    maxOutputTokens: addDescription(
      defineInteger(1, maxOutput),
      `The maximum value of a task's \`perCallOutputTokens\`.${note}`,
    ),
  };
}

const Context = defineTaggedUnion("version", "Selects the set of upper limits.", [
  defineObject(
    {
      ...ContextCommon,
      version: Type.Literal(1),
      ...defineContextBounds(96 * KIB, 64 * KIB, 1024, " `version: 2` raises this limit."),
    },
    "Low limits, for small tasks.",
  ),
  defineObject(
    { ...ContextCommon, version: Type.Literal(2), ...defineContextBounds(16 * MIB, 16 * MIB, 262_144) },
    "High limits, for typical tasks.",
  ),
]);

const McpCommon = {
  serverId: Type.Literal("workspace", { description: "The server's name." }),
  names: addDescription(
    defineUniqueArray(Type.Literal("mcp__workspace__read_file")),
    "The MCP tool if the profile has it, or else [].",
  ),
  effects: addDescription(
    defineUniqueArray(Type.Literal("read_only")),
    "[read_only] if the profile has the MCP tool, or else [].",
  ),
  idleTimeoutSeconds: addDescription(defineInteger(1, 2), "The idle timeout of a call, in seconds."),
  absoluteTimeoutSeconds: addDescription(
    defineInteger(1, 10),
    "The total timeout of a call, in seconds. At least `idleTimeoutSeconds`.",
  ),
};
const Mcp = defineConditional(
  { type: "object", anyOf: [{ required: ["transport"] }, { required: ["endpoint"] }] },
  defineObject(
    {
      ...McpCommon,
      transport: Type.Literal("sessionless-http-json-v1", {
        description: "The transport protocol of a remote server.",
      }),
      destinationRef: addDescription(
        Identifier,
        "The service's name, which its credential's binding must have too.",
      ),
      endpoint: addDescription(defineString(2048), "`https://HOST/mcp`, or `http://127.0.0.1:PORT/mcp`."),
      approvedAddresses: addDescription(
        defineArray(defineString(64), 1, 4),
        "The only IP addresses that Loopwright connects to. The hostname is never resolved through DNS.",
      ),
      credentialRef: addDescription(
        defineNullable(Identifier),
        "A credential to send as a bearer token, or null.",
      ),
    },
    "A remote server.",
  ),
  defineObject(
    { ...McpCommon, scriptDigest: defineDigest("the local MCP script") },
    "A script in the sandbox.",
  ),
);

export const RoleProfile = defineObject({
  id: addDescription(Identifier, "The profile's id, which a config's `profileRef` references."),
  selection: defineObject(
    {
      provider: addDescription(
        Identifier,
        "The model provider: one from the catalog, or any name with `customProvider`.",
      ),
      model: addDescription(defineString(256), "The model's id at that provider."),
      thinking: addDescription(
        ThinkingLevelSchema,
        "The thinking level. A model that does not support the level uses the nearest one.",
      ),
      api: addDescription(Type.Enum(WIRE_APIS), "The wire format."),
      customProvider: defineOptional(CustomProvider, "A compatible endpoint that is not in the catalog."),
    },
    "The model.",
  ),
  tools: addDescription(ToolNameList, "The tools that a task's role may use."),
  context: addDescription(Context, "The size limits of requests and replies."),
  runtimeRef: addDescription(Identifier, "An id in `runtimeProfiles`."),
  providerCredentialRef: addDescription(
    defineNullable(Identifier),
    "An id in `credentialBindings`, or null to send no API key.",
  ),
  mcp: defineOptional(Mcp, "The MCP server. Required by the tool `mcp__workspace__read_file`."),
});
export type RoleProfile = Static<typeof RoleProfile>;

export const RuntimeProfile = defineObject({
  id: addDescription(Identifier, "The profile's id, which a role profile's `runtimeRef` references."),
  dockerExecutable: addDescription(
    AbsolutePath,
    "The path of the Docker client. It is never executed, and a run warns if it is missing.",
  ),
  dockerSocket: addDescription(AbsolutePath, "The socket of the Docker engine."),
  identity: defineObject(
    {
      sdkIntegrity: Type.Literal("pi-sdk-v1", {
        description: "A label for the agent's SDK, which `graphDigest` pins.",
      }),
      graphDigest: defineDigest("Loopwright's lockfile"),
      imageDigest: addDescription(
        ImageDigest,
        "Pins the image. Write `sha256:<hash>`, and `loopwright pin` fills it in.",
      ),
      configDigest: defineDigest("the container's restrictions, mounts and setup"),
      profile: addDescription(Type.Enum(["linux/arm64", "linux/amd64"]), "The image's platform."),
    },
    "The runtime's pinned digests and platform.",
  ),
  image: ImageName,
  mounts: defineOptional(
    defineUniqueArray(AbsolutePath),
    "Directories of the runner that are mounted read-only in containers.",
  ),
  setup: SetupConfig,
});
export type RuntimeProfile = Static<typeof RuntimeProfile>;
