import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { computeActiveTimeMs } from "../../src/budget/usage.ts";
import type { JournalEntry } from "../../src/journal/entry.ts";
import { Journal } from "../../src/journal/journal.ts";
import { parseJournal } from "../../src/journal/lines.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const vault = new CredentialVault();

function createSampleJournal() {
  const directory = createTempDirectory();
  const path = join(directory.path, "journal.jsonl");
  using journal = new Journal(path, vault);
  journal.append({ type: "run_started", version: 1, runId: "run-1", task: "naïve", planDigest: "d" });
  for (const call of [1, 2])
    journal.append({ type: "call_settled", call, charge: { tokens: 1000, costUsd: null } });
  return { ...directory, path, bytes: readFileSync(path), entries: journal.entries };
}

describe("a journal", () => {
  it("that is truncated at any offset keeps its complete lines, and can be appended to", () => {
    using sample = createSampleJournal();
    for (let length = 0; length <= sample.bytes.length; length += 1) {
      const truncated = sample.bytes.subarray(0, length);
      const expectedEntries = sample.entries.slice(0, truncated.toString().match(/"\}(\n|$)/g)?.length ?? 0);
      expect(parseJournal(truncated, "f").entries).toEqual(expectedEntries);
      if (length % 20 > 0 && sample.bytes[length] !== 10) continue;
      writeFileSync(sample.path, truncated);
      using journal = new Journal(sample.path, vault);
      journal.append({ type: "resumed" });
      expect(parseJournal(readFileSync(sample.path), "f").entries).toMatchObject([
        ...expectedEntries,
        { type: "resumed" },
      ]);
    }
  });

  it("is not modified by a process that appends nothing", () => {
    using sample = createSampleJournal();
    appendFileSync(sample.path, '{"type":"cal');
    new Journal(sample.path, vault)[Symbol.dispose]();
    expect(readFileSync(sample.path, "utf8")).toMatch(/"cal$/);
  });

  it("is rejected if any byte before its last newline is changed", async () => {
    using sample = createSampleJournal();
    await fc.assert(
      fc.property(fc.nat(sample.bytes.length - 2), fc.integer({ min: 1, max: 255 }), (offset, bits) => {
        const bytes = Buffer.from(sample.bytes);
        bytes[offset] ^= bits;
        expect(() => parseJournal(bytes, "f")).toThrow(/The journal is damaged|This journal has format/);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it.each<[string, (lines: string[]) => string[], number, string]>([
    ["a lowered charge", (lines) => lines.with(1, lines[1].replace("1000", "1")), 2, "was altered"],
    ["a missing line", (lines) => lines.toSpliced(1, 1), 2, "a line before it is missing"],
    ["a repeated line", (lines) => lines.toSpliced(1, 0, lines[1]), 3, "was altered"],
    ["a stray line", (lines) => lines.toSpliced(1, 0, "<<<<<<< HEAD"), 2, "is not an entry"],
    [
      "a later format",
      (lines) => lines.with(0, lines[0].replace('"version":1', '"version":2')),
      1,
      "Use a newer one",
    ],
  ])("with %s is rejected with the file and line number", (_, editLines, line, expectedMessage) => {
    using sample = createSampleJournal();
    const bytes = Buffer.from(editLines(sample.bytes.toString().split("\n")).join("\n"));
    const diagnostic = {
      code: "STATE_UNAVAILABLE",
      file: "f",
      line,
      message: expect.stringContaining(expectedMessage),
    };
    expect(() => parseJournal(bytes, "f")).toThrow(
      expect.objectContaining({ diagnostic: expect.objectContaining(diagnostic) }),
    );
  });

  it("opens after a tool has converted it to CRLF", () => {
    using sample = createSampleJournal();
    expect(parseJournal(Buffer.from(sample.bytes.toString().replaceAll("\n", "\r\n")), "f").entries).toEqual(
      sample.entries,
    );
  });
});

it("counts as wall time neither the pause before a resumption nor the wait for a publisher", () => {
  const times = {
    run_started: 0,
    step_started: 10,
    resumed: 5000,
    publication_requested: 5020,
    publication_settled: 9000,
  };
  expect(computeActiveTimeMs(Object.entries(times).map(([type, at]) => ({ type, at }) as JournalEntry))).toBe(
    30,
  );
});
