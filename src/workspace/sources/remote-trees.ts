import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { SUBMODULE_MODE, SYMLINK_MODE } from "../../core/candidate.ts";
import { Git } from "../git/git.ts";
import { createRemoteGitRunner, type RemoteSourceOptions } from "./remote.ts";
import { formatDepthOption, FETCH_ARGS } from "./source.ts";

/** The file listing of one commit. */
export interface RemoteTree {
  commit: string;
  entries: ReadonlyMap<string, { mode: string; id: string }>;
}

/** Reads commits of a remote with no checkout. A file's content is fetched only when it is requested. */
export class RemoteTreeReader {
  readonly #git: Git;
  readonly #remote: Omit<RemoteSourceOptions, "head">;
  readonly #blobs = new Set<string>();

  private constructor(git: Git, remote: Omit<RemoteSourceOptions, "head">) {
    this.#git = git;
    this.#remote = remote;
  }

  static async open(remote: Omit<RemoteSourceOptions, "head">, commits: string[]): Promise<RemoteTreeReader> {
    const reader = new RemoteTreeReader(
      await Git.init(await mkdtemp(join(remote.scratch, "trees-"))),
      remote,
    );
    await reader.#fetch([...new Set(commits)], formatDepthOption(1));
    return reader;
  }

  async readTree(commit: string): Promise<RemoteTree> {
    const entries = await this.#git.listTree(commit, { isRecursive: true });
    return { commit, entries: new Map(entries.map(({ path, mode, id }) => [path, { mode, id }])) };
  }

  /** Fetches `paths` of all `trees` in one round trip, instead of one for each `readBlob` call. */
  async prefetchBlobs(trees: RemoteTree[], paths: string[]): Promise<void> {
    const entries = trees.flatMap((tree) => paths.flatMap((path) => tree.entries.get(path) ?? []));
    const ids = new Set(entries.filter(({ mode }) => mode !== SUBMODULE_MODE).map(({ id }) => id));
    const missing = [...ids.difference(this.#blobs)];
    if (missing.length > 0) await this.#fetch(missing);
    for (const id of missing) this.#blobs.add(id);
  }

  /** Returns the content of a regular file or the target of a symlink, or null if `path` is not of that `kind`. */
  async readBlob(tree: RemoteTree, path: string, kind: "file" | "link"): Promise<Buffer | null> {
    const entry = tree.entries.get(path);
    if (!entry || entry.mode === SUBMODULE_MODE || (entry.mode === SYMLINK_MODE) !== (kind === "link"))
      return null;
    await this.prefetchBlobs([tree], [path]);
    return (await this.#git.run(["cat-file", "blob", entry.id])).stdout;
  }

  async #fetch(ids: string[], ...flags: string[]): Promise<void> {
    const args = [...FETCH_ARGS, "--filter=blob:none", ...flags, "--", this.#remote.url, ...ids];
    // No negotiation: the server would assume that the blobs of every advertised commit are already present.
    await createRemoteGitRunner(this.#remote)(this.#git, ["-c", "fetch.negotiationAlgorithm=noop", ...args]);
  }
}

/** Returns the paths that are added, deleted, or changed in content or mode. A rename yields both paths. */
export function diffRemoteTrees(before: RemoteTree, after: RemoteTree): Set<string> {
  const paths = new Set([...before.entries.keys(), ...after.entries.keys()]);
  return new Set(
    paths.values().filter((path) => {
      const oldEntry = before.entries.get(path);
      const newEntry = after.entries.get(path);
      return oldEntry?.id !== newEntry?.id || oldEntry?.mode !== newEntry?.mode;
    }),
  );
}
