import { expect, it } from "vitest";
import { installPackage } from "../helpers/dist.ts";
import { startGitHub } from "../helpers/github.ts";
import { createRepository } from "../helpers/repository.ts";
import { startActionStep } from "../helpers/actions-runner.ts";
import { convertLoopSource } from "./helpers.ts";

it("checks and plans a loop file without credentials, annotates its lines, and adds it to the job matrix", async () => {
  const markdown = convertLoopSource({}, "yaml", "md").text!;
  using action = installPackage();
  using repo = createRepository({
    ".loopwright/loop.md": markdown,
    ".loopwright/data.json": "{}",
    "undone.md": markdown.replace("done: true", "done: false"),
  });
  await using github = await startGitHub({ repository: "acme/app", from: repo.path });
  const [check, plan, incompleteCheck] = await Promise.all(
    [{ mode: "check" }, { mode: "plan" }, { mode: "check", config: "undone.md" }].map(async (inputs) => {
      await using step = startActionStep({ action: action.path, github, with: inputs, env: {} });
      return await step.ended;
    }),
  );
  expect(check).toMatchObject({ exitCode: 0, summary: expect.stringContaining("is valid") });
  expect(plan).toMatchObject({
    exitCode: 0,
    outputs: { matrix: JSON.stringify({ include: [{ name: "handbook", config: ".loopwright/loop.md" }] }) },
    summary: expect.stringMatching(/Plan: handbook[^]*Critical path[^]*```mermaid/),
  });
  expect(incompleteCheck).toMatchObject({
    exitCode: 2,
    stdout: expect.stringMatching(/::error .*file=undone.md,line=6/),
  });
});
