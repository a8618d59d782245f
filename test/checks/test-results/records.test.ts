import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { InvalidReportError } from "../../../src/checks/test-results/report.ts";
import {
  MAX_RECORD_BYTES,
  parseRecords,
  readRecordedReports,
} from "../../../src/checks/test-results/runners/records.ts";
import { OverlayLayer } from "../../../src/workspace/overlay/layer.ts";
import { createTempDirectory } from "../../helpers/temp-directory.ts";

const START = { type: "start", runner: "Jest" };
const END = { type: "end", isComplete: true };
const TEST = { suite: "a.test.js", file: "a.test.js", name: "sum > adds", title: "adds", status: "passed" };
const TEST_RECORD = { type: "test", ...TEST };

function formatRecords(records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

describe("parseRecords", () => {
  it("keeps the tests of a process that was killed in the middle of a line", () => {
    expect(parseRecords(`${formatRecords([START, TEST_RECORD])}{"type":"te`, "a.jsonl")).toEqual({
      runner: "Jest",
      tests: [TEST],
      errors: [],
      isComplete: false,
    });
  });

  it.each([
    null,
    START,
    { ...TEST_RECORD, status: "green" },
    { ...TEST_RECORD, name: 1 },
    { ...TEST_RECORD, problem: { message: "no location" } },
    { type: "error", message: "no suite", location: null },
    { type: "end" },
  ])("names the line of the malformed record %j", (record) => {
    expect(() => parseRecords(formatRecords([START, record]), "a.jsonl")).toThrow(
      "Line 2 of a.jsonl is not a valid",
    );
  });
});

describe("readRecordedReports", () => {
  async function createRecordLayer(scratch: string) {
    const layer = await OverlayLayer.create(scratch);
    mkdirSync(join(layer.workTree, "records"));
    return { layer, path: join(layer.workTree, "records/a.jsonl") };
  }

  it("reads 100,000 tests", async () => {
    using scratch = createTempDirectory({});
    const { layer, path } = await createRecordLayer(scratch.path);
    writeFileSync(path, formatRecords([START, ...Array(100_000).fill(TEST_RECORD), END]));
    expect(readRecordedReports(layer, "records")[0].tests).toHaveLength(100_000);
  });

  it("rejects records that exceed the size limit", async () => {
    using scratch = createTempDirectory({});
    const { layer, path } = await createRecordLayer(scratch.path);
    writeFileSync(path, "");
    truncateSync(path, MAX_RECORD_BYTES + 1);
    expect(() => readRecordedReports(layer, "records")).toThrow(InvalidReportError);
  });

  it("follows no symlink", async () => {
    using scratch = createTempDirectory({ "outside.jsonl": formatRecords([START, END]) });
    const { layer, path } = await createRecordLayer(scratch.path);
    symlinkSync(join(scratch.path, "outside.jsonl"), path);
    expect(readRecordedReports(layer, "records")).toEqual([]);
  });
});
