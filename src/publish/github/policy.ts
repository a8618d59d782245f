import { computeCandidateDigest, SYMLINK_MODE, type FileMode } from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import { LIMITS, MIB } from "../../core/limits.ts";
import { isBranchName } from "../../util/git-refs.ts";
import { ScopeRules } from "../../core/scope.ts";
import { formatList } from "../../util/text.ts";
import { MAX_REQUEST_LIFETIME_MS, type PublicationRequest } from "../protocol/messages.ts";
import { quoteTruncated, rejectPublication } from "./errors.ts";

/** The limits on what a publisher may write, regardless of the request. */
export interface PublisherPolicy {
  /** An empty list allows every repository that the credential can access. */
  repositories: string[];
  /** An empty list allows every branch. */
  targetBranches: string[];
  headBranchPrefixes: string[];
  protected: string[];
  allowWorkflows: boolean;
  /** Whether a revision may be added to a pull request whose branch is outside the prefixes. */
  allowOtherBranches: boolean;
  /** The key in the endpoint's config file that has this policy. Undefined if the policy comes from flags. */
  keyName?: string;
}

/** Validating a path uses memory for each of its parent directories. */
const MAX_PATH_DEPTH = 128;

export interface WrittenFile {
  path: string;
  mode: FileMode;
  bytes: Buffer;
}

/** A request's changes, decoded and validated. */
export interface ValidatedEdits {
  written: WrittenFile[];
  deleted: string[];
  touchesWorkflows: boolean;
}

/** Runs every check that needs no request to GitHub. Throws PUBLICATION_REFUSED for the first that fails. */
export function validateRequest(
  request: PublicationRequest,
  policy: PublisherPolicy,
  now: number,
): ValidatedEdits {
  if (Number(request.expiresAtMs) > now + MAX_REQUEST_LIFETIME_MS) {
    rejectPublication(
      `expiresAtMs is more than ${MAX_REQUEST_LIFETIME_MS / 60_000} minutes ahead. Check the clocks of the run and the publisher.`,
    );
  }
  if (request.candidateDigest !== computeCandidateDigest(request.baseCommit, request.candidate.tree)) {
    rejectPublication(
      "candidateDigest is not the digest of baseCommit and candidate.tree, so the evidence is for another change.",
    );
  }
  assertDestinationAllowed(request, policy);
  const { changes } = request.candidate;
  const written = changes.flatMap((change) =>
    "deleted" in change
      ? []
      : { path: change.path, mode: change.mode, bytes: Buffer.from(change.contentBase64, "base64") },
  );
  const paths = changes.map(({ path }) => path);
  assertWithinLimits(paths, written);
  assertConsistentPaths(paths, written);

  const violation = findProtectedPathViolation(policy.protected, paths, written);
  if (violation)
    rejectPublication(`${violation}, by the publisher's policy. Keep it out of the task's scope.`);
  const touchesWorkflows = findProtectedPathViolation([".github/workflows"], paths, written) !== null;
  if (touchesWorkflows && !policy.allowWorkflows) {
    rejectPublication(
      `The change touches .github/workflows. The publisher needs ${formatSettingName(policy, "--allow-workflows", "allowWorkflows")} and the \`workflows: write\` permission for that.`,
    );
  }
  return {
    written,
    deleted: changes.filter((change) => "deleted" in change).map(({ path }) => path),
    touchesWorkflows,
  };
}

