import { DiagnosticError } from "../core/diagnostic.ts";
import { computeSha256 } from "../util/hash.ts";
import { JOURNAL_VERSION, type JournalEntry } from "./entry.ts";

// Each line ends in a checksum of itself and the previous checksum, which detects an altered, moved or missing line.
const LINE_PATTERN = /^(\{.*),"sum":"([0-9a-f]{16})"\}\r?$/s;

export interface JournalLine {
  text: string;
  checksum: string;
}

export interface ParsedJournal {
  entries: JournalEntry[];
  lastChecksum: string;
  /** The byte offset at which the last entry ends, before its line break. */
  endOffset: number;
}

function computeChecksum(previous: string, json: string): string {
  return computeSha256(previous + json).slice(0, 16);
}

export function formatJournalLine(json: string, previous: string): JournalLine {
  const checksum = computeChecksum(previous, json);
  return { text: `${json.slice(0, -1)},"sum":"${checksum}"}`, checksum };
}

/** Ignores an unterminated last line: a crash truncated it, before the effect that it announces. */
export function parseJournal(bytes: Buffer, file: string): ParsedJournal {
  const parsed: ParsedJournal = { entries: [], lastChecksum: "", endOffset: 0 };
  const lines = bytes.toString().split("\n");
  const version = Number(/"version":(\d+)/.exec(lines.length > 1 ? (lines[0] ?? "") : "")?.[1]);
  if (version > JOURNAL_VERSION) {
    const message = `This journal has format ${version}, and this Loopwright reads up to ${JOURNAL_VERSION}. Use a newer one.`;
    throw new DiagnosticError("STATE_UNAVAILABLE", message, { file, line: 1 });
  }
  for (const [index, text] of lines.entries()) {
    const [, start, checksum] = LINE_PATTERN.exec(text) ?? [];
    const json = `${start ?? ""}}`;
    if (checksum !== computeChecksum(parsed.lastChecksum, json)) {
      if (index === lines.length - 1) break;
      const damage = checksum ? "was altered, or a line before it is missing" : "is not an entry";
      const message = `The journal is damaged: this line ${damage}. Restore the run directory from a copy, or start a new run.`;
      throw new DiagnosticError("STATE_UNAVAILABLE", message, { file, line: index + 1 });
    }
    parsed.entries.push(JSON.parse(json) as JournalEntry);
    parsed.lastChecksum = checksum;
    parsed.endOffset += Buffer.byteLength(text) + (index > 0 ? 1 : 0);
  }
  return parsed;
}
