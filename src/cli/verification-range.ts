import { DiagnosticError } from "../core/diagnostic.ts";
import type { Plan } from "../core/plan.ts";
import type { LocalSource } from "../workspace/sources/local.ts";
import { BASE_REVISION_SETTING } from "../workspace/sources/source.ts";

export interface VerificationRange {
  baseCommit: string;
  headCommit: string;
}

/** Returns the commits that `verify` compares: `head`, and its merge base with `base` or the plan's default. */
export async function resolveVerificationRange(
  plan: Pick<Plan, "target" | "publication">,
  { base, head }: { base?: string; head: string },
  source: LocalSource,
): Promise<VerificationRange> {
  const headCommit = await source.resolveCommit(head, "--head");
  const requireMergeBase = async (baseName: string, tipCommit: string | null): Promise<string> => {
    const mergeBase = tipCommit && (await source.findMergeBase(tipCommit, headCommit));
    if (mergeBase) return mergeBase;
    throw new DiagnosticError(
      "TARGET_MISMATCH",
      `The clone has no merge base of "${head}" and "${baseName}". Fetch their history, or name a commit with --base.`,
    );
  };

  const { baseRevision } = plan.target;
  if (base !== undefined || !["HEAD", "@"].includes(baseRevision)) {
    const revision = base ?? baseRevision;
    const tipCommit = await source.resolveCommit(
      revision,
      base === undefined ? BASE_REVISION_SETTING : "--base",
    );
    return { baseCommit: await requireMergeBase(revision, tipCommit), headCommit };
  }

  const branch = plan.publication?.targetBranch ?? (await source.getDefaultBranch());
  const mergeBase = await requireMergeBase(branch, await source.findTargetBranchTip(branch));
  // A commit of the target branch is its own merge base, and an empty diff cannot fail the scope check.
  // Its first parent is used instead; a root commit has none.
  const parentCommit =
    mergeBase === headCommit ? await source.findMergeBase(`${headCommit}~`, headCommit) : null;
  return { baseCommit: parentCommit ?? mergeBase, headCommit };
}
