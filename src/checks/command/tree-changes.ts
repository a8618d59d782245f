import type { Candidate } from "../../core/candidate.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import { formatList } from "../../util/text.ts";
import { checkScope } from "../scope/run.ts";
import {
  createBlockedOutcome,
  createFailedOutcome,
  type CheckOutcomeDetails,
  type CheckContext,
} from "../context.ts";

const CANDIDATE_REMEDY =
  "That does not happen on the base commit, so correct the part of the change that causes these files to be written.";

/** A run of a check or of setup that modified tracked files. */
export interface TreeChange {
  /** The subject of a sentence, such as "Setup". */
  actor: string;
  changes: string[];
  /** The Candidate with `changes` applied. */
  result: Candidate;
  /** Runs the command on `candidate`, and returns the tracked files that it changed, or null if that needs network. */
  listChanges: (candidate: Candidate) => Promise<string[] | null>;
}

/**
 * Returns null if the scope allows the agent to make the command's edits. Otherwise the outcome is `blocked` if the
 * command also writes one of those files with the base commit's sources, and `failed` if the Candidate is the cause.
 */
export async function evaluateOutOfScopeChanges(
  change: TreeChange,
  details: CheckOutcomeDetails,
  { plan, store }: CheckContext,
): Promise<CheckOutcome | null> {
  const { actor, changes, result } = change;
  const violations = new Set((await checkScope(plan, result, store)).paths);
  const paths = changes.filter((path) => violations.has(path));
  if (paths.length === 0) return null;
  // A generator changes nothing on a base commit that is up to date, so it is first given outdated output files.
  const requested = new Set(paths);
  const edits = result.changes.filter(({ path }) => requested.has(path));
  const outdatedBase = await store.createCandidate(await store.editTree(store.base.tree, edits));
  const summary = `${actor} changed tracked files that the agent may not change: ${formatList(paths)}.`;
  if (
    !(await changesAnyPath(change, outdatedBase, paths)) &&
    !(await changesAnyPath(change, store.base, paths))
  )
    return createFailedOutcome("tree_changed", `${summary} ${CANDIDATE_REMEDY}`, details);
  return createBlockedOutcome(
    "tree_changed",
    `${summary} Make them writable and not protected in the task's scope, or change the command so that it does not write them.`,
    details,
  );
}

/** Returns true if the command changes one of `paths` when it runs on `candidate`, or if it cannot run there. */
async function changesAnyPath(
  { listChanges }: TreeChange,
  candidate: Candidate,
  paths: readonly string[],
): Promise<boolean> {
  const changes = await listChanges(candidate);
  return changes === null || !new Set(changes).isDisjointFrom(new Set(paths));
}

/**
 * Returns the outcome for a command that modified tracked files within the scope. Runs the command again on its
 * result, to find out whether its edits are stable.
 */
export async function evaluateTreeChange(
  change: TreeChange,
  details: CheckOutcomeDetails,
  { candidate, store }: CheckContext,
): Promise<CheckOutcome> {
  const { actor, changes, result } = change;
  const repeatedChanges = await change.listChanges(result);
  const summary = `${actor} changed tracked files: ${formatList(changes)}.`;
  if (repeatedChanges === null) {
    const remedy =
      "A change to a dependency manifest cannot be checked without allow-network. Commit these edits first, or change the command so that it does not write them.";
    return createBlockedOutcome("tree_changed", `${summary} ${remedy}`, details);
  }
  const addedPaths = new Set(candidate.changes.flatMap(({ path, before }) => (before ? [] : path)));
  const unstablePaths = repeatedChanges.filter((path) => !addedPaths.has(path));
  if (unstablePaths.length > 0) {
    const cause = `${actor} changes these tracked files on every run: ${formatList(unstablePaths)}.`;
    const remedy = "Untrack and ignore them, or change the command so that it does not write them.";
    return (await changesAnyPath(change, store.base, unstablePaths))
      ? createBlockedOutcome("tree_changed", `${cause} ${remedy}`, details)
      : createFailedOutcome("tree_changed", `${cause} ${CANDIDATE_REMEDY}`, details);
  }
  if (repeatedChanges.length > 0)
    return createFailedOutcome(
      "tree_changed",
      `${summary} These are new in this change and differ on every run, so delete them: ${formatList(repeatedChanges)}.`,
      details,
    );
  const patch = await store.createPatch(candidate.tree, result.tree, { binary: false });
  return createFailedOutcome(
    "tree_changed",
    `${summary} Make those edits part of the change: run the command, or apply the diff in the output.`,
    {
      ...details,
      detail: `${details.detail ?? ""}\n${patch.toString()}`.trimStart(),
    },
  );
}
