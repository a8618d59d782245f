import { afterAll, expect, it } from "vitest";
import { WIRE_APIS } from "../../src/core/role.ts";
import {
  bash,
  createHttpError,
  done,
  read,
  say,
  write,
  type RecordedModelRequest,
} from "../helpers/model.ts";
import { openShell } from "../helpers/sandbox.ts";
import { isCompaction, startAgentFixture } from "./fixture.ts";

const FILES: Record<string, string> = {
  "AGENTS.md": "ROOT_RULE",
  "src/CLAUDE.md": "SOURCE_RULE",
  "src/web/AGENTS.md": "WEB_RULE",
  "docs/AGENTS.md": "DOCS_RULE",
};
const container = await openShell({ "src/a.txt": "a\n", "src/web/b.txt": "b\n" });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const readTargetFile = (path: string) =>
  Promise.resolve(path in FILES ? { kind: "file" as const, text: FILES[path] } : null);
const listRules = ({ text }: RecordedModelRequest) => (text.match(/[A-Z]+_RULE/g) ?? []).sort().join(" ");

it.each(WIRE_APIS)(
  "sends each nested file once, when the agent first works under it, over %s",
  async (api) => {
    const script = [
      read("src/a.txt"),
      write("src/c.txt", "c"),
      bash("cd src/web && ls"),
      read("src/web"),
      done(),
    ];
    await using run = await startAgentFixture(script, { shell, model: { api } });
    await run.runStep({ readTargetFile });
    expect(run.requests.map(listRules)).toEqual([
      "ROOT_RULE",
      "ROOT_RULE SOURCE_RULE",
      "ROOT_RULE SOURCE_RULE",
      "ROOT_RULE SOURCE_RULE WEB_RULE",
      "ROOT_RULE SOURCE_RULE WEB_RULE",
    ]);
  },
);

it("sends no file if the Plan does not read them", async () => {
  const plan = { readsRepositoryInstructions: false };
  await using run = await startAgentFixture([read("src/a.txt"), done()], { shell, plan });
  await run.runStep({ readTargetFile });
  expect(listRules(run.requests[1])).toBe("");
});

it("keeps the prompt of a resumed step, and repeats no nested file", async () => {
  const script = [read("src/a.txt"), createHttpError(401), read("src/a.txt"), done()];
  await using run = await startAgentFixture(script, { shell });
  await run.runStep({ readTargetFile });
  await run.runStep({
    round: 0,
    readTargetFile: async (path) => (await readTargetFile(path)) && { kind: "file", text: "EDITED_RULE" },
  });
  expect(listRules(run.requests[3])).toBe("ROOT_RULE SOURCE_RULE");
});

it("sends a nested file again after a compaction has removed it", async () => {
  const turns = [
    read("src/a.txt"),
    ...Array.from({ length: 6 }, () => bash("seq 20000")),
    read("src/a.txt"),
    done(),
  ];
  await using run = await startAgentFixture(
    (request) => (isCompaction(request) ? say("Notes.") : turns.shift()!),
    {
      shell,
      budgets: { totalTokens: 100_000_000 },
    },
  );
  await run.runStep({ readTargetFile });
  const turnRequests = run.requests.filter((request) => !isCompaction(request));
  expect(turnRequests.slice(-2).map(listRules)).toEqual(["ROOT_RULE", "ROOT_RULE SOURCE_RULE"]);
});
