// Finds and decodes the report files that a command wrote.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../../core/limits.ts";
import type { OverlayLayer } from "../../../workspace/overlay/layer.ts";
import { InvalidReportError } from "../report.ts";
import type { CommandTraces } from "./runner.ts";

/** An empty instrumentation file. The host writes it after the Candidate's files, and before the command starts. */
export const START_MARKER_PATH = "started";

const MAX_FILE_BYTES = 64 * MIB;
const MAX_TOTAL_BYTES = 256 * MIB;
const MAX_FILE_COUNT = 20_000;

export interface WrittenFile {
  path: string;
  size: number;
  mtimeMs: number;
}

/**
 * Returns the regular files that match `isMatch` and that this execution wrote, in the order of their paths. Throws
 * an InvalidReportError if they exceed a limit.
 */
export function findWrittenFiles(
  { workTree, records }: Pick<CommandTraces, "workTree" | "records">,
  isMatch: (path: string) => boolean,
): WrittenFile[] {
  const startTimeMs = records.stat(START_MARKER_PATH)?.ctimeMs ?? Infinity;
  const files = [...walkFiles(workTree)]
    .filter((path) => isMatch(path))
    .sort()
    .flatMap((path) => {
      const stats = workTree.stat(path);
      // `chmod` on an old file updates only its ctime, and an old file may have an mtime in the future.
      const isWritten = stats && Math.min(stats.mtimeMs, stats.ctimeMs) > startTimeMs;
      return isWritten ? [{ path, size: stats.size, mtimeMs: stats.mtimeMs }] : [];
    });
  const oversizedFile = files.find(({ size }) => size > MAX_FILE_BYTES);
  if (oversizedFile) throw createOversizedError(oversizedFile.path, `${MAX_FILE_BYTES / MIB} MiB`);
  if (files.length > MAX_FILE_COUNT || files.reduce((total, { size }) => total + size, 0) > MAX_TOTAL_BYTES) {
    throw new InvalidReportError(
      `The test reports (${files[0]?.path} and others) exceed the limit of ${MAX_TOTAL_BYTES / MIB} MiB or ${MAX_FILE_COUNT} files. Split the command into several checks.`,
    );
  }
  return files;
}

export function createOversizedError(path: string, limit: string): InvalidReportError {
  return new InvalidReportError(
    `The test report ${path} exceeds the limit of ${limit}. Leave the tests' output out of it, or split it into several files.`,
  );
}

function* walkFiles(layer: OverlayLayer): Generator<string> {
  const prefixes = layer.hasDirectory(".") ? [""] : [];
  for (const prefix of prefixes) {
    let entries;
    try {
      entries = readdirSync(join(layer.workTree, prefix), { withFileTypes: true });
    } catch {
      // A test may leave a directory that is unreadable, or whose path is too long or not UTF-8.
      continue;
    }
    for (const entry of entries) {
      if (entry.isFile()) yield prefix + entry.name;
      else if (entry.isDirectory() && entry.name !== ".git") prefixes.push(`${prefix}${entry.name}/`);
    }
  }
}

/** Decodes `bytes` by their byte order mark or XML declaration, and otherwise as UTF-8. */
export function decodeReport(bytes: Buffer): string {
  return new TextDecoder(detectEncoding(bytes)).decode(bytes);
}

function detectEncoding(bytes: Buffer): string {
  const head = bytes.toString("latin1", 0, 200);
  if (head.startsWith("\xff\xfe") || head.startsWith("<\0")) return "utf-16le";
  if (head.startsWith("\xfe\xff") || head.startsWith("\0<")) return "utf-16be";
  // A declaration of UTF-16 that is legible as ASCII is wrong. .NET's StringWriter produces those.
  return /^<\?xml[^>]*encoding=["'](?:iso-8859-1|windows-1252)["']/i.test(head) ? "latin1" : "utf-8";
}
