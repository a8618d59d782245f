export const TOOL_NAMES = ["read", "write", "edit", "bash", "codemode", "mcp__workspace__read_file"] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type ThinkingLevel = (typeof THINKING_LEVELS)[number];

export const WIRE_APIS = ["anthropic-messages", "openai-completions", "openai-responses"] as const;
export type WireApi = (typeof WIRE_APIS)[number];

export interface Role {
  id: string;
  model: Model;
  /** Tried in order, each after the previous model has failed permanently. */
  fallbacks: Model[];
  tools: ToolName[];
  context: ContextBounds;
  /** Null unless `tools` has the MCP tool. */
  mcp: McpServer | null;
}

/** A fully resolved model: a catalog entry or a custom provider, with any base URL override applied. */
export interface Model {
  provider: string;
  id: string;
  api: WireApi;
  baseUrl: string;
  credentialRef: string | null;
  thinking: ThinkingLevel;
  reasoning: boolean;
  contextWindow: number;
  maxTokens: number;
  /** Null if the price is unknown, which differs from a price of 0. */
  price: ModelPrice | null;
  /** Send the key as a bearer token on `anthropic-messages` too. */
  authHeader: boolean;
  headers: Record<string, string>;
  thinkingLevelMap?: Partial<Record<ThinkingLevel, string | null>>;
  samplingParams?: Record<string, unknown>;
  samplingParamsByThinkingLevel?: Partial<Record<ThinkingLevel, Record<string, unknown>>>;
  compat?: Record<string, unknown>;
}

/** US dollars per million tokens. */
export interface TokenRates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ModelPrice extends TokenRates {
  /** Rates that replace the ones above for a whole request with more input than `inputTokensAbove`. */
  tiers?: (TokenRates & { inputTokensAbove: number })[];
}

export interface ContextBounds {
  /** `proven_bound` counts one token a byte; `estimated_guard` estimates from reported usage. */
  mode: "proven_bound" | "estimated_guard";
  workingWindowCeiling: number;
  maxRequestBytes: number;
  serviceMargin: number;
  toolReserve: number;
  /** The output limit of one response: the lower of the profile's and the task's. */
  maxOutputTokens: number;
}

export type McpServer = { idleTimeoutMs: number; absoluteTimeoutMs: number } & (
  | { transport: "local" }
  | { transport: "http"; endpoint: string; approvedAddresses: string[]; credentialRef: string | null }
);
