import { describe, expect, it } from "vitest";
import { resolveReport, resolveSubmission } from "../../src/agent/submission.ts";
import type { AgentOutcome } from "../../src/core/outcome.ts";
import type { Plan, PublicationTarget } from "../../src/core/plan.ts";
import { collectDescription } from "../../src/engine/state/description.ts";
import { listTemplateDirectories, readPullRequestTemplate } from "../../src/engine/steps/conventions.ts";
import type { JournalEntry } from "../../src/journal/entry.ts";
import { renderTitle, type TitleSources } from "../../src/publish/client/title.ts";
import { truncateCommandOutput, truncateEnd, truncateMiddle } from "../../src/util/text.ts";
import { Git } from "../../src/workspace/git/git.ts";
import { createRepository } from "../helpers/repository.ts";

describe("a submission", () => {
  it.each([
    [
      '{"title":"T","body":"B","status":"completed","summary":"S"}',
      { status: "completed", summary: "S", title: "T", body: "B" },
    ],
    ['{"status":"completed","summary":"S","title":"...","body":null}', { status: "completed", summary: "S" }],
    ['{"status":"completed","title":"T"}', { status: "completed", summary: "T", title: "T" }],
    [
      '{"status":"completed","summary":"S","title":"T","body":["B"]}',
      { status: "malformed", problem: '"body" must be a string.', title: "T" },
    ],
  ])("%s is parsed", (message, outcome) => {
    expect(resolveSubmission(message, null, false)).toEqual(outcome);
  });

  it("in a file takes a missing title from the message", () => {
    const file = { path: "out.json", text: '{"status":"completed","summary":"S","body":"B"}' };
    expect(resolveSubmission('{"status":"completed","summary":"S","title":"T"}', file, false)).toMatchObject({
      title: "T",
      body: "B",
    });
  });

  it("of a loop's node may follow its report", () => {
    expect(resolveReport('Report.\n```json\n{"title":"T","body":"B"}\n```', true)).toEqual({
      status: "completed",
      summary: "Report.",
      title: "T",
      body: "B",
    });
  });

  it.each(['I wrote {"title":"Dune","year":1965}', 'I wrote {"title":"Dune"} to the file.'])(
    "is not taken from the data in the report %j",
    (report) => {
      expect(resolveReport(report, true)).toEqual({ status: "completed", summary: report });
    },
  );
});

describe("the description of a run", () => {
  const plan = { steps: ["a", "b"].map((id) => ({ id, kind: "task" })) } as Plan;
  const startStep = (stepId: string) => ({ type: "step_started", stepId });
  const finishStep = (stepId: string, fields: Partial<AgentOutcome>) => ({
    type: "agent_finished",
    stepId,
    outcome: { status: "completed", summary: "", ...fields },
  });
  const runStep = (stepId: string, fields: Partial<AgentOutcome>) => [
    startStep(stepId),
    finishStep(stepId, fields),
  ];
  const startRepair = (kind: string) => ({
    type: "repair_started",
    repair: { steps: [{ stepId: "a", occasion: { kind } }] },
  });

  it.each<[string, object[], object]>([
    [
      "keeps what a repair omits",
      [
        ...runStep("a", { title: "T", body: "B" }),
        startRepair("implementation"),
        ...runStep("a", { body: "B2" }),
      ],
      { title: "T", body: "B2" },
    ],
    [
      "keeps what a format repair omits",
      [
        ...runStep("a", { status: "malformed", title: "T" }),
        startRepair("format"),
        ...runStep("a", { summary: "S" }),
      ],
      { title: "T", firstSummaries: ["S"] },
    ],
    [
      "never has a repair's summary",
      [
        ...runStep("a", { status: "failed" }),
        startRepair("implementation"),
        ...runStep("a", { summary: "R" }),
      ],
      { firstSummaries: [] },
    ],
    ["is a later step's", [...runStep("a", { body: "A" }), ...runStep("b", { body: "AB" })], { body: "AB" }],
    [
      "joins the bodies of concurrent steps, even if one is resumed",
      [startStep("b"), ...runStep("a", { body: "A" }), { type: "resumed" }, ...runStep("b", { body: "B" })],
      { body: "A\n\nB" },
    ],
  ])("%s", (_name, journal, expected) => {
    expect(collectDescription(plan, journal as JournalEntry[])).toMatchObject(expected);
  });
});

describe("the title", () => {
  const issue = { number: 7, url: "", title: "BOOL is strict" };
  const revision = { pullNumber: 8, head: "", targetBranch: "main" };
  const runValues = { runId: "run-1", repository: "acme/app", lockHash: "l", candidateDigest: "c" };

  it.each<[string, Partial<TitleSources>, string]>([
    ["{title}", { agentTitle: "fix: it", issue }, "fix: it"],
    ["{title}", { issue }, "BOOL is strict"],
    ["{title}", { agentTitle: "\u200b" }, "Fix the tests"],
    ["{title}", { issue: { number: 7, url: "" } }, "Fix the tests (issue 7)"],
    ["{title}", { revision }, "Apply the requested revision"],
    ["Sync", { agentTitle: "fix: it" }, "Sync"],
    ["Sync", { agentTitle: "fix: it", issue }, "Sync (issue 7)"],
    ["Sync", { agentTitle: "fix: it", revision }, "fix: it"],
    [
      "{title} (#{issue}) ${runId}",
      { agentTitle: "${runId} {issue} $&", issue },
      "${runId} {issue} $& (#7) run-1",
    ],
    ["{title} (#{issue})", { agentTitle: "T" }, "T"],
    ["#{issue}: {title}", { agentTitle: "T" }, "T"],
  ])("of the template %j with %j is %j", (titleTemplate, sources, title) => {
    const target = { titleTemplate, defaultTitle: "Fix the tests" } as PublicationTarget;
    expect(
      renderTitle(target, { agentTitle: null, issue: null, revision: null, ...sources }, runValues),
    ).toBe(title);
  });
});

it.each([
  [{ ".github/pull_request_template.md": "expected", "PULL_REQUEST_TEMPLATE.md": "other" }, "expected"],
  [{ "Pull_Request_Template.txt": "expected", "docs/pull_request_template.md": "other" }, "expected"],
  [{ "docs/PULL_REQUEST_TEMPLATE": "expected", ".github/PULL_REQUEST_TEMPLATE/a.md": "other" }, "expected"],
  [
    { ".github/PULL_REQUEST_TEMPLATE/a.md": "other", ".github/PULL_REQUEST_TEMPLATE/default.md": "expected" },
    "expected",
  ],
  [{ "src/pull_request_template.md": "other" }, null],
])("finds the pull request template among %j", async (files, template) => {
  using repository = createRepository(files);
  const repositoryGit = new Git(`${repository.path}/.git`);
  const entries = await listTemplateDirectories(repositoryGit, "HEAD");
  expect(await readPullRequestTemplate(repositoryGit, entries)).toBe(template);
});

it.each([truncateEnd, truncateMiddle, truncateCommandOutput])("%o cuts between words", (truncate) => {
  const text = `${"alphabet ".repeat(100)}\nError: ${"alphabet ".repeat(300)}`;
  for (let maxLength = 200; maxLength < 220; maxLength++) {
    const words = truncate(text, maxLength).replace(/\[….*?…\]|…|Error:/g, "");
    expect(new Set(words.trim().split(/\s+/))).toEqual(new Set(["alphabet"]));
  }
});
