import * as fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { createErrorDiagnostic } from "../../src/core/diagnostic.ts";
import type { CheckResult, RunResult } from "../../src/core/result.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { renderPullRequestBody } from "../../src/report/pull-request.ts";
import { buildRunReport } from "../../src/report/run.ts";
import { renderTerminalText } from "../../src/report/terminal.ts";
import { createPlan } from "../helpers/plan.ts";

const PASSED_CHECK: CheckResult = {
  id: "tests",
  status: "passed",
  reason: null,
  required: true,
  evidence: "local_execution",
  summary: "It passed.",
  detail: "",
};

function createResult(overrides: Partial<RunResult> = {}): RunResult {
  return {
    status: "completed",
    runId: "run-1",
    runDirectory: "/runs/run-1",
    patch: null,
    task: "fix-tests",
    goal: "Fix the tests.",
    externalEffects: "none",
    pullRequestUrl: null,
    publication: null,
    diagnostics: [],
    candidate: { baseCommit: "b".repeat(40), tree: "7".repeat(40), digest: "d".repeat(64) },
    checks: [PASSED_CHECK],
    goals: [],
    extendedTestPaths: [],
    hold: null,
    raisedLimits: [],
    files: [{ path: "src/a.ts", change: "modified" }],
    summaries: [{ stepId: "author", summary: "Fixed it." }],
    description: { title: null, body: null },
    attempts: [{ kind: "first", faults: [] }],
    usage: {
      modelCalls: 3,
      totalTokens: 1234,
      costUsd: 0.01234,
      transportRetries: 0,
      wallTimeMs: 1500,
      formatRepairs: 0,
      implementationRepairs: 0,
    },
    limits: { ...createPlan().budgets, ...createPlan().stop },
    provenance: [],
    ...overrides,
  };
}

const renderReport = (overrides?: Partial<RunResult>) =>
  renderMarkdown(buildRunReport(createResult(overrides), "https://github.test/log"));
