import { measureJsonBytes } from "../context/truncate.ts";
import type { InstructionFile } from "./load.ts";

/** An upper bound on the tags and the truncation note, without the file's path. */
const FRAMING_BYTES = 200;
/** A heading, a paragraph and a line, in order of preference. */
const BOUNDARIES = ["\n#", "\n\n", "\n"];

export function formatOpeningTag(path: string): string {
  return `<repository_instructions path=${JSON.stringify(path)}>`;
}

/** Formats `files` within about `maxBytes`. Short files are kept whole, and the long ones share the remainder. */
export function formatInstructionFiles(files: readonly InstructionFile[], maxBytes: number): string {
  const blocks = new Map<string, string>();
  let remainingBytes = maxBytes;
  for (const file of files.toSorted((a, b) => a.text.length - b.text.length)) {
    const shareBytes = remainingBytes / (files.length - blocks.size);
    const text = truncateInstructions(file, shareBytes - FRAMING_BYTES - 2 * file.path.length);
    const block = `${formatOpeningTag(file.path)}\n${text}\n</repository_instructions>`;
    blocks.set(file.path, block);
    remainingBytes -= measureJsonBytes(block);
  }
  return files.map(({ path }) => blocks.get(path)).join("\n");
}

/** Cuts `text` at a boundary in the last quarter of `maxBytes`, and says where the rest is. */
function truncateInstructions({ path, text }: InstructionFile, maxBytes: number): string {
  if (measureJsonBytes(text) <= maxBytes) return text;
  let head = text.slice(0, Math.max(0, maxBytes));
  while (head && measureJsonBytes(head) > maxBytes) head = head.slice(0, head.length * 0.95);
  const boundaryIndex = BOUNDARIES.map((boundary) => head.lastIndexOf(boundary)).find(
    (index) => index >= head.length * 0.75,
  );
  const keptText = head.slice(0, boundaryIndex).trimEnd().toWellFormed();
  const lineCount = keptText.split("\n").length;
  return `${keptText}\n[Cut after about ${lineCount} lines. Read the rest in ${path}, or in the files that it imports.]`;
}
