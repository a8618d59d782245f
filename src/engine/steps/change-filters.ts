import { setImmediate } from "node:timers/promises";
import type { FileChange } from "../../core/candidate.ts";
import { createErrorDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import { ScopeRules } from "../../core/scope.ts";
import { formatList } from "../../util/text.ts";
import type { GitObjectStore } from "../../workspace/git/object-store.ts";
import type { RunContext } from "../context.ts";

/**
 * Reverts the changes from `baseTree` to `stepTree` whose path or content has a credential. `exposure` then halts
 * the run, but the other changes are kept.
 */
export async function revertFilesWithSecrets(
  { store, vault, forceAbortSignal }: RunContext,
  baseTree: string,
  stepTree: string,
): Promise<{ tree: string; changes: FileChange[]; exposure: Diagnostic | null }> {
  const changes = await store.diffTrees(baseTree, stepTree);
  const contentsByPath = await store.readChangedFiles(changes);
  const exposedChanges: FileChange[] = [];
  for (const change of changes) {
    if (!vault.hasNoSecrets(change.path) || !vault.hasNoSecrets(contentsByPath.get(change.path) ?? ""))
      exposedChanges.push(change);
    // Scanning a large change takes seconds, so the event loop must be able to deliver a cancellation.
    await setImmediate();
    forceAbortSignal.throwIfAborted();
  }
  if (exposedChanges.length === 0) return { tree: stepTree, changes, exposure: null };
  const message = `A credential was found in ${formatList(exposedChanges.map(({ path }) => path))}, so those changes were reverted. If the credential is real, rotate it.`;
  const tree = await store.revertChanges(stepTree, exposedChanges);
  return {
    tree,
    changes: await store.diffTrees(baseTree, tree),
    exposure: createErrorDiagnostic("SECRET_EXPOSED", message),
  };
}

/**
 * Reverts the changes from `baseTree` to `stepTree` that match `patterns`. This must precede the merge, after which
 * the scope check cannot attribute a change to a step.
 */
export async function revertProtectedPaths(
  store: GitObjectStore,
  baseTree: string,
  stepTree: string,
  patterns: string[],
): Promise<{ tree: string; revertedPaths: string[] }> {
  const rules = new ScopeRules({ writable: [], protected: patterns, guardsCommands: false });
  const changes = patterns.length === 0 ? [] : await store.diffTrees(baseTree, stepTree);
  const protectedChanges = changes.filter(({ path }) => rules.validateUnprotected(path) !== null);
  return {
    tree: await store.revertChanges(stepTree, protectedChanges),
    revertedPaths: protectedChanges.map(({ path }) => path),
  };
}
