import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { getErrorMessage, DiagnosticError, type Diagnostic } from "../core/diagnostic.ts";
import { awaitAllSettledOrThrow, Mutex } from "../util/async.ts";
import { DEFAULT_CHECKOUT, type CheckoutOptions } from "../core/plan.ts";
import { HostToolError } from "../sandbox/host-tool.ts";
import { chownToSandboxUser } from "../sandbox/user.ts";
import { fetchExternalContent } from "./sources/submodules-lfs.ts";
import { Git } from "./git/git.ts";
import { OverlayLayer, type ExternalContent } from "./overlay/layer.ts";
import { checkGitVersion, checkTarVersion } from "./prerequisites.ts";
import type { RepositorySource } from "./sources/source.ts";
import { GitObjectStore } from "./git/object-store.ts";
import { writeGitConfig, writeRefs, type BranchRef } from "./sandbox-git.ts";
import { createLayerFileReader, type TargetFileReader } from "./target-files.ts";

/** The base commit on disk, which every container gets as its lowest layer. */
export interface BaseCheckout {
  base: OverlayLayer;
  externalContent: ExternalContent | null;
  store: GitObjectStore;
  /** Reads the commit of the `SandboxBranch`. Null if the source has no such branch. */
  readTargetFile: TargetFileReader | null;
  /** For a base commit that is not on the target branch, the tree that it branched from. Otherwise null. */
  upstreamTree: string | null;
  warnings: Diagnostic[];
}

export interface BranchTip {
  commit: string;
  tree: string;
  message: string;
}

/** The branch that the sandbox gets as a ref, and from which the repository's instructions are read. */
export interface SandboxBranch {
  name: string;
  /** If true, the ref points at the base commit, which is on the branch. Otherwise it points at the branch's tip. */
  isAtBase: boolean;
}

/** The depths at which a merge base is sought if the default depth has none. */
const MERGE_BASE_DEPTHS = [100, 1000];

/** The run's own copy of the repository. It has no remote and no credential. */
export class RepositoryClone {
  readonly #scratch: string;
  readonly #source: RepositorySource;
  readonly #layer: OverlayLayer;
  readonly #git: Git;
  readonly #fetchedDepths = new Map<string, number>();
  readonly #blobCache = new Map<string, Promise<Buffer | null>>();
  readonly #listingCache = new Map<string, Promise<string[]>>();
  readonly #fetchMutex = new Mutex();

  private constructor(scratch: string, source: RepositorySource, layer: OverlayLayer, git: Git) {
    this.#scratch = scratch;
    this.#source = source;
    this.#layer = layer;
    this.#git = git;
  }

  static async create(scratch: string, source: RepositorySource): Promise<RepositoryClone> {
    const layer = await OverlayLayer.create(scratch);
    // A git that is too old may also fail to create the repository, and the version error is more useful.
    const [, , git] = await awaitAllSettledOrThrow([
      checkGitVersion(),
      checkTarVersion(),
      Git.init(join(layer.workTree, ".git")),
    ]);
    await writeGitConfig(layer);
    return new RepositoryClone(scratch, source, layer, git);
  }

  readBlob(commit: string, path: string, kind: "file" | "link"): Promise<Buffer | null> {
    const key = `${commit} ${kind} ${path}`;
    const bytes =
      this.#blobCache.get(key) ?? this.fetchCommit(commit).then(() => this.#git.readBlob(commit, path, kind));
    this.#blobCache.set(key, bytes);
    return bytes;
  }

  /** Returns the path of every file in `commit`. */
  listFiles(commit: string): Promise<string[]> {
    const paths =
      this.#listingCache.get(commit) ?? this.fetchCommit(commit).then(() => this.#git.listFilePaths(commit));
    this.#listingCache.set(commit, paths);
    return paths;
  }

