import type { Diagnostic } from "../../core/diagnostic.ts";
import type { Finding } from "../../core/outcome.ts";
import type { StepChanges } from "../../journal/entry.ts";
import { formatList, truncateMiddle } from "../../util/text.ts";
import { mergeTrees } from "../../workspace/git/merge.ts";
import type { WorkTreeSnapshot } from "../../workspace/overlay/snapshot.ts";
import type { RunContext } from "../context.ts";
import { replayJournal } from "../state/replay.ts";
import { revertFilesWithSecrets, revertProtectedPaths } from "./change-filters.ts";

const MAX_FINDING_LENGTH = 16_000;

/** The files that a step of any kind left in its container. */
export interface StepOutput {
  stepId: string;
  /** The tree that the step started from. */
  baseTree: string;
  snapshot: WorkTreeSnapshot;
  /** Globs that this step may not change, in addition to the Plan's scope. */
  protectedGlobs: string[];
}

export interface AppliedChanges {
  /** The value for the `work` key of the step's final journal event. */
  work: StepChanges;
  /** The step's own tree, filtered and not merged. */
  stepTree: string;
  /** Set if a file contained a credential, which must halt the run. */
  secretExposure: Diagnostic | null;
}

/**
 * Filters a step's `output`, merges it into the run's Candidate and stores the result. `recordEnd` must journal the
 * step's end with `work`. Calls are serialized until it returns, since each merge builds on the previous one.
 */
export function applyChanges(
  context: RunContext,
  { stepId, baseTree, snapshot, protectedGlobs }: StepOutput,
  recordEnd: (applied: AppliedChanges) => void | Promise<void>,
): Promise<void> {
  const { directory, journal, vault, store, candidateStore } = context;
  return candidateStore.mergeMutex.runExclusive(async () => {
    const current = replayJournal(journal.entries).candidate ?? store.base;
    const allowed = await revertProtectedPaths(store, baseTree, snapshot.candidate.tree, protectedGlobs);
    const filtered = await revertFilesWithSecrets(context, baseTree, allowed.tree);
    const { tree, conflict } = await mergeTrees(store, baseTree, current.tree, filtered.tree);
    const candidate =
      tree === snapshot.candidate.tree ? snapshot.candidate : await store.createCandidate(tree);
    await candidateStore.saveCandidate(candidate);
    context.forceAbortSignal.throwIfAborted();

    const findings: Finding[] = [];
    const addFinding = (reason: string, text: string): void => {
      findings.push({
        source: stepId,
        reason,
        text: truncateMiddle(vault.redactText(text), MAX_FINDING_LENGTH),
      });
    };
    if (snapshot.rejectionMessages.length > 0) {
      addFinding(
        "files_refused",
        `Some files could not be kept, and are gone from the work tree: ${formatList(snapshot.rejectionMessages, 1)}.\n` +
          "All other changes are kept. If these files are generated, delete any that remain, and remove them " +
          "after each command that generates them, or have git ignore them. Recreate those that the change " +
          `needs, within the limits.\n${snapshot.rejectionMessages.join("\n")}`,
      );
    }
    if (allowed.revertedPaths.length > 0) {
      addFinding(
        "forbidden_path",
        `This step may not change ${formatList(allowed.revertedPaths)}, so those changes were reverted. Complete the task without them.`,
      );
    }
    if (snapshot.sizeLimitMessage)
      addFinding("too_large", `${snapshot.sizeLimitMessage} Reduce the change to fit the limit.`);
    if (conflict) {
      directory.writeFile(`conflicts/${stepId}.patch`, vault.redactText(conflict.patch));
      const remedy = "The files now hold the other step's version. Make your change to them again. It was:";
      addFinding(
        "merge_conflict",
        `Another step also changed ${formatList(conflict.paths)}.\n${remedy}\n${conflict.patch}`,
      );
    }
    await recordEnd({
      work: { candidate, paths: filtered.changes.map(({ path }) => path), findings },
      stepTree: filtered.tree,
      secretExposure: filtered.exposure,
    });
  });
}
