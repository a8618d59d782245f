import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  computeCandidateDigest,
  SUBMODULE_MODE,
  type Candidate,
  type CandidateContent,
  type FileChange,
  type FileMode,
  type TreeEntry,
} from "../../core/candidate.ts";
import { listParentPaths } from "../../util/glob.ts";
import { awaitAllSettledOrThrow, Mutex } from "../../util/async.ts";
import { HostToolError } from "../../sandbox/host-tool.ts";
import { Git, joinNulTerminated, type TreeListingEntry } from "./git.ts";

const DIRECTORY_MODE = "040000";
/** Above this many paths, listing the whole tree is faster than matching each path. */
const MAX_PATHSPEC_COUNT = 256;

export type TreeEdit = Pick<FileChange, "path" | "after">;

/** The host's git objects, which no container can access. Cost scales with the size of a change, up to `MAX_PATHSPEC_COUNT`. */
export class GitObjectStore {
  readonly git: Git;
  /** The empty Candidate. */
  readonly base: Candidate;
  /** Concurrent `git fast-import` processes that write identical packs conflict on the pack's `.keep` file. */
  readonly #importMutex = new Mutex();
  /** The last output of `diff-tree` for each set of options, since the stages of a step ask for the same diff. */
  readonly #lastDiffs = new Map<string, { trees: string; fields: string[] }>();

  private constructor(git: Git, base: Candidate) {
    this.git = git;
    this.base = base;
  }

  /** Uses the objects of `clone` as an alternate, and never writes to them. */
  static async create(directory: string, clone: Git, baseCommit: string): Promise<GitObjectStore> {
    const [git, tree] = await awaitAllSettledOrThrow([
      Git.init(directory),
      clone.runForText(["rev-parse", `${baseCommit}^{tree}`]),
    ]);
    await writeFile(join(directory, "objects/info/alternates"), `${join(clone.directory, "objects")}\n`);
    return new GitObjectStore(git, {
      baseCommit,
      tree,
      digest: computeCandidateDigest(baseCommit, tree),
      changes: [],
    });
  }

  async createCandidate(tree: string): Promise<Candidate> {
    const { baseCommit } = this.base;
    const changes = await this.diffTrees(this.base.tree, tree);
    return { baseCommit, tree, digest: computeCandidateDigest(baseCommit, tree), changes };
  }

  async diffTrees(from: string, to: string): Promise<FileChange[]> {
    if (from === to) return [];
    const fields = await this.#runDiffTree([], from, to);
    const toEntry = (mode = "", id = ""): TreeEntry | null =>
      Number(mode) === 0 ? null : ({ mode, id } as TreeEntry);
    const changes: FileChange[] = [];
    for (let index = 0; index < fields.length; index += 2) {
      const [header = "", path = ""] = fields.slice(index, index + 2);
      const [oldMode, newMode, oldId, newId] = header.slice(1).split(" ");
      changes.push({ path, before: toEntry(oldMode, oldId), after: toEntry(newMode, newId) });
    }
    return changes;
  }

  /** Returns the files and directories of the base that are deleted in `tree`, or replaced by the other type. */
  async listRemovedPaths(tree: string): Promise<string[]> {
    return this.#runDiffTree(["-t", "--name-only", "--diff-filter=D"], this.base.tree, tree);
  }

  /** Returns the ids of `tree` and of its subtrees and blobs that differ from the base. */
  async listNewObjects(tree: string): Promise<string[]> {
    const fields = await this.#runDiffTree(["-t", "--diff-filter=d"], this.base.tree, tree);
    const headers = fields.filter((_, index) => index % 2 === 0).map((header) => header.split(" "));
    return [
      ...new Set([tree, ...headers.flatMap(([, mode, , id = ""]) => (mode === SUBMODULE_MODE ? [] : id))]),
    ];
  }