/** Applies to lookups too, so that a key reveals nothing about repositories that it may not write to. */
export function assertDestinationAllowed(
  {
    repository,
    headBranch,
    targetBranch,
    runId,
  }: Pick<PublicationRequest, "repository" | "headBranch" | "targetBranch" | "runId">,
  policy: PublisherPolicy,
): void {
  const { repositories, targetBranches, headBranchPrefixes } = policy;
  if (
    repositories.length > 0 &&
    !repositories.some((allowed) => allowed.toLowerCase() === repository.toLowerCase())
  ) {
    rejectPublication(
      `The publisher may not write to ${quoteTruncated(repository)}. Add it ${formatSettingName(policy, "with --repository", "to repositories")}.`,
    );
  }
  const invalidBranch = [headBranch, targetBranch].find((branch) => !isBranchName(branch));
  if (invalidBranch)
    rejectPublication(
      `${quoteTruncated(invalidBranch)} is not a valid branch name. Check the publication's branches and the run id.`,
    );
  if (targetBranches.length > 0 && !targetBranches.includes(targetBranch))
    rejectPublication(
      `The publisher may not propose changes to ${quoteTruncated(targetBranch)}. Add it to ${formatSettingName(policy, "its targetBranches", "targetBranches")}.`,
    );
  if (!headBranchPrefixes.some((prefix) => headBranch.startsWith(prefix))) {
    rejectPublication(
      `The publisher only writes branches that start with ${formatList(headBranchPrefixes.map(quoteTruncated), 2)}. Change headBranchPrefix, or ${formatSettingName(policy, "its --head-prefix", "headBranchPrefixes")}.`,
    );
  }
  if (!headBranch.endsWith(runId) || headBranch === targetBranch) {
    rejectPublication("headBranch must end with the run id, and differ from targetBranch.");
  }
}

/** Returns the name of a setting in the form that the operator used: a flag, or a key of the config file. */
function formatSettingName({ keyName }: PublisherPolicy, asFlag: string, inFile: string): string {
  return keyName === undefined ? asFlag : `${inFile} under its key "${keyName}"`;
}

function assertWithinLimits(paths: string[], written: WrittenFile[]): void {
  const { candidateFiles, candidateBytes, fileBytes } = LIMITS;
  if (paths.length > candidateFiles)
    rejectPublication(`The change has more than ${candidateFiles} files. Split the task.`);
  const deepPath = paths.find((path) => path.split("/").length > MAX_PATH_DEPTH + 1);
  if (deepPath)
    rejectPublication(
      `${quoteTruncated(deepPath)} is more than ${MAX_PATH_DEPTH} directories deep. Keep it out of the change.`,
    );
  const largeFile = written.find(({ bytes }) => bytes.length > fileBytes);
  if (largeFile)
    rejectPublication(
      `${quoteTruncated(largeFile.path)} is larger than ${fileBytes / MIB} MiB. Keep it out of the change.`,
    );
  if (written.reduce((sum, { bytes }) => sum + bytes.length, 0) > candidateBytes) {
    rejectPublication(`The change is larger than ${candidateBytes / MIB} MiB. Split the task.`);
  }
}

/** The changes must describe one tree, whatever order GitHub applies them in. */
function assertConsistentPaths(paths: string[], written: WrittenFile[]): void {
  const duplicatePath = paths.toSorted().find((path, index, sorted) => path === sorted[index + 1]);
  if (duplicatePath)
    rejectPublication(`${quoteTruncated(duplicatePath)} is listed twice. List each path once.`);
  const malformedPath = paths.find((path) => !path.isWellFormed());
  if (malformedPath)
    rejectPublication(
      `${quoteTruncated(malformedPath)} is not valid Unicode, which GitHub's API needs. Rename the file.`,
    );
  const files = new Set(written.map(({ path }) => path));
  const conflictingPath = [...files].flatMap(listParentPaths).find((parent) => files.has(parent));
  if (conflictingPath)
    rejectPublication(
      `${quoteTruncated(conflictingPath)} is written as both a file and a directory. Remove one of the two from the change.`,
    );
}

function findProtectedPathViolation(
  patterns: string[],
  paths: string[],
  written: WrittenFile[],
): string | null {
  const rules = new ScopeRules({ writable: [], protected: patterns, guardsCommands: false });
  const links = new Map(
    written.filter(({ mode }) => mode === SYMLINK_MODE).map(({ path, bytes }) => [path, bytes]),
  );
  for (const path of paths) {
    // The kernel reads a symlink's target only up to the first NUL.
    const target = links.get(path)?.toString().split("\0")[0];
    const reason =
      rules.validateUnprotected(path) ?? (target === undefined ? null : rules.validateSymlink(path, target));
    if (reason) return `${quoteTruncated(path)} ${reason}`;
  }
  return null;
}
