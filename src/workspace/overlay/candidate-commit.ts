import type { Stats } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import { chownToSandboxUser } from "../../sandbox/user.ts";
import { awaitAllSettledOrThrow } from "../../util/async.ts";
import { IndexFile } from "../git/index-file.ts";
import type { GitObjectStore } from "../git/object-store.ts";
import { OverlayLayer, type OverlayLayers } from "./layer.ts";
import { materializeCandidate } from "./materialize.ts";

/** A Candidate as a commit on the base commit. No container writes to either layer. */
export interface CandidateCommit {
  /** The changed files. A copy matches the index only if it keeps their modification times. */
  files: OverlayLayer;
  /** A `.git` with the commit's objects, `HEAD` and index, to be merged with the base's `.git`. */
  gitLayer: OverlayLayer;
}

/** Commits each Candidate once, on the host. */
export class CandidateCommitCache {
  readonly #scratch: string;
  readonly #store: GitObjectStore;
  readonly #base: OverlayLayer;
  /** By Candidate tree. */
  readonly #commits = new Map<string, Promise<CandidateCommit>>();
  #baseIndex: Promise<IndexFile> | undefined;

  constructor(scratch: string, { store, base }: Pick<OverlayLayers, "store" | "base">) {
    this.#scratch = scratch;
    this.#store = store;
    this.#base = base;
  }

  getCommit(candidate: Candidate): Promise<CandidateCommit> {
    const commit = this.#commits.get(candidate.tree) ?? this.#createCommit(candidate);
    this.#commits.set(candidate.tree, commit);
    return commit;
  }

  async #createCommit(candidate: Candidate): Promise<CandidateCommit> {
    const [files, gitLayer] = await Promise.all([
      OverlayLayer.create(this.#scratch),
      OverlayLayer.create(this.#scratch),
    ]);
    const gitDirectory = join(gitLayer.workTree, ".git");
    await mkdir(join(gitDirectory, "objects/pack"), { recursive: true });
    await awaitAllSettledOrThrow([
      this.#writeHead(candidate, gitDirectory),
      this.#writeFilesAndIndex(candidate, files, gitDirectory),
    ]);
    await chownToSandboxUser(gitLayer.root);
    return { files, gitLayer };
  }

  async #writeHead({ baseCommit, tree }: Candidate, gitDirectory: string): Promise<void> {
    const { git } = this.#store;
    const config = { "user.name": "Agent", "user.email": "agent@localhost", "core.fsync": "none" };
    const [commit, ids] = await awaitAllSettledOrThrow([
      git.runForText(["commit-tree", "-p", baseCommit, "-m", "Candidate", tree], { config }),
      this.#store.listNewObjects(tree),
    ]);
    const options = ["--quiet", "--compression=0", "--window=0"];
    await git.run(["pack-objects", ...options, join(gitDirectory, "objects/pack/pack")], {
      input: `${[commit, ...ids].join("\n")}\n`,
      config,
    });
    await writeFile(join(gitDirectory, "HEAD"), `${commit}\n`);
  }

  async #writeFilesAndIndex(candidate: Candidate, files: OverlayLayer, gitDirectory: string): Promise<void> {
    this.#baseIndex ??= readFile(join(this.#base.workTree, ".git/index")).then(
      (bytes) => new IndexFile(bytes),
    );
    const [baseIndex] = await awaitAllSettledOrThrow([
      this.#baseIndex,
      materializeCandidate(this.#store, candidate, files),
    ]);
    const edits = candidate.changes.map(({ path, after }) => ({
      path,
      file: after && { entry: after, stats: files.stat(path) as Stats },
    }));
    await writeFile(join(gitDirectory, "index"), Buffer.concat(baseIndex.applyEdits(edits)));
  }
}
