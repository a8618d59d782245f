import { truncateMiddle } from "../../util/text.ts";

/** Returns the size of `data` as JSON, in which a control character takes six bytes. */
export function measureJsonBytes(data: string | object): number {
  return Buffer.byteLength(JSON.stringify(data));
}

/** Removes the middle of `text` so that it takes at most `maxBytes` as JSON. */
export function truncateToBytes(text: string, maxBytes: number): string {
  let characterCount = Math.max(1, Math.min(Math.floor(maxBytes), text.length));
  for (;;) {
    const truncated = truncateMiddle(text, characterCount);
    const sizeRatio = measureJsonBytes(truncated) / Math.max(1, maxBytes);
    if (sizeRatio <= 1 || characterCount === 1) return truncated;
    characterCount = Math.max(1, Math.floor((0.98 * characterCount) / sizeRatio));
  }
}

/** Joins `texts` within `maxBytes`. Short strings are kept whole, and the long ones share the remainder equally. */
export function joinWithinBytes(texts: readonly string[], maxBytes: number): string {
  const separator = "\n\n";
  let remainingBytes = maxBytes - texts.length * measureJsonBytes(separator);
  let maxBytesPerText = Infinity;
  for (const [index, size] of texts
    .map(measureJsonBytes)
    .sort((a, b) => a - b)
    .entries()) {
    if (size > remainingBytes / (texts.length - index)) {
      maxBytesPerText = remainingBytes / (texts.length - index);
      break;
    }
    remainingBytes -= size;
  }
  return truncateToBytes(
    texts.map((text) => truncateToBytes(text, maxBytesPerText)).join(separator),
    maxBytes,
  );
}
