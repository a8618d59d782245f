import { extname } from "node:path";
import { MIB } from "../../core/limits.ts";
import { formatList, pluralize } from "../../util/text.ts";
import type { WorkTreeFile } from "./overlay-diff.ts";

/** Files that are excluded together. `pattern` is for display only: it names files, directories or a glob. */
export interface FileGroup {
  pattern: string;
  files: WorkTreeFile[];
}

export interface SizeLimits {
  fileCount: number;
  byteCount: number;
}

interface GroupedFile extends WorkTreeFile {
  /** The patterns that match the file, from the widest to its own path. */
  patterns: { text: string; kind: PatternKind }[];
}

/**
 * - `unit`: one file, one new directory, or names that differ only in numbers. It may be selected whole.
 * - `wildcard`: any new directory, or any file with one extension. Its matches may be unrelated.
 * - `existing`: a directory of the base commit.
 */
type PatternKind = "unit" | "wildcard" | "existing";

interface WeightedGroup {
  pattern: string;
  files: GroupedFile[];
  weight: number;
  /** The matches of a wildcard, heaviest first. Only as many as needed are selected. */
  members?: WeightedGroup[];
}

/** More subgroups than this are not split further, and are reported under one name. */
const MAX_SUBGROUP_COUNT = 8;
/** Files that together have at most this fraction of a limit did not cause the overflow. */
const NEGLIGIBLE_FRACTION = 0.02;

export function sumFileSizes(files: readonly WorkTreeFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

export function describeFileGroup({ pattern, files }: FileGroup): string {
  return `${pattern} (${pluralize(files.length, "file")}, ${(sumFileSizes(files) / MIB).toFixed(1)} MiB)`;
}

/**
 * Selects the fewest and narrowest groups of `files` without which the rest is within `limits`. A directory
 * for which `isExistingDirectory` is true is never selected whole, since it is where source files are added.
 */
export function selectOverflow(
  files: readonly WorkTreeFile[],
  limits: SizeLimits,
  isExistingDirectory: (path: string) => boolean,
): FileGroup[] {
  if (files.length <= limits.fileCount && sumFileSizes(files) <= limits.byteCount) return [];
  let remaining = files.map((file) => ({ ...file, patterns: listPatterns(file.path, isExistingDirectory) }));
  const selected: FileGroup[] = [];
  const dimensions: [number, (files: readonly WorkTreeFile[]) => number][] = [
    [limits.fileCount, ({ length }): number => length],
    [limits.byteCount, sumFileSizes],
  ];
  for (const [limit, getWeight] of dimensions) {
    while (getWeight(remaining) > limit) {
      const root = { pattern: "", files: remaining, weight: getWeight(remaining) };
      const removed = new Set<WorkTreeFile>();
      let excess = root.weight - limit;
      for (const group of splitGroup(root, 0, getWeight, limit * NEGLIGIBLE_FRACTION).sort(compareWeights)) {
        if (excess <= 0) break;
        const needed: WeightedGroup[] = [];
        for (const member of group.members ?? [group]) {
          if (excess <= 0) break;
          excess -= member.weight;
          needed.push(member);
          for (const file of member.files) removed.add(file);
        }
        selected.push({
          pattern: formatList(needed.map(({ pattern }) => pattern)),
          files: needed.flatMap((member) => member.files),
        });
      }
      remaining = remaining.filter((file) => !removed.has(file));
    }
  }
  return selected;
}

function compareWeights(first: WeightedGroup, second: WeightedGroup): number {
  return second.weight - first.weight;
}

/** Returns the subgroups that hold all but a negligible part of the weight of `group`, whose files share `depth` patterns. */
function splitGroup(
  group: WeightedGroup,
  depth: number,
  getWeight: (files: readonly WorkTreeFile[]) => number,
  negligibleWeight: number,
): WeightedGroup[] {
  const { patterns } = group.files[0] as GroupedFile;
  if (depth === patterns.length) return [group];
  const subgroups = [...Map.groupBy(group.files, (file) => file.patterns[depth]?.text ?? file.path)]
    .map(([pattern, files]) => ({ pattern, files, weight: getWeight(files) }))
    .sort(compareWeights);
  let remainingWeight = group.weight;
  const heaviest = subgroups.filter(({ weight }, index) => {
    const isNeeded = index === 0 || remainingWeight > negligibleWeight;
    remainingWeight -= weight;
    return isNeeded;
  });
  const kind = patterns[depth - 1]?.kind ?? "existing";
  const isSpread = kind !== "existing" && heaviest.length > MAX_SUBGROUP_COUNT;
  const minWeight = (heaviest.at(-1) as WeightedGroup).weight;
  const parts: WeightedGroup[] = isSpread
    ? subgroups.filter(({ weight }) => weight >= minWeight)
    : heaviest.flatMap((subgroup) => splitGroup(subgroup, depth + 1, getWeight, negligibleWeight));
  const files = parts.flatMap((part) => part.files);
  const merged = { pattern: group.pattern, files, weight: getWeight(files) };
  if (kind !== "unit") return isSpread ? [{ ...merged, members: parts }] : parts;

  if (files.length < group.files.length) {
    const hasManyParts = parts.flatMap((part) => part.members ?? part).length > MAX_SUBGROUP_COUNT;
    return hasManyParts ? [{ ...merged, pattern: `part of ${group.pattern}` }] : parts;
  }
  // The parts are all of the group, so its pattern is the shorter name, except for a single literal path.
  const isRenamed =
    parts.length > 1 || (parts[0]?.pattern.includes("*") === true && !group.pattern.includes("*"));
  return isRenamed ? [group] : parts;
}

/** For a new directory `out1`, `out1/a2.o` gives: any new directory, `out*` and `out1`; `*.o`, `a*.o` and `a2.o` in it. */
function listPatterns(path: string, isExistingDirectory: (path: string) => boolean): GroupedFile["patterns"] {
  const patterns: GroupedFile["patterns"] = [];
  const names = path.split("/");
  let prefix = "";
  for (const [index, name] of names.entries()) {
    const suffix = index < names.length - 1 ? "/" : "";
    const isExisting = suffix !== "" && isExistingDirectory(prefix + name);
    if (!isExisting)
      patterns.push(
        { text: prefix + (suffix ? "*/" : `*${extname(name)}`), kind: "wildcard" },
        { text: prefix + name.replace(/\d+/g, "*") + suffix, kind: "unit" },
      );
    patterns.push({ text: prefix + name + suffix, kind: isExisting ? "existing" : "unit" });
    prefix += `${name}/`;
  }
  return patterns;
}
