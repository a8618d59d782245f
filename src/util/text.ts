/** The start of a line in which a test runner or a compiler reports a failure. */
const FAILURE_LINE_PATTERN =
  /^[ \t]*(?:not ok\b|(?:--- )?FAIL(?:ED)?\b|[✖✗×●] |\d+\) |E {3}|\w*Error\b|error(?:\[\w+\])?:|thread '.{1,200}?panicked)/gm;
const MAX_FAILURE_LENGTH = 700;
/** A longer run without whitespace is data, and may be cut anywhere. */
const MAX_WORD_LENGTH = 60;

/** Returns `1 file` or `2 files`. */
export function pluralize(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Joins the first `maxCount` items and counts the rest, as in `a, b and 3 more`. */
export function formatList(items: readonly string[], maxCount = 5): string {
  const omittedCount = items.length - maxCount;
  return items.slice(0, maxCount).join(", ") + (omittedCount > 0 ? ` and ${omittedCount} more` : "");
}

/** Omits the middle of `text` if it exceeds `maxLength`. The tail is usually more informative, so it gets 3/4. */
export function truncateMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const headEnd = findWordBoundary(text, Math.floor(maxLength / 4), -1);
  const tailStart = findWordBoundary(text, text.length - Math.ceil((maxLength * 3) / 4), 1);
  const truncated = (
    text.slice(0, headEnd) +
    toOmissionMarker(text.slice(headEnd, tailStart)) +
    text.slice(tailStart)
  ).toWellFormed();
  return truncated.length < text.length ? truncated : text;
}

/** Returns at most `maxLength` characters: all of `text`, or its first words and an ellipsis. */
export function truncateEnd(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = text.slice(0, findWordBoundary(text, maxLength - 1, -1));
  return `${head.replace(/[\ud800-\udbff]$/, "").trimEnd()}…`;
}

/** Returns the nearest index from `index` in `direction` that is next to whitespace, or `index` if none is near. */
export function findWordBoundary(text: string, index: number, direction: 1 | -1): number {
  if (index <= 0 || index >= text.length) return index;
  for (let distance = 0; distance <= MAX_WORD_LENGTH; distance++) {
    const boundary = index + direction * distance;
    if (boundary <= 0 || boundary >= text.length) break;
    if (/\s/.test(text.slice(boundary - 1, boundary + 1))) return boundary;
  }
  return index;
}

/** Like `truncateMiddle`, but also keeps the failure reports in the middle of `output`. */
export function truncateCommandOutput(output: string, maxLength: number): string {
  if (output.length <= maxLength) return output;
  const headEnd = findWordBoundary(output, Math.floor(maxLength / 8), -1);
  const tailStart = findWordBoundary(output, output.length - Math.ceil((maxLength * 3) / 8), 1);
  let excerpt = output.slice(0, headEnd);
  let offset = headEnd;
  let remainingLength = Math.floor(maxLength / 2);
  for (const { index } of output.matchAll(FAILURE_LINE_PATTERN)) {
    if (index >= tailStart || remainingLength <= 0) break;
    const start = Math.max(index, offset);
    const maxEnd = Math.min(index + MAX_FAILURE_LENGTH, start + remainingLength, tailStart);
    const end = findWordBoundary(output, maxEnd, -1);
    if (end <= start) continue;
    const segment = toOmissionMarker(output.slice(offset, start)) + output.slice(start, end);
    excerpt += segment;
    offset = end;
    remainingLength -= segment.length;
  }
  if (offset === headEnd) return truncateMiddle(output, maxLength);
  return (
    excerpt +
    toOmissionMarker(output.slice(offset, tailStart)) +
    output.slice(tailStart)
  ).toWellFormed();
}

/** Returns the placeholder for `characterCount` omitted characters, or an empty string if there are none. */
export function formatOmissionMarker(characterCount: number): string {
  return characterCount > 0 ? `\n[… ${pluralize(characterCount, "character")} left out …]\n` : "";
}

/** Returns the placeholder for `omitted`. Its count includes the counts of the placeholders in `omitted`. */
export function toOmissionMarker(omitted: string): string {
  let characterCount = omitted.length;
  for (const [marker, count = ""] of omitted.matchAll(/\n\[… ([\d,]{1,15}) characters? left out …\]\n/g))
    characterCount += Number(count.replaceAll(",", "")) - marker.length;
  return formatOmissionMarker(characterCount);
}
