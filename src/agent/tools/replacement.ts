import { assertEncodable, classifyEncoding, isPossibleTrailByte, type EncodingClass } from "./encoding.ts";
import { ToolError } from "./tool.ts";

export interface TextReplacement {
  oldText: string;
  newText: string;
}

interface ReplacementMatch {
  name: string;
  start: number;
  end: number;
  newText: string;
}

/**
 * Applies all `edits` or none, each matched against the original `content`. LF and CRLF match each other. Strings
 * are Latin-1, one character per byte, so that bytes which are not UTF-8 are preserved.
 */
export function applyEdits(content: Buffer, edits: readonly TextReplacement[]): Buffer {
  const original = content.toString("latin1");
  const normalized = original.replaceAll("\r\n", "\n");
  const encoding = classifyEncoding(content);
  const matches = edits.map((edit, index) => findUniqueMatch(normalized, encoding, edit, `edits[${index}]`));
  matches.sort((a, b) => a.start - b.start);

  let edited = "";
  let copiedOffset = 0;
  for (const [index, match] of matches.entries()) {
    const previous = matches[index - 1];
    if (previous && match.start < previous.end) {
      throw createEditError(`${previous.name} and ${match.name} overlap. Merge them into one edit.`);
    }
    const start = toOriginalOffset(original, match.start);
    const end = toOriginalOffset(original, match.end);
    const replacement = restoreLineEndings(
      match.newText,
      original.slice(start, end),
      getLineEnding(original, start),
    );
    edited += original.slice(copiedOffset, start) + replacement;
    copiedOffset = end;
  }
  return Buffer.from(edited + original.slice(copiedOffset), "latin1");
}

function findUniqueMatch(
  normalized: string,
  encoding: EncodingClass,
  edit: TextReplacement,
  name: string,
): ReplacementMatch {
  assertEncodable(encoding, edit.newText, `${name}.newText`);
  const oldText = toLatin1Bytes(edit.oldText);
  if (oldText === "")
    throw createEditError(`${name}.oldText is empty. Quote the text to replace, or use write.`);
  const start = normalized.indexOf(oldText);
  if (start < 0) {
    assertEncodable(encoding, edit.oldText, `${name}.oldText`);
    throw createEditError(
      `${name}.oldText was not found. Read the file again and copy the text exactly, with its whitespace.`,
    );
  }
  const secondStart = normalized.indexOf(oldText, start + 1);
  if (secondStart >= 0) {
    const lines = [start, secondStart]
      .map((matchOffset) => normalized.slice(0, matchOffset).split("\n").length)
      .join(" and ");
    throw createEditError(
      `${name}.oldText occurs more than once, first at lines ${lines}. Add the text around it.`,
    );
  }
  if (encoding !== "utf8" && isPossibleTrailByte(normalized, start) && edit.newText[0] !== edit.oldText[0]) {
    throw createEditError(
      `The file is not UTF-8, and the first byte of ${name}.oldText may be part of the preceding multibyte character. ` +
        "Start the edit one character later, or use bash.",
    );
  }
  return { name, start, end: start + oldText.length, newText: toLatin1Bytes(edit.newText) };
}

function toLatin1Bytes(text: string): string {
  return Buffer.from(text).toString("latin1").replaceAll("\r\n", "\n");
}

/** Converts `normalizedOffset`, an offset in the string with CRLF replaced by LF, to an offset in `original`. */
function toOriginalOffset(original: string, normalizedOffset: number): number {
  let offset = normalizedOffset;
  for (
    let matchOffset = original.indexOf("\r\n");
    matchOffset >= 0 && matchOffset < offset;
    matchOffset = original.indexOf("\r\n", matchOffset + 2)
  )
    offset += 1;
  return offset;
}

function getLineEnding(original: string, offset: number): string {
  const newlineOffset = original.indexOf("\n", offset);
  return original[(newlineOffset < 0 ? original.lastIndexOf("\n") : newlineOffset) - 1] === "\r"
    ? "\r\n"
    : "\n";
}

/** An unchanged line keeps its own line ending, even in a file that mixes them. Other lines get `lineEnding`. */
function restoreLineEndings(newText: string, replaced: string, lineEnding: string): string {
  const oldLines = Map.groupBy(replaced.split(/(?<=\n)/), (line) => line.replace("\r\n", "\n"));
  return newText
    .split(/(?<=\n)/)
    .map((line) => oldLines.get(line)?.shift() ?? line.replace("\n", lineEnding))
    .join("");
}

function createEditError(message: string): ToolError {
  return new ToolError(`${message} Nothing was changed.`);
}
