import { computeCandidateDigest, type CandidateContent } from "../../core/candidate.ts";
import { computeDomainHash } from "../../util/hash.ts";
import type { PublicationRequest } from "../protocol/messages.ts";

// GitHub is the publisher's only store, and a commit's trailers are its only record.

export interface GitHubCommit {
  message: string;
  tree: { sha: string };
  parents: { sha: string }[];
}

export type TrailerName = "Task" | "Run" | "Base" | "Candidate" | "Change" | "Revises";

/** Returns a digest of `changes` that is independent of the base commit. */
export function computeChangeDigest({ changes }: CandidateContent): string {
  return computeDomainHash("loopwright.dev/change/v1", changes);
}

export function getTrailer(
  { message }: Pick<GitHubCommit, "message">,
  name: TrailerName,
): string | undefined {
  return new RegExp(`\\nLoopwright-${name}: (.*)`).exec(message)?.[1];
}

export function hasRequestTrailers(request: PublicationRequest, commit: GitHubCommit): boolean {
  const expected = { Task: request.task, Run: request.runId, Candidate: request.candidateDigest };
  return Object.entries(expected).every(([name, value]) => getTrailer(commit, name as TrailerName) === value);
}

/** Returns true if a run of `task` created `commit`. An amended commit keeps its trailers, but not its tree. */
export function isUnmodifiedTaskCommit(commit: GitHubCommit, task: string | undefined): boolean {
  const digest = computeCandidateDigest(getTrailer(commit, "Base") ?? "", commit.tree.sha);
  return getTrailer(commit, "Task") === task && getTrailer(commit, "Candidate") === digest;
}

export function isRunCommit(
  commit: GitHubCommit,
  { task, runId }: { task?: string; runId: string },
): boolean {
  return getTrailer(commit, "Run") === runId && isUnmodifiedTaskCommit(commit, task);
}

/** Returns true if a later run of `task` may replace `commit`. A revision was requested by a user, so it is kept. */
export function isReplaceableCommit(commit: GitHubCommit, task: string | undefined): boolean {
  return isUnmodifiedTaskCommit(commit, task) && getTrailer(commit, "Revises") === undefined;
}
