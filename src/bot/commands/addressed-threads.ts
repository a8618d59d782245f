import type { PromptSection } from "../../core/run-input.ts";

/** A review thread that a revision's agent received. */
export interface ReviewThreadReference {
  /** The id of the thread's first comment. */
  id: number;
  path: string;
  /** The first and last line in the revision's parent commit. Null if the thread is outdated or has no line there. */
  lines: [first: number, last: number] | null;
}

export interface AddressedThread {
  id: number;
  /** The agent's statement. Null if only the diff shows that the thread was addressed. */
  note: string | null;
}

export interface ChangedFile {
  filename: string;
  previous_filename?: string;
  patch?: string;
}

/** The run record in the status comment stores the threads, and a comment's size is limited. */
export const MAX_ANSWERED_THREADS = 60;

export const THREAD_REPLY_SECTION: PromptSection = {
  title: "Replies to review threads",
  text:
    'In every "summary", also after a repair, add the line "Thread N: what you changed" for each thread that your ' +
    "change addresses, where N is the thread's number above. That line is posted as a reply. Add no such line for " +
    "a thread that you did not address.",
};

const NOTE_PATTERN = /^[\s*-]*Thread #?(\d+)\**:\**[^\S\n]*(\S.*)$/gim;

/**
 * Returns the threads for which `summary` has a line. If it has none, returns those whose lines `files` change.
 */
export function findAddressedThreads(
  threads: readonly ReviewThreadReference[],
  summary: string,
  files: readonly ChangedFile[],
): AddressedThread[] {
  const notes = new Map(summary.matchAll(NOTE_PATTERN).map(([, number, note]) => [Number(number), note]));
  return threads.flatMap(({ id, path, lines }): AddressedThread[] => {
    const note = notes.get(id);
    if (notes.size > 0) return note ? [{ id, note }] : [];
    const patch = files.find((file) => (file.previous_filename ?? file.filename) === path)?.patch ?? "";
    const isChanged = lines && listChangedLines(patch).some((line) => line >= lines[0] && line <= lines[1]);
    return isChanged ? [{ id, note: null }] : [];
  });
}

/** Returns the numbers of the old file's lines that `patch` removes, or next to which it only inserts. */
function listChangedLines(patch: string): number[] {
  const changedLines: number[] = [];
  let lineNumber = 0;
  let previousPrefix = "";
  for (const line of patch.split("\n")) {
    const prefix = line.charAt(0);
    if (prefix === "@") lineNumber = Number(/^@@ -(\d+)/.exec(line)?.[1]);
    else if (prefix === "-") changedLines.push(lineNumber++);
    else if (prefix === " ") lineNumber++;
    else if (prefix === "+" && /[ @]/.test(previousPrefix)) changedLines.push(lineNumber - 1, lineNumber);
    previousPrefix = prefix;
  }
  return changedLines;
}
