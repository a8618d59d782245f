import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import type { TreeEntry } from "../../core/candidate.ts";

// The format is described in gitformat-index(5).
const HEADER_BYTES = 12;
const ENTRY_COUNT_OFFSET = 8;
const ENTRY_OFFSETS = { mtime: 8, mode: 24, size: 36, id: 40, flags: 60, path: 62 };
const EXTENDED_FLAG = 0x4000;
const MAX_PATH_LENGTH = 0xfff;

export interface IndexEdit {
  path: string;
  /** Null deletes the entry. `stats` are those of the checked-out file. */
  file: { entry: TreeEntry; stats: Stats } | null;
}

/**
 * Edits a git index of version 2 or 3 by copying the byte ranges between the edited entries. `git update-index`
 * would parse and serialize every entry, even for a split index, which libgit2 and JGit cannot read.
 */
export class IndexFile {
  readonly #bytes: Buffer;
  /** The offset of each entry, then the end of the last one. */
  readonly #offsets: Uint32Array;

  /** `bytes` must be an index that the host's git wrote, without merge conflicts. */
  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#offsets = new Uint32Array(bytes.readUInt32BE(ENTRY_COUNT_OFFSET) + 1);
    this.#offsets[0] = HEADER_BYTES;
    for (let index = 1, offset = HEADER_BYTES; index < this.#offsets.length; index++) {
      offset += getPaddedLength(this.#getPathRange(offset).end - offset);
      this.#offsets[index] = offset;
    }
  }

  /** Returns the chunks of an index with `edits` applied. It has no extensions, since they are optional caches. */
  applyEdits(edits: readonly IndexEdit[]): Buffer[] {
    const header = Buffer.from(this.#bytes.subarray(0, HEADER_BYTES));
    const chunks: Buffer[] = [header];
    const originalCount = this.#offsets.length - 1;
    let entryCount = originalCount;
    let nextIndex = 0;
    const sortedEdits = edits
      .map(({ path, file }) => ({ path: Buffer.from(path), file }))
      .sort((first, second) => first.path.compare(second.path));
    for (const { path, file } of sortedEdits) {
      const { index, isFound } = this.#findEntry(path);
      chunks.push(this.#bytes.subarray(this.#offsets[nextIndex], this.#offsets[index]));
      if (file) chunks.push(encodeEntry(path, file));
      nextIndex = index + Number(isFound);
      entryCount += Number(file !== null) - Number(isFound);
    }
    chunks.push(this.#bytes.subarray(this.#offsets[nextIndex], this.#offsets[originalCount]));
    header.writeUInt32BE(entryCount, ENTRY_COUNT_OFFSET);
    const checksum = createHash("sha1");
    for (const chunk of chunks) checksum.update(chunk);
    return [...chunks, checksum.digest()];
  }

  /** Returns the index of the first entry that does not sort before `path`. */
  #findEntry(path: Buffer): { index: number; isFound: boolean } {
    let low = 0;
    let high = this.#offsets.length - 1;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const { start, end } = this.#getPathRange(this.#offsets[middle] as number);
      const order = path.compare(this.#bytes, start, end);
      if (order === 0) return { index: middle, isFound: true };
      if (order > 0) low = middle + 1;
      else high = middle;
    }
    return { index: low, isFound: false };
  }

  #getPathRange(entryOffset: number): { start: number; end: number } {
    const flags = this.#bytes.readUInt16BE(entryOffset + ENTRY_OFFSETS.flags);
    const start = entryOffset + ENTRY_OFFSETS.path + (flags & EXTENDED_FLAG ? 2 : 0);
    const length = flags & MAX_PATH_LENGTH;
    return { start, end: length < MAX_PATH_LENGTH ? start + length : this.#bytes.indexOf(0, start) };
  }
}

/** An entry ends with 1 to 8 NUL bytes, at a multiple of 8. */
function getPaddedLength(length: number): number {
  return (length + 8) & ~7;
}

/** Sets only the stat fields that git compares under `core.checkStat = minimal`. */
function encodeEntry(path: Buffer, { entry, stats }: NonNullable<IndexEdit["file"]>): Buffer {
  const bytes = Buffer.alloc(getPaddedLength(ENTRY_OFFSETS.path + path.length));
  bytes.writeUInt32BE(Math.floor(stats.mtimeMs / 1000), ENTRY_OFFSETS.mtime);
  bytes.writeUInt32BE(Number.parseInt(entry.mode, 8), ENTRY_OFFSETS.mode);
  bytes.writeUInt32BE(stats.size % 2 ** 32, ENTRY_OFFSETS.size);
  bytes.write(entry.id, ENTRY_OFFSETS.id, "hex");
  bytes.writeUInt16BE(Math.min(path.length, MAX_PATH_LENGTH), ENTRY_OFFSETS.flags);
  path.copy(bytes, ENTRY_OFFSETS.path);
  return bytes;
}
