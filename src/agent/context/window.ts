import { DiagnosticError } from "../../core/diagnostic.ts";
import type { LimitNames } from "../../core/plan.ts";
import type { Role } from "../../core/role.ts";

/** Code and English average between three and four bytes per token. */
const BYTES_PER_TOKEN = { initial: 3, max: 4 };

/** A request is too large. The step ends unless a compaction makes it fit. */
export class ContextOverflowError extends DiagnosticError {
  constructor(message: string) {
    super("CONTEXT_LIMIT", message);
  }
}

export function getMaxOutputTokens({ context, model }: Role): number {
  return Math.min(context.maxOutputTokens, model.maxTokens);
}

export type ContextLimitNames = Pick<LimitNames, "maxRequestBytes" | "workingWindowCeiling" | "contextMode">;

/** Computes and enforces the maximum size of a role's requests. */
export class ContextWindow {
  readonly #role: Role;
  readonly #limitNames: ContextLimitNames;
  #bytesPerToken: number;
  #providerLimit = Infinity;

  constructor(role: Role, limitNames: ContextLimitNames) {
    this.#limitNames = limitNames;
    this.#role = role;
    this.#bytesPerToken = role.context.mode === "proven_bound" ? 1 : BYTES_PER_TOKEN.initial;
  }

  get maxRequestBytes(): number {
    return this.getTightestBound().bytes;
  }

  assertFits(requestBytes: number): void {
    const { bytes, remedy } = this.getTightestBound();
    if (requestBytes <= bytes) return;
    throw new ContextOverflowError(
      `A request of role "${this.#role.id}" needs ${requestBytes} bytes that compaction cannot shorten, but the limit ` +
        `is ${Math.max(0, bytes)} bytes. Shorten the goal, prompt or instructions${remedy ? `, or ${remedy}` : ""}.`,
    );
  }

  recordUsage(requestBytes: number, inputTokens: number): void {
    if (this.#role.context.mode === "proven_bound") return;
    this.#bytesPerToken = Math.min(Math.max(1, requestBytes / inputTokens), BYTES_PER_TOKEN.max);
  }

  /** Lowers the limit after the provider rejected a request of `requestBytes` as too long. */
  recordRejection(requestBytes: number): void {
    this.#providerLimit = Math.floor(requestBytes * 0.75);
  }

  /** Returns the lowest bound. `remedy` says how to raise it, or is null if the config format cannot. */
  getTightestBound(): { bytes: number; remedy: string | null } {
    const { maxRequestBytes, workingWindowCeiling, contextMode } = this.#limitNames;
    const formatRemedy = (name: string | undefined): string | null => (name ? `raise ${name}` : null);
    const { context, model } = this.#role;
    const outputCap = getMaxOutputTokens(this.#role);
    const reservedBytes = context.serviceMargin + context.toolReserve;
    return [
      { bytes: context.maxRequestBytes, remedy: formatRemedy(maxRequestBytes) },
      {
        bytes: context.workingWindowCeiling - outputCap - reservedBytes,
        remedy: formatRemedy(workingWindowCeiling),
      },
      {
        bytes: Math.floor((model.contextWindow - outputCap) * this.#bytesPerToken) - reservedBytes,
        remedy:
          `choose a model whose context window is above ${model.contextWindow} tokens` +
          (context.mode === "proven_bound" && contextMode
            ? `, or set ${contextMode} to estimated_guard`
            : ""),
      },
      { bytes: this.#providerLimit, remedy: "choose a model that takes longer requests" },
    ].reduce((tightest, bound) => (bound.bytes < tightest.bytes ? bound : tightest));
  }
}
