import {
  createErrorDiagnostic,
  isError,
  createWarningDiagnostic,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { buildIssueTaskNames, parseIssueTaskName } from "../../core/run-input.ts";
import type { Plan } from "../../core/plan.ts";
import { getTrailer, type GitHubCommit } from "../../publish/github/trailers.ts";
import type { RemoteTree } from "../../workspace/sources/remote-trees.ts";
import type { ChangeUnderReview } from "./change-under-review.ts";
import { getConfigTaskName, type ReviewConfigReader, type ReviewedConfig } from "./config-reader.ts";

/** Which changes are verified: Loopwright's own pull requests, all changes, or none. */
export type VerifyMode = "own" | "all" | "none";

/**
 * The task whose scope and checks a change is verified against, or the reasons why an expected task is
 * missing.
 */
export type VerificationTask =
  { plan: Plan; path: string; isOwn: boolean } | { plan: null; diagnostics: Diagnostic[] };

const NO_VERIFICATION_TASK: VerificationTask = { plan: null, diagnostics: [] };

interface VerificationTaskOptions {
  change: ChangeUnderReview;
  firstCommit: GitHubCommit | null;
  after: RemoteTree;
  /** Returns the tree of the target branch's tip. It is lazy, since most changes do not need it. */
  getBaseTree: () => Promise<RemoteTree>;
  verify: VerifyMode;
}

/** Always loads the task from the target branch, so that a change cannot choose its own scope and checks. */
export async function resolveVerificationTask(
  reader: ReviewConfigReader,
  options: VerificationTaskOptions,
): Promise<VerificationTask> {
  const { after, verify } = options;
  if (verify === "none") return NO_VERIFICATION_TASK;
  const originatingPath = await findOriginatingConfigPath(reader, options);
  if (originatingPath === null && verify === "own") return NO_VERIFICATION_TASK;

  const baseTree = await options.getBaseTree();
  const path = originatingPath ?? (await reader.getDefaultConfigPath(baseTree));
  const createUnverifiedDiagnostic = (
    reason: string,
    createDiagnostic = verify === "all" ? createErrorDiagnostic : createWarningDiagnostic,
  ): Diagnostic => createDiagnostic("EVIDENCE_UNAVAILABLE", `Scope and checks were not verified. ${reason}`);
  if (!baseTree.entries.has(path)) {
    const diagnostic = after.entries.has(path)
      ? createUnverifiedDiagnostic(
          `${path} applies to pull requests once it is merged.`,
          createWarningDiagnostic,
        )
      : createUnverifiedDiagnostic(
          `The target branch has no file ${path}. Name the task in the input \`config\`.`,
        );
    return { plan: null, diagnostics: [diagnostic] };
  }
  const { plan, diagnostics } = await reader.loadTrustedConfig(baseTree, path);
  if (plan) return { plan, path, isOwn: originatingPath !== null };
  const cause = diagnostics.find(isError) ?? diagnostics[0];
  const lineSuffix = cause?.line ? ` (line ${cause.line})` : "";
  const reason = `The target branch's ${path}${lineSuffix} produces no plan in this job: ${cause?.message ?? "The task cannot be run."}`;
  return { plan: null, diagnostics: [createUnverifiedDiagnostic(reason)] };
}

/**
 * Returns the config of the task that opened the pull request, or null. The head branch's name can be
 * trusted, since creating it needs write access.
 */
async function findOriginatingConfigPath(
  reader: ReviewConfigReader,
  { change: { pull }, firstCommit, getBaseTree }: VerificationTaskOptions,
): Promise<string | null> {
  const taskTrailer = firstCommit && getTrailer(firstCommit, "Task");
  const runId = firstCommit && getTrailer(firstCommit, "Run");
  if (!pull || pull.isFork || !runId) return null;
  const baseTree = await getBaseTree();
  const { issueNumber } = parseIssueTaskName(taskTrailer ?? "");
  const [configs = []] = await reader.listConfigs([baseTree]);
  for (const [path] of configs) {
    const config = await reader.loadUntrustedConfig(baseTree, path);
    const taskName = getConfigTaskName(config);
    const branchPrefix = getHeadBranchPrefix(config);
    if (taskName === null || branchPrefix === null) continue;
    const expected =
      issueNumber === null
        ? { name: taskName, headBranchPrefix: branchPrefix }
        : buildIssueTaskNames(taskName, branchPrefix, issueNumber);
    if (expected.name === taskTrailer && pull.headBranch === expected.headBranchPrefix + runId) return path;
  }
  return null;
}

function getHeadBranchPrefix({ plan, controller }: ReviewedConfig): string | null {
  if (plan) return plan.publication?.headBranchPrefix ?? null;
  const publication = controller?.spec.publication;
  return publication?.mode === "pull_request" ? publication.headBranchPrefix : null;
}
