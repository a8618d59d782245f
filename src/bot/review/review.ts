import type { Diagnostic } from "../../core/diagnostic.ts";
import type { RunResult } from "../../core/result.ts";
import { createRepositoryClient } from "../../github/client.ts";
import { RemoteTreeReader } from "../../workspace/sources/remote-trees.ts";
import { reviewConfigs, type ConfigReview } from "./configs.ts";
import { fetchChangeAncestry } from "./change-under-review.ts";
import { ReviewConfigReader } from "./config-reader.ts";
import type { ReviewRequest } from "./request.ts";
import { resolveVerificationTask } from "./verification-task.ts";

export interface ChangeReview {
  head: string;
  configs: ConfigReview[];
  verification: { path: string; isOwn: boolean; result: RunResult } | null;
  /** The diagnostics that belong to neither a config nor the verification. */
  diagnostics: Diagnostic[];
}

/**
 * Reviews the configs that `request.change` affects, and verifies its scope and checks. Writes nothing to
 * GitHub.
 */
export async function reviewChange(request: ReviewRequest): Promise<ChangeReview> {
  const { change, operator, remote, apiUrl, verify } = request;
  const { head } = change;
  const repository = createRepositoryClient(operator.repository, {
    apiUrl,
    token: remote.token,
    signal: remote.signal,
  });
  const { base, mergeBase, firstCommit } = await fetchChangeAncestry(repository, change);
  const trees = await RemoteTreeReader.open(remote, [mergeBase, head, base]);
  const [before, after] = await Promise.all([trees.readTree(mergeBase), trees.readTree(head)]);
  const reader = new ReviewConfigReader(trees, operator);

  const configs = await reviewConfigs(reader, { before, after });
  const task = await resolveVerificationTask(reader, {
    change,
    firstCommit,
    after,
    getBaseTree: () => trees.readTree(base),
    verify,
  });
  if (!task.plan) return { head, configs, verification: null, diagnostics: task.diagnostics };
  const result = await (await import("./verify.ts")).verifyChange(task.plan, mergeBase, request);
  return { head, configs, verification: { path: task.path, isOwn: task.isOwn, result }, diagnostics: [] };
}

export function collectReviewDiagnostics({ configs, verification, diagnostics }: ChangeReview): Diagnostic[] {
  return [
    ...configs.flatMap((config) => config.diagnostics),
    ...diagnostics,
    ...(verification?.result.diagnostics ?? []),
  ];
}

export function isReviewEmpty({ configs, verification, diagnostics }: ChangeReview): boolean {
  return configs.length + diagnostics.length === 0 && verification === null;
}
