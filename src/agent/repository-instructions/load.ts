import { posix } from "node:path";
import type { TargetFileReader } from "../../workspace/target-files.ts";

export interface InstructionFile {
  path: string;
  /** With its imports expanded. */
  text: string;
}

/** In order of preference. */
const INSTRUCTION_FILE_NAMES = ["AGENTS.md", "CLAUDE.md"];
/** Bounds the symlinks and imports that one instruction file may follow. */
const MAX_FILE_COUNT = 32;
/** Matches a fenced code block, or a line that has only `@path`. */
const IMPORT_PATTERN = /^ {0,3}(```|~~~)[^]*?^ {0,3}\1|^[ \t]*@(\S+)[ \t]*$/gm;

/**
 * Returns the first instruction file of `directory` that has content, or null. The files in `includedPaths` are in
 * the prompt already, and are not repeated.
 */
export async function loadInstructionFile(
  readFile: TargetFileReader,
  directory: string,
  includedPaths: readonly string[],
): Promise<InstructionFile | null> {
  const visitedPaths = new Set<string>();
  // A nested file often imports the file of an enclosing directory.
  const isIncluded = (path: string): boolean =>
    includedPaths.includes(path) ||
    (INSTRUCTION_FILE_NAMES.includes(posix.basename(path)) &&
      posix.relative(posix.dirname(path), directory || ".").match(/^(?!\.\.(\/|$))./) !== null);

  /** Returns null if `path` is missing or empty, and an empty string if its text is included elsewhere. */
  const expandFile = async (path: string): Promise<string | null> => {
    if (visitedPaths.has(path) || isIncluded(path)) return "";
    const file = visitedPaths.size < MAX_FILE_COUNT ? await readFile(path) : null;
    const text = file?.text.replace(/\r\n/g, "\n").trim();
    if (!text || text.includes("\0")) return null;
    visitedPaths.add(path);
    const expandReference = async (reference: string): Promise<string | null> => {
      const target = posix.join(posix.dirname(path), reference);
      return posix.isAbsolute(reference) || /^\.\.(\/|$)/.test(target) ? null : expandFile(target);
    };
    if (file?.kind === "link") return expandReference(text);
    // On a file system without symlinks, git stores a symlink as a file that has only its target.
    if (/^[^\s@]+\.md$/.test(text)) return (await expandReference(text)) ?? text;

    let expandedText = "";
    let position = 0;
    for (const { 0: line, 2: reference, index } of text.matchAll(IMPORT_PATTERN)) {
      expandedText +=
        text.slice(position, index) + ((reference ? await expandReference(reference) : null) ?? line);
      position = index + line.length;
    }
    return (expandedText + text.slice(position)).trim();
  };

  for (const name of INSTRUCTION_FILE_NAMES) {
    const path = posix.join(directory, name);
    const text = await expandFile(path);
    if (text !== null) return text ? { path, text } : null;
  }
  return null;
}
