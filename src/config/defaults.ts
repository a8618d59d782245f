import { KIB } from "../core/limits.ts";

// Defaults shared by several formats. They are not in the schema modules, since loading a config builds no
// schema.

export const DEFAULT_TOOLS = ["read", "write", "edit", "bash"] as const;

/** Allows about 150,000 tokens of conversation, or the model's context window if that is smaller. */
export const DEFAULT_CONTEXT = {
  mode: "estimated_guard",
  workingWindowCeiling: 16_000_000,
  maxRequestBytes: 600_000,
  serviceMargin: 4 * KIB,
  toolReserve: 32 * KIB,
  maxOutputTokens: 16_384,
} as const;