const renderHtml = (text: string) =>
  micromark(text, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

it("shows the status first, then checks, attempts, files, usage and provenance", () => {
  const attempts: RunResult["attempts"] = [
    { kind: "first", faults: [{ source: "tests", summary: "It failed." }] },
    { kind: "implementation", faults: [] },
  ];
  const sectionsPattern =
    /^.*Verified: fix-tests[^]*1 of 1 required check passed[^]*local execution[^]*It failed[^]*src\/a\.ts[^]*3 of 20[^]*1,234 of 1,000,000[^]*\$0\.0123[^]*7{40}/;
  expect(renderReport({ attempts })).toMatch(sectionsPattern);
  expect(renderTerminalText(buildRunReport(createResult({ attempts }), null))).toMatch(sectionsPattern);
});

it("lists edited and deleted tests beside the status, but not new ones", () => {
  const files: RunResult["files"] = [
    { path: "src/a.test.ts", change: "modified" },
    { path: "tests/test_b.py", change: "deleted" },
    { path: "src/new.test.ts", change: "added" },
    { path: "src/contest.ts", change: "modified" },
    { path: "latest.js", change: "modified" },
  ];
  const [head] = renderReport({ files }).split("| Check |");
  expect(head.match(/^- .*/gm)).toEqual(["- `src/a.test.ts` (modified)", "- `tests/test_b.py` (deleted)"]);
});

it("labels a review as an opinion, and a cost without a price as unknown", () => {
  const text = renderReport({
    checks: [PASSED_CHECK, { ...PASSED_CHECK, id: "judge", evidence: "model_opinion" }],
    usage: { ...createResult().usage, costUsd: null },
  });
  expect(text).toMatch(
    /1 of 1 required check[^]*`judge` \| passed \| a model's opinion[^]*unknown \(no price\)/,
  );
});

it("fits GitHub's size limit with well-formed Markdown, and links to the log", () => {
  const checks = Array.from({ length: 17 }, (_, index) => ({
    ...PASSED_CHECK,
    id: `c${index}`,
    status: "failed" as const,
    detail: "```\n".repeat(1_000_000),
  }));
  const files = Array.from({ length: 5000 }, (_, index) => ({
    path: `${"long/".repeat(400)}${index}.test.ts`,
    change: "deleted" as const,
  }));
  const text = renderReport({ checks, files });
  expect(text.length).toBeLessThan(65_536);
  expect(renderHtml(text)).toMatch(/<a href="https:\/\/github.test\/log">[^]*<summary>Provenance<\/summary>/);
});

it("truncates a huge table, and keeps what follows it", () => {
  const rows = Array.from({ length: 9000 }, (_, index) => [`Row ${index}`, { code: "x".repeat(50) }]);
  const table = { kind: "table" as const, header: ["A", "B"], rows };
  const text = renderMarkdown([
    table,
    { kind: "fold", label: "More", blocks: [table] },
    { kind: "heading", text: "The end" },
  ]);
  expect(text.length).toBeLessThan(65_536);
  expect(renderHtml(text)).toMatch(
    /Row 0[^]*and [\d,]+ more[^]*<details>[^]*Row 0[^]*<\/table>\n<\/details>\n<h3>The end/,
  );
});

describe("untrusted text", () => {
  const fragment = fc.constantFrom(
    "<img src=x>",
    "</details>",
    "<!--",
    "![a](//e.test)",
    "[a](b)",
    "https://e.test",
    "www.e.test",
    "a@e.test",
    "@octocat",
    "fixes #1",
    "GH-1",
    "Closes: acme/app#1",
    "resolved https://e.test/a/b/issues/1",
    "<!-- /loopwright -->",
    ":shipit:",
    "/loopwright run",
    "`",
    "``",
    "```",
    "|",
    "\\",
    "\n",
    "\n\n",
    "\r",
    "# ",
    "- ",
    "1. ",
    "===",
    "---",
    "*",
    "_",
    "~~",
    "$x$",
    "&#64;",
    "    ",
    " ",
    "x",
    "::error::",
    "\n::add-mask::",
    "##[group]",
    "\u001b[31m",
    "\u202e",
    "\0",
    "\u0085",
    "\u{e0041}",
  );
  const untrustedText = fc.string({ unit: fragment, maxLength: 8 }).map((text) => `${text}x`);
  const createResultWithText = (text: string) =>
    createResult({
      goal: text,
      checks: [{ ...PASSED_CHECK, summary: text, detail: text }],
      files: [{ path: text, change: "added" }],
      summaries: [{ stepId: "author", summary: text }],
      description: { title: text, body: text },
      attempts: [{ kind: "first", faults: [{ source: "tests", summary: text }] }, ...createResult().attempts],
      diagnostics: [createErrorDiagnostic("AGENT_FAILED", text.replace(/\n/g, " "))],
      provenance: [{ label: "Source", value: text }],
    });
  const renderBodyWithoutMarkers = (text: string) =>
    renderPullRequestBody(createResultWithText(text), {
      description: { firstSummaries: [] },
      issue: null,
      closesIssue: false,
      isRevision: false,
      repository: "acme/app",
    }).replace(/^<!-- \/?loopwright:(evidence|edited-tests) -->$/gm, "");
  const renderPage = (text: string) =>
    renderHtml(
      renderMarkdown(buildRunReport(createResultWithText(text), null)) +
        "\n" +
        renderBodyWithoutMarkers(text),
    );

  it("adds no element, mention or reference to the Markdown", async () => {
    const listTags = (page: string) => page.match(/<(?!\/?code>|br>)[^>]*>/g);
    const expectedTags = listTags(renderPage("x"));
    const property = fc.property(untrustedText, (text) => {
      const page = renderPage(text);
      expect(listTags(page)).toEqual(expectedTags);
      expect(page.replace(/<code[^]*?<\/code>/g, "")).not.toMatch(/@\w|#\d|GH-\d|:shipit:/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("leaves no closing keyword, marker or command even in the raw text, which a squashed commit contains", async () => {
    const property = fc.property(untrustedText, (text) => {
      const raw = renderMarkdown([
        ...buildRunReport(createResultWithText(text), null),
        { kind: "paragraph", line: text },
      ]);
      expect(raw + renderBodyWithoutMarkers(text)).not.toMatch(
        /\b(fixes|closes|resolved):? +(\S*#\d|https:\/\/)|(?<!\\)<!--|\u{e0041}/iu,
      );
      expect(raw.replace(/^(`{3,})text\n[^]*?^\1$/gm, "")).not.toMatch(/^\//m);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("cannot form a mention or an element across adjacent inlines", () => {
    const line = ["@", "octocat ", { code: "a" }, "", { code: "b`<img src=x>" }];
    expect(renderHtml(renderMarkdown([{ kind: "paragraph", line }]))).not.toMatch(/@\w|<img/);
  });

  it("is escaped in a graph label", () => {
    const node = {
      id: 'a"]\nclick n0 "//e.test" %%{<b>`',
      note: "end",
      shape: "box",
      isMarked: false,
      dependsOn: [],
    } as const;
    expect(renderMarkdown([{ kind: "graph", nodes: [node] }])).toMatch(
      /^```mermaid\nflowchart LR\n {2}n0\["[\w #;/]+<br>end"\]\n```\n$/,
    );
  });

  it("produces no workflow command and no terminal escape", async () => {
    const property = fc.property(untrustedText, (text) => {
      expect(renderTerminalText(buildRunReport(createResultWithText(text), null))).not.toMatch(
        /^\s*::|##\[|(?![\n\t])\p{Cc}|\u202e/mu,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

it("does not say that checks passed if an earlier pull request kept the run from starting", () => {
  const report = renderReport({
    status: "no_change",
    checks: [{ ...PASSED_CHECK, status: "not_run" }],
    publication: { state: "needless", url: "https://github.com/acme/app/pull/1", reason: "is open." },
  });
  expect(report).toMatch(/^## ➖ Nothing to publish/);
});

it("shows the agent's explanation before the checks if it changed nothing", () => {
  const summaries = [{ stepId: "author", summary: "This already works." }];
  expect(renderReport({ status: "no_change", files: [], summaries })).toMatch(
    /This already works[^]*\| Check/,
  );
});
