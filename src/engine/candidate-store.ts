import type { Candidate } from "../core/candidate.ts";
import { addWarning, toDiagnostic, type Diagnostic } from "../core/diagnostic.ts";
import { Mutex } from "../util/async.ts";
import { PackfileStore } from "../workspace/git/packfile-store.ts";
import type { GitObjectStore } from "../workspace/git/object-store.ts";
import type { RunDirectory } from "./run-directory.ts";

/** Stores a run's trees in its directory. A tree is stored before any journal entry refers to it. */
export class CandidateStore {
  readonly packfiles: PackfileStore;
  /** Held from reading the current Candidate until its successor is journalled. */
  readonly mergeMutex = new Mutex();
  readonly #directory: RunDirectory;
  readonly #store: GitObjectStore;
  readonly #warnings: Diagnostic[];

  constructor(directory: RunDirectory, store: GitObjectStore, warnings: Diagnostic[]) {
    this.packfiles = new PackfileStore(directory.objectsPath, store);
    this.#directory = directory;
    this.#store = store;
    this.#warnings = warnings;
  }

  /** Stores the tree, and writes it to `candidate.patch`. */
  async saveCandidate({ tree }: Candidate): Promise<void> {
    const store = this.#store;
    const [patch] = await Promise.all([
      tree === store.base.tree ? "" : store.createPatch(store.base.tree, tree, { binary: true }),
      this.packfiles.saveTree(tree),
    ]);
    try {
      this.#directory.writePatch(patch);
    } catch (error) {
      addWarning(this.#warnings, toDiagnostic(error));
    }
  }
}
