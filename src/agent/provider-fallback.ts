import type { Diagnostic } from "../core/diagnostic.ts";
import type { Role } from "../core/role.ts";
import type { JournalEntry, JournalEvent } from "../journal/entry.ts";
import type { Journal } from "../journal/journal.ts";

// Providers are tried in order, and the journal records which have failed. There are two kinds of chain:
// - A role's models. A failure applies to every step of the role, and the conversation continues with the next model.
// - A step's cascade of roles. A failure applies until the step ends, and the step restarts with the next role.

/** Beyond these, a model that has a fallback is not retried. */
const FALLBACK_THRESHOLDS = { retryCount: 2, delayMs: 60_000 };

interface ProviderFailure<Id> {
  id: Id;
  cause: string;
}

/** How the journal stores the failures of one chain, whose providers are identified by `Id`. */
interface FailureFormat<Id> {
  createEvent(failure: ProviderFailure<Id>): JournalEvent;
  /** Returns null if `entry` is not a failure in this chain. */
  parseEntry(entry: JournalEntry): ProviderFailure<Id> | null;
  /** Returns true if `entry` clears the chain's earlier failures. A resume always clears them. */
  isReset?(entry: JournalEntry): boolean;
}

export interface ProviderSelection<Id> {
  /** The providers to try, in order. */
  remaining: Id[];
  skipped: ProviderFailure<Id>[];
}

/** Decides from the journal which providers of a chain remain. It keeps no state, so parallel steps agree. */
export class ProviderFallback<Id> {
  readonly #journal: Journal;
  readonly #format: FailureFormat<Id>;

  constructor(journal: Journal, format: FailureFormat<Id>) {
    this.#journal = journal;
    this.#format = format;
  }

  listFailures(): ProviderFailure<Id>[] {
    const { entries } = this.#journal;
    // The cause may have been fixed before the run was resumed.
    const resetIndex = entries.findLastIndex(
      (entry) => entry.type === "resumed" || this.#format.isReset?.(entry),
    );
    return entries.slice(resetIndex + 1).flatMap((entry) => this.#format.parseEntry(entry) ?? []);
  }

  /** Splits `ids` into the providers to try, and those that have failed or for which `getSkipReason` has a reason. */
  selectProviders(ids: readonly Id[], getSkipReason?: (id: Id) => string | undefined): ProviderSelection<Id> {
    const failures = this.listFailures();
    const selection: ProviderSelection<Id> = { remaining: [], skipped: [] };
    for (const id of ids) {
      const cause = getSkipReason?.(id) ?? failures.find((failure) => failure.id === id)?.cause;
      if (cause === undefined) selection.remaining.push(id);
      else selection.skipped.push({ id, cause });
    }
    return selection;
  }

  /** Journals that provider `id` failed, unless a parallel step has already done so. */
  recordFailure(id: Id, cause: string): void {
    if (this.listFailures().some((failure) => failure.id === id)) return;
    this.#journal.append(this.#format.createEvent({ id, cause }));
  }
}

/** Creates the chain of a role's models. An id is an index in the role's `model` followed by its `fallbacks`. */
export function createModelFallback(journal: Journal, roleId: string): ProviderFallback<number> {
  return new ProviderFallback(journal, {
    // `position` is the index of the model that takes over.
    createEvent: ({ id, cause }) => ({ type: "model_replaced", roleId, position: id + 1, cause }),
    parseEntry: (entry) =>
      entry.type === "model_replaced" && entry.roleId === roleId
        ? { id: entry.position - 1, cause: entry.cause }
        : null,
  });
}

/** Creates the chain of a step's cascade. An id is a role's id. */
export function createCascadeFallback(journal: Journal, stepId: string): ProviderFallback<string> {
  return new ProviderFallback(journal, {
    createEvent: ({ id, cause }) => ({ type: "provider_failed", stepId, roleId: id, cause }),
    parseEntry: (entry) =>
      entry.type === "provider_failed" && entry.stepId === stepId
        ? { id: entry.roleId, cause: entry.cause }
        : null,
    isReset: (entry) =>
      entry.type === "agent_finished" && entry.stepId === stepId && entry.outcome.status !== "halted",
  });
}

/** Returns true if `diagnostic` is a failure of the provider, which another provider may not have. */
export function isProviderFailure({ code }: Diagnostic): boolean {
  return code === "PROVIDER_REFUSED" || code === "PROVIDER_UNAVAILABLE";
}

/** Returns the reason to fall back instead of retrying the role's model after `delayMs`, or null to retry. */
export function getFallbackReason({ fallbacks }: Role, retryCount: number, delayMs: number): string | null {
  if (fallbacks.length === 0) return null;
  if (retryCount >= FALLBACK_THRESHOLDS.retryCount)
    return `The request failed ${retryCount + 1} times in a row.`;
  return delayMs > FALLBACK_THRESHOLDS.delayMs
    ? `The retry delay exceeds ${FALLBACK_THRESHOLDS.delayMs / 1000} seconds.`
    : null;
}
