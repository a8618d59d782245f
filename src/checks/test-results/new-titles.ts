/** Returns true if a diff introduces the test with `title` in `file`. */
export type NewTitlePredicate = (title: string, file: string | null) => boolean;

/** Returns the predicate for `patch`, which creates the files in `addedPaths`. */
export function createNewTitlePredicate(patch: string, addedPaths: ReadonlySet<string>): NewTitlePredicate {
  const isAdded = createTextSearch(patch.match(/^\+.*/gm)?.join("\n") ?? "");
  const isRemoved = createTextSearch(patch.match(/^-.*/gm)?.join("\n") ?? "");
  // A generated title does not appear in its file.
  return (title, file) => ((file !== null && addedPaths.has(file)) || isAdded(title)) && !isRemoved(title);
}

/** Looks up a title's words first, since scanning `text` for each of 100,000 titles would take minutes. */
function createTextSearch(text: string): (title: string) => boolean {
  const words = new Set(text.match(/\w+/g));
  return (title) => (title.match(/\w+/g) ?? []).every((word) => words.has(word)) && text.includes(title);
}
