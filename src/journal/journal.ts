import { appendFileSync, closeSync, fdatasyncSync, ftruncateSync, openSync, readFileSync } from "node:fs";
import type { CredentialVault } from "../vault/vault.ts";
import type { JournalEntry, JournalEvent } from "./entry.ts";
import { formatJournalLine, parseJournal } from "./lines.ts";

/** A run's append-only event log, one JSON line for each event. Only the holder of the run's lock opens it. */
export class Journal implements Disposable {
  readonly #entries: JournalEntry[];
  readonly #fileDescriptor: number;
  readonly #vault: CredentialVault;
  #lastChecksum: string;
  /** The offset at which the last entry ends, before its line break. */
  #endOffset: number;
  /** True if a crash or a failed write may have left a partial line after `#endOffset`. */
  #needsTruncation = true;

  constructor(path: string, vault: CredentialVault) {
    const { entries, lastChecksum, endOffset } = parseJournal(readFileSync(path, { flag: "a+" }), path);
    this.#fileDescriptor = openSync(path, "a");
    this.#vault = vault;
    this.#entries = entries;
    this.#lastChecksum = lastChecksum;
    this.#endOffset = endOffset;
  }

  get entries(): readonly JournalEntry[] {
    return this.#entries;
  }

  /** Synchronous, so that no other step runs between a decision and its record. */
  append(event: JournalEvent): void {
    const entry = this.#vault.redactData({ ...event, at: Date.now() });
    const json = JSON.stringify(entry);
    this.#vault.assertNoSecrets(json, "the journal");
    const { text, checksum } = formatJournalLine(json, this.#lastChecksum);
    const separator = this.#endOffset > 0 ? "\n" : "";
    if (this.#needsTruncation) ftruncateSync(this.#fileDescriptor, this.#endOffset);
    const line = `${this.#needsTruncation ? separator : ""}${text}\n`;
    this.#needsTruncation = true;
    appendFileSync(this.#fileDescriptor, line);
    fdatasyncSync(this.#fileDescriptor);
    this.#entries.push(entry);
    this.#lastChecksum = checksum;
    this.#endOffset += Buffer.byteLength(separator + text);
    this.#needsTruncation = false;
  }

  [Symbol.dispose](): void {
    closeSync(this.#fileDescriptor);
  }
}
