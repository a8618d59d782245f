import { dirname, join } from "node:path";
import { computeSha256 } from "../../util/hash.ts";
import { listParentPaths } from "../../util/glob.ts";
import { filterIgnoredPaths, type IgnoreFileReader } from "../git/check-ignore.ts";
import type { OverlayLayers } from "./layer.ts";
import type { DirectoryEntry, EntryFilter } from "./overlay-diff.ts";

interface DirectoryResults {
  /** Identifies the `.gitignore` files that apply to the directory. Empty if they all equal the base's. */
  rulesDigest: string;
  /** Whether each entry is ignored. A directory's key ends in `/`. */
  isIgnored: Map<string, boolean>;
}

/** Selects the entries that the base's rules or the work tree's rules ignore, and caches git's results. */
export class IgnoreCache {
  readonly #layers: OverlayLayers;
  readonly #directories = new Map<string, DirectoryResults>();

  constructor(layers: OverlayLayers) {
    this.#layers = layers;
  }

  readonly findIgnored: EntryFilter = async (entries, deleted) => {
    const { store, base } = this.#layers;
    const readCurrentRules = createRulesReader(this.#layers, new Set(deleted));
    const validated = new Map<string, DirectoryResults>();
    const getResults = (directory: string): DirectoryResults => {
      let results = validated.get(directory);
      if (results) return results;
      const inherited = directory === "." ? "" : getResults(dirname(directory)).rulesDigest;
      const file = join(directory, ".gitignore");
      const [original, current] = [base.read(file), readCurrentRules(file)].map(
        (rules) => rules?.toString("latin1") ?? "",
      );
      const rulesDigest =
        inherited === "" && original === current ? "" : computeSha256(`${inherited}/${current}`);
      results = this.#directories.get(directory);
      if (results?.rulesDigest !== rulesDigest) results = { rulesDigest, isIgnored: new Map() };
      this.#directories.set(directory, results);
      validated.set(directory, results);
      return results;
    };

    const queries = entries.map((entry) => ({
      entry,
      key: entry.isDirectory ? `${entry.path}/` : entry.path,
      results: getResults(dirname(entry.path)),
    }));
    const misses = queries.filter(({ key, results }) => !results.isIgnored.has(key));
    const [byBase, byWorkTree] = await Promise.all([
      filterIgnoredPaths(
        store.git,
        misses.map(({ key }) => key),
        (path) => base.read(path),
      ),
      filterIgnoredPaths(
        store.git,
        misses.filter(({ results }) => results.rulesDigest !== "").map(({ key }) => key),
        readCurrentRules,
      ),
    ]);
    const ignoredKeys = new Set([...byBase, ...byWorkTree]);
    for (const { key, results } of misses) results.isIgnored.set(key, ignoredKeys.has(key));
    return new Set<DirectoryEntry>(
      queries.filter(({ key, results }) => results.isIgnored.get(key)).map(({ entry }) => entry),
    );
  };
}

/** Returns a function that reads a `.gitignore` file as the container sees it. */
function createRulesReader(
  { base, externalContent, setup, upper }: OverlayLayers,
  deleted: Set<string>,
): IgnoreFileReader {
  return (path) => {
    if (upper.stat(path)) return upper.read(path);
    if ([".", ...listParentPaths(path), path].some((prefix) => deleted.has(prefix))) return null;
    return setup?.read(path) ?? externalContent?.layer.read(path) ?? base.read(path);
  };
}
