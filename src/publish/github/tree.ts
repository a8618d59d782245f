import { isUtf8 } from "node:buffer";
import type { FileMode } from "../../core/candidate.ts";
import { computeSha256 } from "../../util/hash.ts";
import { MIB } from "../../core/limits.ts";
import type { RepositoryClient } from "../../github/client.ts";
import type { GitHubBaseTree } from "./base-tree.ts";
import { hasFileDirectoryConflict, assertNoImplicitDeletions } from "./tree-conflicts.ts";
import type { ValidatedEdits, WrittenFile } from "./policy.ts";

// GitHub times out on a large tree, and allows 80 writes a minute. These batch limits avoid both.
const MAX_BATCH_ENTRIES = 200;
const MAX_BATCH_BYTES = 4 * MIB;

interface NewTreeEntry {
  path: string;
  mode: FileMode;
  type: "blob";
  content?: string;
  sha?: string | null;
}

/** Applies `edits` to `base` on GitHub, and returns the id of the new tree. */
export async function createGitHubTree(
  repository: RepositoryClient,
  base: GitHubBaseTree,
  edits: ValidatedEdits,
): Promise<string> {
  const { api, name } = repository;
  const { written, deleted } = edits;
  assertNoImplicitDeletions(edits, base.listing);

  const blobs = new Map<string, string>();
  async function createEntry({ path, mode, bytes }: WrittenFile): Promise<NewTreeEntry> {
    if (canInlineContent(bytes)) return { path, mode, type: "blob", content: bytes.toString() };
    const key = computeSha256(bytes);
    const sha =
      blobs.get(key) ??
      (await api.git.createBlob({ ...name, content: bytes.toString("base64"), encoding: "base64" })).data.sha;
    blobs.set(key, sha);
    return { path, mode, type: "blob", sha };
  }

  // No request has a path as both a file and a directory: the old entry is deleted in an earlier request.
  // Other files come before the deletions, because GitHub cannot create an empty tree.
  const firstPassEntries: NewTreeEntry[] = [];
  const secondPassEntries: NewTreeEntry[] = [];
  for (const file of written)
    (hasFileDirectoryConflict(file, base.listing) ? secondPassEntries : firstPassEntries).push(
      await createEntry(file),
    );
  firstPassEntries.push(
    ...deleted.map((path): NewTreeEntry => ({ path, mode: "100644", type: "blob", sha: null })),
  );

  let { tree } = base;
  for (const batch of [...splitIntoBatches(firstPassEntries), ...splitIntoBatches(secondPassEntries)]) {
    tree = (await api.git.createTree({ ...name, base_tree: tree, tree: batch })).data.sha;
  }
  return tree;
}

/** Inline content must be UTF-8 text, and GitHub may treat an empty string as missing. */
function canInlineContent(bytes: Buffer): boolean {
  return bytes.length > 0 && bytes.length <= MAX_BATCH_BYTES && isUtf8(bytes) && !bytes.includes(0);
}

function* splitIntoBatches(entries: NewTreeEntry[]): Generator<NewTreeEntry[]> {
  let batch: NewTreeEntry[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const size = Buffer.byteLength(entry.content ?? "");
    if (batch.length === MAX_BATCH_ENTRIES || bytes + size > MAX_BATCH_BYTES) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(entry);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
