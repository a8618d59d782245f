import { randomUUID } from "node:crypto";
import { open, unlink, type FileHandle } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { EndpointLimits } from "../config/formats/endpoint/schema.ts";
import { getErrorMessage } from "../core/diagnostic.ts";
import { KIB, MIB } from "../core/limits.ts";
import { findSlowestTransfer, type Transfer } from "./transfer-rate.ts";

/** The maximum that a request keeps in memory until it acquires a queue slot. */
const MAX_IN_MEMORY_BYTES = 64 * KIB;
const SPOOL_FULL_REASON =
  "The endpoint has too many large requests waiting. Try again, or raise its limits.spoolMiB.";

/** Opens and unlinks a temporary file, so that none remains however the process exits. */
export async function openUnlinkedTempFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `loopwright-request-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return file;
}

/** The disk quota that all bodies share. It counts received bytes, so a Content-Length alone reserves nothing. */
export interface Spool {
  limits: EndpointLimits;
  usedBytes: number;
  /** Unauthenticated bodies that occupy disk space and have no write in progress. */
  evictableBodies: Set<SpooledBody>;
}

/** A request's body: in memory up to MAX_IN_MEMORY_BYTES, and otherwise on disk within the spool's quota. */
export class SpooledBody implements Disposable, Transfer {
  readonly startedAtMs = performance.now();
  size = 0;
  /** The cause and remedy if the body was discarded. `tail` is always kept. */
  discardReason: string | null = null;
  readonly #spool: Spool;
  readonly #tailBuffer = Buffer.allocUnsafe(MAX_IN_MEMORY_BYTES);
  #file: FileHandle | null = null;
  #spooledBytes = 0;

  constructor(spool: Spool) {
    this.#spool = spool;
  }

  /** The last MAX_IN_MEMORY_BYTES of the body, or all of a smaller one. */
  get tail(): Buffer {
    return this.#tailBuffer.subarray(0, Math.min(this.size, MAX_IN_MEMORY_BYTES));
  }

  get receivedBytes(): number {
    return this.size;
  }

  get isInMemory(): boolean {
    return this.size <= MAX_IN_MEMORY_BYTES;
  }

  async appendChunk(chunk: Buffer): Promise<void> {
    if (this.size + chunk.length > MAX_IN_MEMORY_BYTES && !this.discardReason) {
      this.#spool.evictableBodies.delete(this);
      this.discardReason = await this.#write(this.#file ? chunk : Buffer.concat([this.tail, chunk]));
      if (this.discardReason) this[Symbol.dispose]();
      else this.#spool.evictableBodies.add(this);
    }
    const newBytes = chunk.subarray(-MAX_IN_MEMORY_BYTES);
    const tailLength = this.tail.length;
    const keptLength = Math.min(tailLength, MAX_IN_MEMORY_BYTES - newBytes.length);
    if (keptLength < tailLength) this.#tailBuffer.copyWithin(0, tailLength - keptLength, tailLength);
    newBytes.copy(this.#tailBuffer, keptLength);
    this.size += chunk.length;
  }

  /** Exempts the body from eviction. */
  markAuthenticated(): void {
    this.#spool.evictableBodies.delete(this);
  }

  /** Returns the whole body and frees its disk space. May be called only once. */
  async consumeBytes(): Promise<Buffer> {
    if (!this.#file) return this.tail;
    const { buffer, bytesRead } = await this.#file.read(Buffer.allocUnsafe(this.size), 0, this.size, 0);
    this[Symbol.dispose]();
    return buffer.subarray(0, bytesRead);
  }

  [Symbol.dispose](): void {
    this.#spool.evictableBodies.delete(this);
    this.#file?.close().catch(() => undefined);
    this.#file = null;
    this.#spool.usedBytes -= this.#spooledBytes;
    this.#spooledBytes = 0;
  }

  async #write(bytes: Buffer): Promise<string | null> {
    const { requestMiB, spoolMiB } = this.#spool.limits;
    if (this.#spooledBytes + bytes.length > requestMiB * MIB)
      return `The request is larger than ${requestMiB} MiB. Split the task, or raise the endpoint's limits.requestMiB.`;
    while (this.#spool.usedBytes + bytes.length > spoolMiB * MIB) {
      const slowest = findSlowestTransfer<SpooledBody>([this, ...this.#spool.evictableBodies]);
      if (!slowest || slowest === this) return SPOOL_FULL_REASON;
      // Its upload continues, so that it gets a receipt if its signature turns out to be valid.
      slowest.discardReason = SPOOL_FULL_REASON;
      slowest[Symbol.dispose]();
    }
    this.#spool.usedBytes += bytes.length;
    this.#spooledBytes += bytes.length;
    try {
      this.#file ??= await openUnlinkedTempFile();
      await this.#file.appendFile(bytes);
      return null;
    } catch (error) {
      return `The endpoint could not store the request (${getErrorMessage(error).slice(0, 100)}). Free space in its TMPDIR.`;
    }
  }
}
