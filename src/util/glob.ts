import picomatch from "picomatch";

export type PathPredicate = (path: string) => boolean;

/** Returns an error message with a remedy if `pattern` is invalid, and otherwise null. */
export function validateGlob(pattern: string): string | null {
  if (pattern.startsWith("!") || pattern.includes("!(")) {
    return "Negation is not supported. List what must stay unchanged under `protected`.";
  }
  if (pattern.includes("\\")) return "Separate directories with `/`, not a backslash.";
  if (pattern.startsWith("/")) return "Patterns are relative to the repository. Remove the leading `/`.";
  if (pattern !== pattern.trim() || pattern === "") return "Remove the whitespace around the pattern.";
  if (splitPathSegments(pattern).includes(".."))
    return "A pattern cannot contain `..`. Write the pattern relative to the repository's root.";
  return null;
}

/** Splits `pattern` at `/`, and drops `.` and empty segments. */
export function splitPathSegments(pattern: string): string[] {
  return pattern.split("/").filter((segment) => segment !== "" && segment !== ".");
}

/** A glob matches whole paths, including dotfiles. A literal path also matches its descendants. */
export function createGlobMatcher(patterns: readonly string[]): PathPredicate {
  const predicates = patterns.map((pattern): PathPredicate => {
    const normalized = splitPathSegments(pattern).join("/");
    if (normalized === "") return () => true;
    const isLiteralMatch: PathPredicate = (path) => path === normalized || path.startsWith(`${normalized}/`);
    if (!/[*?[{]/.test(normalized)) return isLiteralMatch;
    // Parentheses are common in directory names, and picomatch would parse them as regular expression groups.
    const glob = picomatch.makeRe(normalized.replace(/[()|+"^$]/g, "\\$&"), {
      dot: true,
      posix: true,
      flags: "s",
    });
    return (path) => isLiteralMatch(path) || glob.test(path);
  });
  return (path) => predicates.some((isMatch) => isMatch(path));
}

/** Returns `a` and `a/b` for `a/b/c`. */
export function listParentPaths(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
