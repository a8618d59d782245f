import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readTestReports } from "../../../src/checks/test-results/recorder.ts";
import { InvalidReportError } from "../../../src/checks/test-results/report.ts";
import { parseReportFile } from "../../../src/checks/test-results/runners/report-files.ts";
import { MIB } from "../../../src/core/limits.ts";
import { createTraces } from "../../helpers/command-traces.ts";
import { summarizeReports } from "../../helpers/runner-scenarios/scenario.ts";

const XML = '<testsuite name="s"><testcase name="é"/></testsuite>';
const XML_SUMMARY = ["JUnit XML: complete", "passed s: é"];

function parseReport(content: string | Buffer) {
  return parseReportFile(Buffer.from(content), "report");
}

async function summarize(content: string | Buffer) {
  return summarizeReports([await parseReport(content)]);
}

describe("JUnit XML", () => {
  it("reads nested suites, failures, errors and skips", async () => {
    const xml = `<testsuites><testsuite name="outer" file="/sandbox/repo/a.rb"><testsuite name="inner">
      <testcase classname="inner" name="fails"><failure message="no">at /usr/lib/x.rb:1\nat /sandbox/repo/a.rb:7</failure></testcase>
      <testcase name="throws" line="9"><error/></testcase>
      <testcase name="skips"><skipped/></testcase>
      <testcase name="disabled" status="notrun"/>
      <testcase name="retried"><flakyFailure/></testcase>
    </testsuite></testsuite></testsuites>`;
    expect(await summarize(xml)).toEqual([
      "JUnit XML: complete",
      "failed a.rb: outer > inner > fails at a.rb:7",
      "failed a.rb: outer > inner > throws at a.rb:9",
      "passed a.rb: outer > inner > retried",
      "skipped a.rb: outer > inner > disabled",
      "skipped a.rb: outer > inner > skips",
    ]);
  });

  it("reads a collection failure as an error", async () => {
    const xml =
      '<testsuite name="pytest"><testcase classname="" name="test_a"><error message="collection failure"/></testcase></testsuite>';
    expect(await summarize(xml)).toEqual(["JUnit XML: complete", "error test_a"]);
  });

  it.each([
    ["a UTF-8 byte order mark", Buffer.from(`\ufeff${XML}`)],
    ["UTF-16LE", Buffer.from(`\ufeff<?xml version="1.0" encoding="utf-16"?>${XML}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${XML}`, "utf16le").swap16()],
    ["UTF-8 that declares UTF-16", Buffer.from(`<?xml version="1.0" encoding="utf-16"?>${XML}`)],
    ["Latin-1", Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${XML}`, "latin1")],
    ["control characters", Buffer.from(XML.replace("é", "\x1b[31mé\0&#27;[0m&#x1;"))],
  ])("reads a file with %s", async (_, bytes) => {
    expect(await summarize(bytes)).toEqual(XML_SUMMARY);
  });

  it.each([
    ["a truncated file", XML.slice(0, -5), /report is not valid JUnit XML: .*line 1/],
    ["an entity declaration", `<!DOCTYPE a [<!ENTITY b "c">]>${XML}`, /has a DTD/],
    ["another root element", "<coverage/>", /root element is <coverage>/],
    ["deep nesting", "<a>".repeat(100_000), /nested too deeply/],
    ["too many tags", "<".repeat(2_000_001), /exceeds the limit of 2000000 tags/],
    ["an empty file", "", /report is empty/],
    ["another format", "{}", /neither JUnit XML nor TAP/],
  ])("rejects %s", async (_, content, message) => {
    const error = await parseReport(content).catch((reason: unknown) => reason);
    expect(error).toBeInstanceOf(InvalidReportError);
    expect((error as Error).message).toMatch(message);
  });
});

describe("TAP", () => {
  it("reads subtests, directives and diagnostics", async () => {
    const tap = `TAP version 14
# Subtest: group
    ok 1 - passes \\# 1
      ---
      output: |
        not ok 9 - quoted
      ...
    not ok 2 - fails
      ---
      location: '/sandbox/repo/a.js:3:1'
      ...
    1..2
not ok 1 - group
noise
ok 2 - skips # SKIP later
not ok 3 - known # TODO
not ok 4 perl
#   at t/a.t line 5.
ok
1..5
`;
    expect(await summarize(tap.replaceAll("\n", "\r\n"))).toEqual([
      "TAP: complete",
      "failed report: group > fails at a.js:3",
      "failed report: perl at t/a.t:5",
      "passed report: group > passes # 1",
      "passed report: test 5",
      "skipped report: known",
      "skipped report: skips",
    ]);
  });

  it("reads an unnamed test with a directive", async () => {
    expect(await summarize("1..1\nok 1 # skip no network\n")).toEqual([
      "TAP: complete",
      "skipped report: test 1",
    ]);
  });

  it("reads concatenated streams", async () => {
    const { tests } = await parseReport("TAP version 13\n1..1\nok 1 a\nTAP version 13\nok 1 b\n1..1\n");
    expect(tests.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  it.each([
    ["a bail-out", "1..2\nok 1 a\nBail out! no database\n"],
    ["fewer tests than planned", "1..2\nok 1 a\n"],
    ["no plan", "ok 1 a\n"],
  ])("is incomplete with %s", async (_, tap) => {
    expect(await summarize(tap)).toEqual(["TAP: incomplete", "error", "passed report: a"]);
  });

  it("is incomplete with only a version line", async () => {
    expect(await summarize("TAP version 13\n")).toEqual(["TAP: incomplete", "error"]);
  });
});

it.each([
  [
    "JUnit XML",
    (names: string[]) =>
      `<testsuite>${names.map((name) => `<testcase classname="c" name="${name}" time="0.1"/>`).join("\n")}</testsuite>`,
  ],
  [
    "TAP",
    (names: string[]) =>
      `1..${names.length}\n${names.map((name) => `ok - ${name}\n  ---\n  duration_ms: 1\n  ...\n`).join("")}`,
  ],
])("reads 100,000 tests in %s", async (_, format) => {
  const { tests } = await parseReport(format(Array.from({ length: 100_000 }, (_, index) => `test ${index}`)));
  expect(tests).toHaveLength(100_000);
});

describe("testReport globs", () => {
  const formatRecords = (title: string, isComplete: boolean) =>
    [
      { type: "start", runner: "pytest" },
      { type: "test", suite: "a.py", file: "a.py", name: title, title, status: "passed" },
      { type: "end", isComplete },
    ]
      .map((record) => `${JSON.stringify(record)}\n`)
      .join("");

  it("reads only the matching files that the command wrote", async () => {
    using traces = await createTraces({
      oldFiles: { "out/old.xml": XML },
      newFiles: { "out/new.xml": XML, "other.xml": XML },
    });
    chmodSync(join(traces.workTree.workTree, "out/old.xml"), 0o600);
    expect(summarizeReports(await readTestReports(traces, ["out/*.xml"]))).toEqual(XML_SUMMARY);
  });

  it("follows no symlink", async () => {
    using traces = await createTraces({ newFiles: { "real/a.xml": XML } });
    symlinkSync("real", join(traces.workTree.workTree, "out"));
    symlinkSync("real/a.xml", join(traces.workTree.workTree, "a.xml"));
    expect(await readTestReports(traces, ["out/*.xml", "a.xml"])).toEqual([]);
  });

  it("rejects an oversized file", async () => {
    using traces = await createTraces({ newFiles: { "a.xml": XML } });
    truncateSync(join(traces.workTree.workTree, "a.xml"), 65 * MIB);
    await expect(readTestReports(traces, ["a.xml"])).rejects.toThrow("a.xml exceeds the limit of 64 MiB");
  });

  it("replaces a runner's report of the same tests, but keeps its early end", async () => {
    using traces = await createTraces({
      records: { "python/1.jsonl": formatRecords("é", false) },
      newFiles: { "a.xml": XML },
    });
    expect(summarizeReports(await readTestReports(traces, ["a.xml"]))).toEqual([
      "JUnit XML: incomplete",
      "passed s: é",
    ]);
  });

  it("keeps a runner's report of other tests", async () => {
    using traces = await createTraces({
      records: { "python/1.jsonl": formatRecords("other", true) },
      newFiles: { "a.xml": XML },
    });
    expect(summarizeReports(await readTestReports(traces, ["a.xml"]))).toEqual([
      ...XML_SUMMARY,
      "pytest: complete",
      "passed a.py: other",
    ]);
  });
});
