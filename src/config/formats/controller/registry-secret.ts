import { gunzipSync } from "node:zlib";
import { getErrorMessage, DiagnosticError } from "../../../core/diagnostic.ts";
import { MIB } from "../../../core/limits.ts";

const MAX_DECOMPRESSED_BYTES = 16 * MIB;
const TRAILING_NEWLINE_VARIANTS = [
  "",
  ...[1, 2, 3, 4].flatMap((lines) => ["\n".repeat(lines), "\r\n".repeat(lines)]),
];

/**
 * Lists every byte string that `secret` may encode. It may be plain or base64, may be gzipped, and may
 * contain several registries. Wrong decodings are harmless, because only one that matches a pin is used.
 */
export function listSecretDecodings(secret: string): Buffer[] {
  const isBase64 = /^[\w+/=,\s-]+$/.test(secret);
  const blobs = new Set(
    isBase64 ? [secret, ...secret.split(/,|\n\s*\n|(?<==)\s/), ...secret.split(/\s+/)] : [],
  );
  const decoded = [...blobs].map((blob) => Buffer.from(blob, "base64"));
  const texts = isBase64 ? decompressBlobs(decoded) : [Buffer.from(secret)];
  return texts
    .flatMap((bytes) => listDocumentVariants(bytes.toString("latin1")))
    .map((text) => Buffer.from(text, "latin1"));
}

function decompressBlobs(blobs: Buffer[]): Buffer[] {
  let firstError: unknown;
  const archives = blobs.filter((bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b);
  const contents = archives.flatMap((bytes) => {
    try {
      return gunzipSync(bytes, { maxOutputLength: MAX_DECOMPRESSED_BYTES });
    } catch (cause) {
      // The first line of wrapped base64 has the gzip magic number, but is not a complete archive.
      firstError ??= cause;
      return [];
    }
  });
  if (archives.length === 0 || contents.length > 0) return [...blobs, ...contents];
  const message = `The registry's secret cannot be decompressed to at most ${MAX_DECOMPRESSED_BYTES / MIB} MiB (${getErrorMessage(firstError)}). Set the secret again.`;
  throw new DiagnosticError("REGISTRY_UNTRUSTED", message);
}

/** GitHub's tools strip a secret's trailing newlines, and a `---` may belong to a file or separate two files. */
function listDocumentVariants(text: string): string[] {
  const parts = text.split(/^(?=---\r?$)/m);
  // A file whose own `---` follows a comment is split into two parts, so also join adjacent parts.
  const segments = parts.flatMap((part, index) => [part, part + (parts[index + 1] ?? "")]);
  const documents = new Set([
    text,
    ...segments,
    ...segments.map((segment) => segment.replace(/^---\r?\n/, "")),
  ]);
  return [...documents].flatMap((document) =>
    TRAILING_NEWLINE_VARIANTS.map((newlines) => document + newlines),
  );
}