  /** Applies edits to a tree, deletions first. Deleting a directory deletes its descendants. */
  async editTree(tree: string, edits: readonly TreeEdit[]): Promise<string> {
    if (edits.length === 0) return tree;
    const quotePath = (path: string): string => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
    // Unlike an index, fast-import loads only the trees that it changes.
    const script = [
      "commit refs/edit\ncommitter Loopwright <> 0 +0000\ndata 0",
      `M ${DIRECTORY_MODE} ${tree} ""`,
      ...edits.flatMap(({ path, after }) => (after ? [] : `D ${quotePath(path)}`)),
      ...edits.flatMap(({ path, after }) => (after ? `M ${after.mode} ${after.id} ${quotePath(path)}` : [])),
      'ls ""\n\nreset refs/edit\n',
    ];
    const config = { "fastimport.unpackLimit": "0" };
    const listing = await this.#importMutex.runExclusive(() =>
      this.git.runForText(["fast-import", "--quiet"], { input: script.join("\n"), config }),
    );
    return listing.split(/\s/)[2] ?? "";
  }

  /** Returns `tree` with `changes` reverted. */
  revertChanges(tree: string, changes: readonly FileChange[]): Promise<string> {
    return this.editTree(
      tree,
      changes.map(({ path, before }) => ({ path, after: before })),
    );
  }

  /** Returns the entries of those `paths` that are files in `tree`. */
  async getEntries(tree: string, paths: readonly string[]): Promise<Map<string, TreeEntry>> {
    const requested = new Set(paths);
    if (requested.size === 0) return new Map();
    const pathspecs = requested.size > MAX_PATHSPEC_COUNT ? [] : [...requested];
    return selectEntries(await this.git.listTree(tree, { paths: pathspecs, isRecursive: true }), requested);
  }

  /** Creates an index with only `paths` of `tree` and the `.gitattributes` files that apply to them. */
  async createIndexFile(tree: string, paths: readonly string[]): Promise<string> {
    const directories = new Set(paths.flatMap(listParentPaths));
    const attributes = [
      ".gitattributes",
      ...[...directories].map((directory) => `${directory}/.gitattributes`),
    ];
    const entries = await this.getEntries(tree, [...paths, ...attributes]);
    const input = joinNulTerminated([...entries].map(([path, { mode, id }]) => `${mode} ${id}\t${path}`));
    const indexFile = join(this.git.directory, `index-${randomUUID()}`);
    await this.git.run(["update-index", "-z", "--index-info"], { indexFile, input });
    return indexFile;
  }

  /** Stores `paths` of `workTree` as `git add` would on top of `tree`. A file that git rejects is omitted from the result. */
  async addFiles(tree: string, workTree: string, paths: readonly string[]): Promise<Map<string, TreeEntry>> {
    if (paths.length === 0) return new Map();
    const indexFile = await this.createIndexFile(tree, paths);
    await using resources = new AsyncDisposableStack();
    resources.defer(() => rm(indexFile, { force: true }));
    const config = { "core.safecrlf": "false", "core.looseCompression": "0" };
    const input = joinNulTerminated(paths);
    try {
      await this.git.run(["update-index", "--add", "--replace", "-z", "--stdin"], {
        workTree,
        indexFile,
        input,
        config,
      });
    } catch (error) {
      if (!(error instanceof HostToolError)) throw error;
      if (paths.length === 1) return new Map();
      // git stops at the first file that it cannot convert, so bisect `paths` to isolate that file.
      const half = paths.length >> 1;
      return new Map([
        ...(await this.addFiles(tree, workTree, paths.slice(0, half))),
        ...(await this.addFiles(tree, workTree, paths.slice(half))),
      ]);
    }
    return selectEntries(await this.git.listIndex(indexFile), new Set(paths));
  }

  async readBlobs(ids: readonly string[]): Promise<Buffer[]> {
    if (ids.length === 0) return [];
    const input = ids.map((id) => `${id}\n`).join("");
    const { stdout } = await this.git.run(["cat-file", "--buffer", "--batch=%(objectsize)"], { input });
    let offset = 0;
    return ids.map(() => {
      const start = stdout.indexOf("\n", offset) + 1;
      const end = start + Number(stdout.toString("latin1", offset, start));
      offset = end + 1;
      return stdout.subarray(start, end);
    });
  }

  /** Returns the new content of each file that `changes` add or modify. */
  async readChangedFiles(changes: readonly FileChange[]): Promise<Map<string, Buffer>> {
    const files = changes.flatMap(({ path, after }) => (after ? { path, id: after.id } : []));
    const blobs = await this.readBlobs(files.map(({ id }) => id));
    return new Map(files.map(({ path }, index) => [path, blobs[index] as Buffer]));
  }

  async readCandidateContent({ tree, changes }: Candidate): Promise<CandidateContent> {
    const written = await this.readChangedFiles(changes);
    return {
      tree,
      changes: changes.map(({ path, after }) =>
        after
          ? {
              path,
              mode: after.mode as FileMode,
              contentBase64: (written.get(path) as Buffer).toString("base64"),
            }
          : { path, deleted: true },
      ),
    };
  }

  /** Returns a patch for `git apply` if `binary` is true, and otherwise a human-readable diff. */
  async createPatch(from: string, to: string, { binary }: { binary: boolean }): Promise<Buffer> {
    const format = binary ? ["--binary", "--full-index"] : ["--find-renames"];
    return (await this.git.run(["diff-tree", "-r", "--patch", ...format, from, to])).stdout;
  }

  /** Returns true if the symlink at `path` resolves, through any other symlinks, to a target outside `tree`. */
  async isSymlinkOutsideTree(tree: string, path: string): Promise<boolean> {
    const options = ["--batch-check", "--follow-symlinks", "-z"];
    return (await this.git.runForText(["cat-file", ...options], { input: `${tree}:${path}\0` })).startsWith(
      "symlink ",
    );
  }

  async #runDiffTree(options: string[], from: string, to: string): Promise<string[]> {
    const trees = `${from} ${to}`;
    const last = this.#lastDiffs.get(options.join());
    if (last?.trees === trees) return last.fields;
    const args = ["diff-tree", "-r", "-z", "--no-renames", ...options, "--end-of-options", from, to];
    const fields = await this.git.runForFields(args);
    this.#lastDiffs.set(options.join(), { trees, fields });
    return fields;
  }
}

function selectEntries(
  listing: readonly Pick<TreeListingEntry, "path" | "mode" | "id">[],
  paths: ReadonlySet<string>,
): Map<string, TreeEntry> {
  return new Map(
    listing
      .filter(({ path }) => paths.has(path))
      .map(({ path, mode, id }) => [path, { mode, id } as TreeEntry]),
  );
}
