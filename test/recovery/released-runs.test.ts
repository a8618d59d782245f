import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { launchNode, PROJECT_ROOT } from "../helpers/dist.ts";
import { computePlanDigest } from "../../src/plan/digest.ts";
import { FORMATS, openFixture, RUN_ID, type Format } from "./stored-run-fixture.ts";

// scripts/record-runs.ts recorded these with the release's own dist/. They are never recorded again.
const RELEASE_DIRECTORY = join(import.meta.dirname, "fixtures/0.1.0");
const STATUSES = {
  completed: "completed",
  killed: "interrupted",
  held: "blocked",
  "reconcile-required": "reconcile_required",
  exhausted: "exhausted",
};

type Fixture = Awaited<ReturnType<typeof openFixture>>;

const openReleasedRun = (format: Format, scenario: string) =>
  openFixture(join(RELEASE_DIRECTORY, format, scenario), PROJECT_ROOT);

function editConfig({ repo }: Fixture, search: string, replacement: string) {
  const path = join(repo, ".loopwright", readdirSync(join(repo, ".loopwright"))[0]);
  const config = readFileSync(path, "utf8");
  expect(config).toContain(search);
  writeFileSync(path, config.replace(search, replacement));
}

function readPublishedFiles({ github }: Fixture) {
  const { read } = github.getPublishedCommit();
  return { answer: read("src/answer").toString(), log: read("src/log").toString() };
}
const EXPECTED_FILES = { answer: "42\n", log: "saved\n" };

describe.each(FORMATS)("a %s run of 0.1.0", (format) => {
  it.each(Object.entries(STATUSES))("is read completely when %s", async (scenario, status) => {
    const runRoot = join(RELEASE_DIRECTORY, format, scenario);
    const args = [
      join(PROJECT_ROOT, "dist/cli.js"),
      "inspect",
      "--run-root",
      runRoot,
      "--run-id",
      RUN_ID,
      "--json",
    ];
    const run = JSON.parse((await launchNode(args, { env: { PATH: process.env.PATH } }).ended).stdout);

    const lines = readFileSync(join(runRoot, RUN_ID, "journal.jsonl"), "utf8")
      .trimEnd()
      .split("\n");
    expect(run.status).toBe(status);
    expect(run.journal).toEqual(lines.map((line) => ({ ...JSON.parse(line), sum: undefined })));
  });

  it("stays completed, with the plan digest that names its workflow run and artifacts", async () => {
    await using fixture = await openReleasedRun(format, "completed");
    const journalPath = join(fixture.runDirectory, "journal.jsonl");
    const journal = readFileSync(journalPath, "utf8");

    expect((await fixture.runCommand("resume")).status).toBe("completed");

    expect(readFileSync(journalPath, "utf8")).toBe(journal);
    expect(fixture.github.pullRequests).toHaveLength(1);
    expect(computePlanDigest(await fixture.loadPlan())).toBe(JSON.parse(journal.split("\n")[0]).planDigest);
  });

  it("resumes from its saved files after a kill", async () => {
    await using fixture = await openReleasedRun(format, "killed");

    expect((await fixture.runCommand("resume")).status).toBe("completed");

    expect(readPublishedFiles(fixture)).toEqual(EXPECTED_FILES);
  });

  it("is published on approval, with no model call", async () => {
    await using fixture = await openReleasedRun(format, "held");
    const { hold } = JSON.parse(readFileSync(join(fixture.runDirectory, "result.json"), "utf8"));

    expect((await fixture.runCommand("resume", ["--approve", hold.digest])).status).toBe("completed");

    expect(readPublishedFiles(fixture)).toEqual(EXPECTED_FILES);
    expect(fixture.model.requests).toEqual([]);
  });

  it("is reconciled with the pull request that it opened", async () => {
    await using fixture = await openReleasedRun(format, "reconcile-required");

    const result = await fixture.runCommand("reconcile");

    expect(result.status).toBe("completed");
    expect(fixture.github.pullRequests.map(({ url }) => url)).toEqual([result.pullRequestUrl]);
  });

  it("stays exhausted until its limit is raised, and then continues", async () => {
    await using fixture = await openReleasedRun(format, "exhausted");
    expect((await fixture.runCommand("resume")).status).toBe("exhausted");
    expect(fixture.model.requests).toEqual([]);

    editConfig(fixture, ": 30000\n", ": 300000\n");
    const result = await fixture.runCommand("resume");

    expect(result).toMatchObject({ status: "completed", raisedLimits: [{ from: 30_000, to: 300_000 }] });
    expect(result.usage.modelCalls).toBe(3);
    expect(readPublishedFiles(fixture)).toEqual(EXPECTED_FILES);
  });
});

it.each([
  ["held", "requireApproval: true", "requireApproval: false"],
  ["held", "requireApproval: true", "requireApproval: false\n  limits: { maxModelCalls: 300 }"],
  ["exhausted", "Find the answer", "Find another answer"],
  ["killed", "grep -qx 42", "grep -qx 43"],
])("refuses to resume the %s run of 0.1.0 after an edit to `%s`", async (scenario, search, replacement) => {
  await using fixture = await openReleasedRun("taskpack", scenario);
  editConfig(fixture, search, replacement);

  const { diagnostics } = await fixture.runCommand("resume");

  expect(diagnostics[0].message).toContain("began under another plan");
});
