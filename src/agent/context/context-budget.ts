import type { Tool } from "@earendil-works/pi-ai";
import { measureJsonBytes } from "./truncate.ts";
import type { AgentPrompt } from "./transcript.ts";

/** An upper bound on the model's name, the settings and each API's envelope. */
const FRAMING_BYTES = 1024;
const MIN_SECTION_BYTES = 256;

/**
 * The maximum bytes of each part of a conversation. `summaryBytes` and `keptMessageBytes` add up to less than the
 * available bytes, so that one compaction is always enough.
 */
export interface ContextBudget {
  /** Inputs, a diff and findings, in the opening message. */
  promptSectionBytes: number;
  findingBytes: number;
  toolResultBytes: number;
  turnResultBytes: number;
  summaryBytes: number;
  keptMessageBytes: number;
}

/** Returns the bytes of a request that no compaction removes. */
export function measureFixedBytes(prompt: AgentPrompt, tools: readonly Tool[]): number {
  return measureJsonBytes(prompt) + measureJsonBytes(tools) + FRAMING_BYTES;
}

export function computeContextBudget(
  maxRequestBytes: number,
  prompt: AgentPrompt,
  tools: readonly Tool[],
): ContextBudget {
  const availableBytes = maxRequestBytes - measureFixedBytes(prompt, tools);
  const allocateBytes = (fraction: number): number =>
    Math.max(MIN_SECTION_BYTES, Math.floor(availableBytes * fraction));
  return {
    promptSectionBytes: allocateBytes(1 / 2),
    findingBytes: allocateBytes(1 / 3),
    toolResultBytes: allocateBytes(1 / 3),
    turnResultBytes: allocateBytes(1 / 2),
    summaryBytes: allocateBytes(1 / 4),
    keptMessageBytes: allocateBytes(2 / 3),
  };
}
