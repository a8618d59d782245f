/** Returns the encodings in which a program is likely to output `secret`. */
export function getSecretEncodings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const json = JSON.stringify(secret).slice(1, -1);
  const url = encodeURIComponent(secret.toWellFormed());
  const encodings = [
    secret,
    // Binary data is searched as Latin-1.
    bytes.toString("latin1"),
    json,
    json.replaceAll("/", "\\/"),
    JSON.stringify(json).slice(1, -1),
    url,
    url.replace(/%../g, (escape) => escape.toLowerCase()),
    new URLSearchParams({ s: secret }).toString().slice("s=".length),
    bytes.toString("hex"),
    bytes.toString("hex").toUpperCase(),
    ...[0, 1, 2].flatMap((offset) => [
      getBase64Infix(bytes, offset, "base64"),
      getBase64Infix(bytes, offset, "base64url"),
    ]),
  ];
  return [...new Set(encodings)];
}

/** Returns the base64 characters that depend only on `bytes`, when `offset` other bytes precede them. */
function getBase64Infix(bytes: Buffer, offset: number, alphabet: "base64" | "base64url"): string {
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString(alphabet);
  return encoded.slice(Math.ceil((offset * 8) / 6), Math.floor(((offset + bytes.length) * 8) / 6));
}

/** Returns a pattern that matches `encoding` even if it is line-wrapped, as `base64` and `xxd` do by default. */
export function toLineWrapPattern(encoding: string): string {
  if (encoding.length > 512) return RegExp.escape(encoding);
  return Array.from(encoding, (character) => RegExp.escape(character)).join("(?:\\r?\\n)?");
}

export function removeLineBreaks(text: string): string {
  return text.replace(/[\r\n]/g, "");
}
