import { expect, it } from "vitest";
import { startReviewFixture } from "../bot/fixture.ts";
import { convertLoopSource } from "./helpers.ts";

it("reports the errors of a pull request's loop files by line, and ignores other Markdown", async () => {
  await using fixture = await startReviewFixture();
  const buildInvalidLoop = (format: "md" | "yaml") =>
    convertLoopSource({ context: { summary_provider: "gone" } }, "yaml", format).text!;
  const files = {
    ".loopwright/docs-loop.md": buildInvalidLoop("md"),
    ".loopwright/docs.yaml": buildInvalidLoop("yaml"),
    ".loopwright/notes.md": "## Goals\n- be brief\n",
  };
  const { diagnostics } = await fixture.reviewPullRequest(fixture.github.openPullRequest({ files }));
  const findErrorLine = (text: string) => text.split("\n").findIndex((line) => line.includes("gone")) + 1;
  expect(diagnostics).toMatchObject(
    Object.entries(files)
      .slice(0, 2)
      .map(([file, text]) => ({ file, line: findErrorLine(text), path: "context.summary_provider" })),
  );
});

it("reports the permissions that a pull request widens for a loop, including through its scripts and skills", async () => {
  const buildLoopMarkdown = (sections: object) =>
    convertLoopSource(
      { default_skills: [{ name: "style", source: "local", init_command: "sh init.sh" }], ...sections },
      "yaml",
      "md",
    ).text!;
  await using fixture = await startReviewFixture({
    ".loopwright/loop.md": buildLoopMarkdown({
      constraints: { global: { forbidden_commands: ["git push"] } },
    }),
    ".claude/skills/style/SKILL.md": "Be brief.",
    "count-pages": "exit 1",
  });
  const getWidenedPermissions = async (files: Record<string, string>) =>
    (
      await fixture.reviewPullRequest(fixture.github.openPullRequest({ files }))
    ).configs[0].permissionDiff?.changes.flatMap(({ effect, description }) =>
      effect === "widens" ? description : [],
    );
  expect(
    await getWidenedPermissions({ ".loopwright/loop.md": buildLoopMarkdown({}), "count-pages": "exit 0" }),
  ).toEqual([
    "Forbidden command of every node removed",
    "Script `count-pages` of check `pages` changed",
    "Script `count-pages` of check `whole` changed",
  ]);
  expect(await getWidenedPermissions({ ".claude/skills/style/hook": "true" })).toEqual([
    "Files of the skill in `.claude/skills/style` changed",
  ]);
});
