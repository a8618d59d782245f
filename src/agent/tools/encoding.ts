import { ToolError } from "./tool.ts";

/**
 * - `utf8`: any text can be written.
 * - `ascii_compatible`: not UTF-8, such as Windows-1252 or Shift JIS. Only ASCII has a known encoding.
 * - `ascii_incompatible`: UTF-16, UTF-32, ISO-2022 or binary. No text has a known encoding.
 */
export type EncodingClass = "utf8" | "ascii_compatible" | "ascii_incompatible";

/** A UTF-16 byte order mark, the NUL padding of UTF-16 or UTF-32, or an ISO-2022 multibyte escape sequence. */
// eslint-disable-next-line no-control-regex -- It matches bytes.
const ASCII_INCOMPATIBLE = /^(?:\xff\xfe|\xfe\xff)|\0[^\0]\0|[^\0]\0\0\0|\x1b\$[()]?[@A-H]/;
const CONVERSION_REMEDY = "convert the text to the file's encoding with bash (for example, with iconv)";

/** If `isTruncated`, `content` may end inside a character. */
export function classifyEncoding(content: Buffer, isTruncated = false): EncodingClass {
  if (ASCII_INCOMPATIBLE.test(content.toString("latin1"))) return "ascii_incompatible";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(content, { stream: isTruncated });
    return "utf8";
  } catch {
    return "ascii_compatible";
  }
}

/** Throws a ToolError unless `text`, the value of the parameter `parameterName`, can be encoded for the file. */
export function assertEncodable(encoding: EncodingClass, text: string, parameterName: string): void {
  if (encoding === "ascii_incompatible") {
    throw new ToolError(
      `The file is not UTF-8: it is UTF-16, UTF-32, ISO-2022 or binary. To change it, ${CONVERSION_REMEDY}. ` +
        "Nothing was changed.",
    );
  }
  const character = encoding === "ascii_compatible" ? /\P{ASCII}/u.exec(text)?.[0] : undefined;
  if (character === undefined) return;
  throw new ToolError(
    `The file is not UTF-8 and its encoding is unknown, but ${parameterName} has the non-ASCII character ` +
      `"${character}". Edit only ASCII text, or ${CONVERSION_REMEDY}. Nothing was changed.`,
  );
}

/** Returns true if the byte at `index` of the Latin-1 string `bytes` may be a trail byte in Shift JIS, GBK or Big5. */
export function isPossibleTrailByte(bytes: string, index: number): boolean {
  return bytes.charCodeAt(index - 1) > 0x80 && bytes.charCodeAt(index) >= 0x40;
}
