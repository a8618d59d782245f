import { TEST_PATTERNS } from "../../core/test-paths.ts";
import { createGlobMatcher, listParentPaths, type PathPredicate } from "../../util/glob.ts";
import { listItemsWithPointers, type ConfigDocument } from "../document/config-document.ts";

/** Warns about each glob of the scope at `pointer` that matches none of `files`. */
export function warnOnUnmatchedGlobs(document: ConfigDocument, pointer: string, files: string[]): void {
  if (!document.isSubtreeValid(pointer)) return;
  const scope = document.getValue(pointer) as { writable: string[]; protected?: string[] };
  let directories: string[] | undefined;
  const coversDirectory = (matches: PathPredicate): boolean =>
    (directories ??= [...new Set(files.flatMap(listParentPaths))]).some(matches);
  for (const key of ["writable", "protected"] as const) {
    for (const [globPointer, pattern] of listItemsWithPointers(`${pointer}/${key}`, scope[key])) {
      if (document.hasErrorAt(globPointer)) continue;
      // A conventional test glob is spelled correctly, and also applies to tests that are added later.
      if (TEST_PATTERNS.includes(pattern.replace(/\/\*\*$/, ""))) continue;
      const matches = createGlobMatcher([pattern]);
      if (files.some(matches) || (key === "protected" && coversDirectory(matches))) continue;
      document.warn(
        "CONFIG_REFERENCE",
        globPointer,
        `"${pattern}" matches no file of the repository. Check the glob's spelling, unless it is for files that do not exist yet.`,
      );
    }
  }
}
