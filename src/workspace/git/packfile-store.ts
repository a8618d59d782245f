import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import type { GitObjectStore } from "./object-store.ts";

/** Persists the git objects that a run adds to the base, so that another process can rebuild its trees. */
export class PackfileStore {
  readonly #directory: string;
  readonly #store: GitObjectStore;
  readonly #savedIds = new Set<string>();

  constructor(directory: string, store: GitObjectStore) {
    this.#directory = directory;
    this.#store = store;
    this.#savedIds.add(store.base.tree);
  }

  /** Durably writes the objects of `tree` that are neither in the base nor already saved. */
  async saveTree(tree: string): Promise<void> {
    if (this.#savedIds.has(tree)) return;
    const ids = (await this.#store.listNewObjects(tree)).filter((id) => !this.#savedIds.has(id));
    // Delta compression would take most of the time, and rarely helps for new files.
    const options = ["--quiet", "--stdout", "--compression=1", "--window=0"];
    const { stdout } = await this.#store.git.run(["pack-objects", ...options], {
      input: ids.map((id) => `${id}\n`).join(""),
    });
    const path = join(this.#directory, `${tree}.pack`);
    mkdirSync(this.#directory, { recursive: true });
    try {
      writeFileSync(`${path}.part`, stdout, { flush: true });
      renameSync(`${path}.part`, path);
    } finally {
      // After ENOSPC, a partial file would take the space that the journal needs.
      rmSync(`${path}.part`, { force: true });
    }
    for (const id of ids) this.#savedIds.add(id);
  }

  /** Imports the packfiles of earlier processes. git verifies each object against its id. */
  async loadPackfiles(): Promise<void> {
    const names = existsSync(this.#directory) ? readdirSync(this.#directory) : [];
    for (const name of names.filter((fileName) => fileName.endsWith(".pack"))) {
      const file = join(this.#directory, name);
      await this.#store.git
        .run(["index-pack", "--stdin"], { input: readFileSync(file) })
        .catch((error: unknown) => {
          throw createCorruptionError(file, getErrorMessage(error));
        });
    }
  }

  /** Returns the Candidate for a `tree` from the journal. Throws if one of its objects is missing. */
  async restoreCandidate(tree: string): Promise<Candidate> {
    try {
      const ids = await this.#store.listNewObjects(tree);
      const objectListing = await this.#store.git.runForText(["cat-file", "--batch-check"], {
        input: `${ids.join("\n")}\n`,
      });
      if (objectListing.includes("missing")) throw new Error("a file is missing");
      for (const id of ids) this.#savedIds.add(id);
      return await this.#store.createCandidate(tree);
    } catch (error) {
      throw createCorruptionError(
        this.#directory,
        `tree ${tree} cannot be rebuilt: ${getErrorMessage(error)}`,
      );
    }
  }
}

function createCorruptionError(file: string, cause: string): DiagnosticError {
  const message = `The run's saved files are damaged (${cause}). Restore the run directory from a copy, or start a new run.`;
  return new DiagnosticError("STATE_UNAVAILABLE", message, { file });
}
