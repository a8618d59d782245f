// HTML comments delimit the parts of a pull request's description that a later request reads or replaces.

const START_MARKER = "<!-- loopwright -->";
const END_MARKER = "<!-- /loopwright -->";

/** `change` is the agent's text, and becomes the commit's body. A revision updates the others. */
type SectionName = "change" | "removed-tests" | "edited-tests" | "evidence";

/** The check table and the last line of a description that version 0.1.0 wrote, which has no section markers. */
const UNMARKED_TABLE_PATTERN = /^### Checks\r?\n\r?\n(?:\|.*\r?\n)+\r?\n/m;
const UNMARKED_FOOTER_PATTERN = /^Loopwright run `[^`\n]+` checked tree `[0-9a-f]{40}`\./m;

/** Delimits `description`, to separate it from text that users add later. */
export function wrapInMarkers(description: string): string {
  return `${START_MARKER}\n${description}\n${END_MARKER}`;
}

/** Returns true if `description` is a result of `wrapInMarkers`. */
export function isWrappedInMarkers(description: string): boolean {
  return description.startsWith(START_MARKER) && description.endsWith(END_MARKER);
}

/** Replaces the marked section of the description `current` with `update`, and keeps the text that users added. */
export function replaceMarkedSection(current: string, update: string): string {
  const start = current.indexOf(START_MARKER);
  const end = current.lastIndexOf(END_MARKER);
  if (start >= 0 && end > start)
    return current.slice(0, start) + update + current.slice(end + END_MARKER.length);
  return isWrappedInMarkers(update) ? `${current}\n\n${update}` : update;
}

export function formatSection(name: SectionName, content: string): string {
  return `<!-- loopwright:${name} -->\n\n${content.trim()}\n\n<!-- /loopwright:${name} -->`;
}

/** Returns the content of the section `name` and its range in `description`, with the markers. */
export function findSection(
  description: string,
  name: SectionName,
): { content: string; start: number; end: number } | null {
  const startMarker = `<!-- loopwright:${name} -->`;
  const endMarker = `<!-- /loopwright:${name} -->`;
  const contentEnd = description.lastIndexOf(endMarker);
  // The nearest start marker, so that a marker whose pair a user deleted never encloses the user's text.
  const start = description.lastIndexOf(startMarker, contentEnd);
  if (contentEnd < 0 || start < 0) return null;
  const content = description.slice(start + startMarker.length, contentEnd);
  if (content.includes(endMarker)) return null;
  return { content: content.trim(), start, end: contentEnd + endMarker.length };
}

/**
 * Returns the description `current` with the evidence of the revision's description `update`. All other text is
 * kept, and a description that has no evidence, such as a person's own, gets none.
 */
export function refreshEvidence(current: string, update: string): string {
  const evidence = findSection(update, "evidence");
  if (!evidence) return current;
  const marked = findSection(current, "evidence") ? current : markReleasedEvidence(current);
  const refreshed = replaceSection(marked, "evidence", evidence.content);
  const evidenceEnd = findSection(refreshed, "evidence")?.end;
  if (evidenceEnd === undefined) return refreshed;
  const withEditedTests = mergeTestList(refreshed, update, "edited-tests", (section) =>
    [refreshed.slice(0, evidenceEnd), "\n\n", section, refreshed.slice(evidenceEnd)].join(""),
  );
  // Inside the outer markers, a later run that replaces the change replaces this section too.
  return mergeTestList(withEditedTests, update, "removed-tests", (section) =>
    withEditedTests.replace(new RegExp(`^(${START_MARKER}\\r?\\n)?`), (start) => `${start}${section}\n\n`),
  );
}

/**
 * Adds the lines of the section `name` of `update` to that of `current`, or calls `insertSection` if `current` has
 * none. A revision lists only the tests that it changed itself, so the earlier ones stay listed.
 */
function mergeTestList(
  current: string,
  update: string,
  name: SectionName,
  insertSection: (section: string) => string,
): string {
  const added = findSection(update, name);
  if (!added) return current;
  const earlier = findSection(current, name);
  if (!earlier) return insertSection(formatSection(name, added.content));
  const lines = new Set([...earlier.content.split(/\r?\n/), ...added.content.split("\n")]);
  return replaceSection(current, name, [...lines].join("\n"));
}

/** Replaces the evidence that version 0.1.0 wrote in `description`, if any, with an empty section. */
function markReleasedEvidence(description: string): string {
  if (!UNMARKED_FOOTER_PATTERN.test(description)) return description;
  return description
    .replace(UNMARKED_TABLE_PATTERN, "")
    .replace(UNMARKED_FOOTER_PATTERN, formatSection("evidence", ""));
}

function replaceSection(description: string, name: SectionName, content: string): string {
  const section = findSection(description, name);
  if (!section) return description;
  return description.slice(0, section.start) + formatSection(name, content) + description.slice(section.end);
}
