import { computeDomainHash } from "../util/hash.ts";

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
export type FileMode = "100644" | "100755" | typeof SYMLINK_MODE;

export interface TreeEntry {
  mode: FileMode | typeof SUBMODULE_MODE;
  id: string;
}

/** One path that differs from the base. A rename is a deletion and an addition. */
export interface FileChange {
  path: string;
  before: TreeEntry | null;
  after: TreeEntry | null;
}

/** A git tree that is proposed as the replacement of the base commit's tree. */
export interface Candidate {
  baseCommit: string;
  tree: string;
  digest: string;
  changes: FileChange[];
}

/** A Candidate with its file contents, as signed messages carry it. */
export interface CandidateContent {
  tree: string;
  changes: ({ path: string; mode: FileMode; contentBase64: string } | { path: string; deleted: true })[];
}

export function computeCandidateDigest(baseCommit: string, tree: string): string {
  return computeDomainHash("loopwright.dev/candidate/v1", { baseCommit, tree });
}

/** Parses a Candidate digest, or a prefix that is too long for a deliberate collision. Returns null if `text` is neither. */
export function parseDigestPrefix(text: string): string | null {
  return /^(?:sha256:)?([0-9a-f]{16,64})$/.exec(text.trim().toLowerCase())?.[1] ?? null;
}

export const DIGEST_REMEDY =
  "Give the Candidate's digest from the run's report, or at least its first 16 digits.";
