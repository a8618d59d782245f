import { SYMLINK_MODE } from "../../core/candidate.ts";
import {
  createErrorDiagnostic,
  isError,
  createWarningDiagnostic,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { listParentPaths } from "../../util/glob.ts";
import { formatList } from "../../util/text.ts";
import type { ReportGraphNode } from "../../report/document.ts";
import { diffRemoteTrees, type RemoteTree } from "../../workspace/sources/remote-trees.ts";
import { isSkillDirectory } from "../permission-diff/files.ts";
import {
  computePermissionDiff,
  type PermissionDiff,
  type ComparedTrees,
} from "../permission-diff/config-diff.ts";
import { buildStepGraph } from "./graph.ts";
import { getConfigTaskName, type ReviewConfigReader, type ReviewedConfig } from "./config-reader.ts";

/** The effect of a change on one config. */
export interface ConfigReview {
  path: string;
  /** An `affected` config is unchanged, but reads or runs a file that has changed. */
  state: "added" | "changed" | "moved" | "deleted" | "affected";
  diagnostics: Diagnostic[];
  /** Null if the proposed version has neither a Plan nor a document that can be compared. */
  permissionDiff: PermissionDiff | null;
  steps: ReportGraphNode[];
}

/** Reviews each config that differs between `before` and `after`, or that references a file that does. */
export async function reviewConfigs(
  reader: ReviewConfigReader,
  { before, after }: ComparedTrees,
): Promise<ConfigReview[]> {
  const changedPaths = diffRemoteTrees(before, after);
  const [baseConfigs = new Map<string, null>(), headConfigs = baseConfigs] = await reader.listConfigs([
    before,
    after,
  ]);
  // A config can depend only on a path that appears in its text, so most changes need no config to be loaded.
  const skillDirectories = [...changedPaths]
    .flatMap(listParentPaths)
    .filter((path) => isSkillDirectory(path, before) || isSkillDirectory(path, after));
  // A symlink may point to any changed file.
  const symlinkPaths = [...after.entries].flatMap(([path, { mode }]) => (mode === SYMLINK_MODE ? path : []));
  const baseNames = [
    ...new Set(
      [...changedPaths, ...skillDirectories, ...symlinkPaths].map((path) =>
        path.slice(path.lastIndexOf("/") + 1),
      ),
    ),
  ];
  const affectedConfigs = [...headConfigs].filter(
    ([path, bytes]) => changedPaths.has(path) || baseNames.some((name) => bytes?.includes(name)),
  );

  const deletedConfigs = new Map<string, ReviewedConfig>();
  for (const path of baseConfigs.keys().filter((oldPath) => !headConfigs.has(oldPath)))
    deletedConfigs.set(path, await reader.loadUntrustedConfig(before, path));

  const reviews: ConfigReview[] = [];
  for (const [path] of affectedConfigs) {
    const config = await reader.loadUntrustedConfig(after, path);
    const name = getConfigTaskName(config);
    const [previousPath] = baseConfigs.has(path)
      ? [path]
      : ([...deletedConfigs].find(([, deletedConfig]) => name && getConfigTaskName(deletedConfig) === name) ??
        []);
    const previousConfig =
      previousPath === undefined
        ? null
        : (deletedConfigs.get(previousPath) ?? (await reader.loadUntrustedConfig(before, previousPath)));
    if (previousPath !== undefined) deletedConfigs.delete(previousPath);

    const state = !previousConfig
      ? "added"
      : previousPath !== path
        ? "moved"
        : changedPaths.has(path)
          ? "changed"
          : "affected";
    const isRenamed = name !== null && name !== (previousConfig && getConfigTaskName(previousConfig));
    const nameConflicts = isRenamed
      ? await findNameConflicts(reader, after, [...headConfigs.keys()], path, name)
      : [];
    const review: ConfigReview = {
      path,
      state,
      diagnostics: [...config.diagnostics, ...nameConflicts],
      permissionDiff: await computePermissionDiff(reader, previousConfig, config, { before, after }),
      steps: buildStepGraph(config, previousConfig),
    };
    reviews.push(
      ...(previousConfig && state === "affected" ? filterNewFindings(review, previousConfig) : [review]),
    );
  }
  const deletedReview = {
    state: "deleted",
    diagnostics: [],
    permissionDiff: { against: "plan", changes: [] },
    steps: [],
  } satisfies Partial<ConfigReview>;
  return [...reviews, ...deletedConfigs.keys().map((path) => ({ ...deletedReview, path }))];
}

async function findNameConflicts(
  reader: ReviewConfigReader,
  tree: RemoteTree,
  paths: string[],
  file: string,
  name: string,
): Promise<Diagnostic[]> {
  for (const otherPath of paths.filter((path) => path !== file)) {
    if (getConfigTaskName(await reader.loadUntrustedConfig(tree, otherPath)) !== name) continue;
    const message = `The task of ${otherPath} is called "${name}" too, and the two would share a pull request. Rename one.`;
    return [createErrorDiagnostic("CONFIG_REFERENCE", message, { file })];
  }
  return [];
}

/** Drops the diagnostics that an unedited config already had. Returns no review if nothing new remains. */
function filterNewFindings(review: ConfigReview, previousConfig: ReviewedConfig): ConfigReview[] {
  const knownDiagnostics = new Set(
    previousConfig.diagnostics.map((diagnostic) => JSON.stringify(diagnostic)),
  );
  const diagnostics = review.diagnostics.filter(
    (diagnostic) => !knownDiagnostics.has(JSON.stringify(diagnostic)),
  );
  const hasNewFindings = diagnostics.length > 0 || (review.permissionDiff?.changes.length ?? 0) > 0;
  return hasNewFindings ? [{ ...review, diagnostics }] : [];
}

/** Also returns true if the permissions could not be compared. */
export function canWidenPermissions({ permissionDiff, state, diagnostics }: ConfigReview): boolean {
  if (!permissionDiff) return state !== "affected" || diagnostics.some(isError);
  return permissionDiff.changes.some(({ effect }) => effect === "widens");
}

/** Returns warnings for annotations, which are visible even if the job cannot write a comment. */
export function buildWideningWarnings({ path, permissionDiff }: ConfigReview): Diagnostic[] {
  const descriptions = (permissionDiff?.changes ?? [])
    .filter(({ effect }) => effect === "widens")
    .map(({ description }) => description);
  const message = `This lets the agent do more: ${formatList(descriptions, 10)}. The job's summary has the values.`;
  return descriptions.length > 0
    ? [createWarningDiagnostic("AUTHORITY_WIDENED", message, { file: path })]
    : [];
}
