import { expect, it } from "vitest";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { bash, done, write } from "../helpers/model.ts";
import { git } from "../helpers/repository.ts";
import { createCommandCheck, startTaskpackFixture } from "../helpers/taskpack.ts";

const FIX_TURNS = [write("src/answer", "42\n"), done()];
const createVerification = (run: string) => ({ localChecks: [createCommandCheck("tests", run)] });

it("gives setup, the agent and checks the tags and the target branch, with `depth: 0`", async () => {
  const gitCommands =
    "git describe --tags | grep ^v1.2- && git diff --stat main && git diff --stat origin/main";
  await using fixture = await startTaskpackFixture({
    script: [bash(`${gitCommands} && echo WORKS-$((1 + 1))`), ...FIX_TURNS],
    spec: {
      checkout: { depth: 0 },
      setup: gitCommands,
      verification: createVerification(`${gitCommands} | grep src/answer`),
    },
  });
  git(fixture.github.gitDirectory, "tag", "v1.2", "main~");
  expect((await fixture.run()).summary).toContain("Verified");
  expect(fixture.model.requests[1].text).toContain("WORKS-2");
});

it("lets a test commit in a second repository, under the default identity or its own", async () => {
  const commit = "git commit -q --allow-empty -m Test && git log -1 --format=%an";
  await using fixture = await startTaskpackFixture({
    script: FIX_TURNS,
    spec: {
      verification: createVerification(
        `git diff --stat main | grep src/answer; git init -q /tmp/second; cd /tmp/second; ${commit} | grep -x Agent; ` +
          `git config user.name Own; ${commit} | grep -x Own`,
      ),
    },
  });
  const { stdout } = await fixture.cli(["run", "--no-publish", "--base-url", fixture.model.url]);
  expect(stdout).toContain("Verified");
});

it("gives a revision its pull request, and the instructions of the target branch only", async () => {
  await using fixture = await startTaskpackFixture({
    script: FIX_TURNS,
    files: { "AGENTS.md": "ROOT_RULE", "src/CLAUDE.md": "NESTED_RULE" },
    spec: { verification: createVerification("git diff --name-only main...HEAD | grep -x src/AGENTS.md") },
  });
  const pullRequest = fixture.github.openPullRequest({
    files: { "AGENTS.md": "HEAD_RULE", "src/AGENTS.md": "HEAD_RULE" },
    body: "The description.",
  });
  const event = addCommandRoutes(fixture.github).createCommentEvent(
    pullRequest,
    "/loopwright revise Fix it.",
  );
  const { summary } = await fixture.run({ event });
  const requestText = fixture.model.requests[1].text;
  expect(requestText.match(/(?<=<repository_instructions [^>]*>\\n)\w+/g)).toEqual([
    "ROOT_RULE",
    "NESTED_RULE",
  ]);
  expect(requestText).toContain("The description.");
  expect(summary).toMatch(/Verified[^]*Repository instructions.*AGENTS\.md, src\/CLAUDE\.md/);
});