  /** Returns the subjects of the latest `maxCount` commits in the fetched history of `commit`, without merges. */
  listCommitSubjects(commit: string, maxCount: number): Promise<string[]> {
    return this.#git.runForFields([
      "log",
      "-z",
      "--no-merges",
      "--format=%s",
      `--max-count=${maxCount}`,
      commit,
    ]);
  }

  /** Returns the commit at the tip of `branch` in the source, or null if there is no such branch. */
  async findBranchTip(branch: string): Promise<BranchTip | null> {
    const commit = await this.#source.findBranchCommit(branch);
    if (commit === null) return null;
    await this.fetchCommit(commit);
    const [tree = "", message = ""] = await this.#git.runForFields([
      "log",
      "-1",
      "-z",
      "--format=%T%x00%B",
      commit,
    ]);
    return { commit, tree, message };
  }

  async checkOut(
    revision: string,
    targetBranch: string | null,
    options: CheckoutOptions,
    signal: AbortSignal,
    branch: SandboxBranch | null = null,
  ): Promise<BaseCheckout> {
    const source = this.#source.withSignal(signal);
    try {
      const [{ commit, warnings }, tip] = await awaitAllSettledOrThrow([
        source.resolveRevision(revision, targetBranch),
        branch && !branch.isAtBase ? source.findBranchCommit(branch.name) : Promise.resolve(null),
      ]);
      const branchCommit = branch?.isAtBase ? commit : tip;
      const branchRef: BranchRef | null =
        branch && branchCommit ? { name: branch.name, commit: branchCommit } : null;
      let upstreamTree: string | null = null;
      if (tip && tip !== commit)
        upstreamTree = await this.#fetchWithMergeBase(tip, commit, options.depth, source);
      else await this.fetchCommit(commit, options.depth, source);
      const [store] = await awaitAllSettledOrThrow([
        GitObjectStore.create(join(this.#scratch, "store.git"), this.#git, commit),
        this.#git.checkOut(commit, this.#layer.workTree, signal),
        writeRefs(this.#git.directory, commit, branchRef),
      ]);
      const repository = { git: this.#git, source, commit, workTree: this.#layer.workTree };
      const externalContent = await fetchExternalContent(repository, options, this.#scratch, signal);
      await chownToSandboxUser(this.#layer.root);
      const readTargetFile =
        branchRef &&
        (branchRef.commit === commit
          ? createLayerFileReader(this.#layer)
          : this.#createCommitFileReader(branchRef.commit));
      return { base: this.#layer, externalContent, store, readTargetFile, upstreamTree, warnings };
    } catch (cause) {
      if (!(cause instanceof HostToolError)) throw cause;
      const remedy =
        "Check that the repository contains all of that commit's files, and that the disk has free space.";
      throw new DiagnosticError(
        "CHECKOUT_FAILED",
        `Could not check out "${revision}" (${getErrorMessage(cause)}). ${remedy}`,
      );
    }
  }

  /**
   * Without `depth`, any earlier fetch of `commit` suffices, and a first fetch has the default depth, so that the
   * checkout need not fetch the commit of a config again. No commit may be fetched after `checkOut`, since the clone
   * is then a lower layer and must not change.
   */
  fetchCommit(commit: string, depth?: number, source = this.#source): Promise<void> {
    // Serialized, since each fetch locks git's `shallow` file.
    return this.#fetchMutex.runExclusive(async () => {
      const fetchedDepth = this.#fetchedDepths.get(commit);
      const requestedDepth = depth ?? fetchedDepth ?? DEFAULT_CHECKOUT.depth;
      if (requestedDepth === fetchedDepth) return;
      if (requestedDepth === 1 && fetchedDepth !== undefined)
        await appendFile(join(this.#git.directory, "shallow"), `${commit}\n`);
      else await source.fetchCommit(this.#git, commit, requestedDepth);
      this.#fetchedDepths.set(commit, requestedDepth);
    });
  }

  /**
   * Deepens the default history until `git diff tip...commit` works. Any other `depth` is exact. Returns the tree of
   * the merge base, or that of `tip` if the history has none.
   */
  async #fetchWithMergeBase(
    tip: string,
    commit: string,
    depth: number,
    source: RepositorySource,
  ): Promise<string> {
    let mergeBase = "";
    const furtherDepths = depth === DEFAULT_CHECKOUT.depth ? MERGE_BASE_DEPTHS : [];
    for (const currentDepth of [depth, ...furtherDepths]) {
      // A fetch can shorten the history of an earlier one, so `commit` is last.
      await this.fetchCommit(tip, currentDepth, source);
      await this.fetchCommit(commit, currentDepth, source);
      mergeBase = await this.#git.runForText(["merge-base", tip, commit], { allowedExitCodes: [1] });
      if (mergeBase) break;
    }
    return this.#git.runForText(["rev-parse", `${mergeBase || tip}^{tree}`]);
  }

  /** Lists `commit` once, so that looking up a missing file spawns no process. */
  #createCommitFileReader(commit: string): TargetFileReader {
    let paths: Promise<Set<string>> | undefined;
    return async (path) => {
      paths ??= this.listFiles(commit).then((listing) => new Set(listing));
      for (const kind of (await paths).has(path) ? (["file", "link"] as const) : []) {
        const bytes = await this.readBlob(commit, path, kind);
        if (bytes) return { kind, text: bytes.toString() };
      }
      return null;
    };
  }
}
