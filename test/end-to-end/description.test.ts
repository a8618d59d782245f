import { expect, it } from "vitest";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { done, say, write } from "../helpers/model.ts";
import { git } from "../helpers/repository.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const submit = (fields: object) => say(JSON.stringify({ status: "completed", ...fields }));

it("describes the whole change after a repair, and keeps that description through a revision", async () => {
  await using fixture = await startTaskpackFixture({
    spec: { publication: { closesIssue: true } },
    files: { ".github/pull_request_template.md": "## Motivation\n" },
    script: [
      write("src/answer", "41\n"),
      submit({
        summary: "First.",
        title: "fix: compute the answer",
        body: "## Motivation\n\nIt was **zero**.",
      }),
      write("src/answer", "42\n"),
      done("Corrected a typo."),
      write("src/note", "Why.\n"),
      submit({ summary: "Noted.", title: "docs: explain the answer", body: "Adds a note." }),
    ],
  });
  const { github, model } = fixture;
  git(fixture.repo, "commit", "--allow-empty", "-m", "feat: an earlier change");
  fixture.push();
  const { createCommentEvent } = addCommandRoutes(github);

  await fixture.run({ event: createCommentEvent(github.openIssue(), "/loopwright run") });

  const [pullRequest] = github.pullRequests;
  expect(model.requests[0].text).toMatch(
    /> feat: an earlier change.*Pull request template\\n> ## Motivation/,
  );
  expect(model.requests[2].text).toContain("describe the whole change, not this repair");
  expect(pullRequest.title).toBe("fix: compute the answer");
  expect(pullRequest.body).toMatch(/^Closes #1$[^]*^> ### Motivation\n>\n> It was \*\*zero\*\*\.$/m);
  expect(pullRequest.body).not.toContain("typo");
  expect(github.getPublishedCommit().message).toMatch(
    /^fix: compute the answer\n\nMotivation\n\nIt was zero\.\n\nLoopwright-Task: /,
  );

  pullRequest.body = pullRequest.body.replace("**zero**", "nil");
  const [editedText] = pullRequest.body.split("<!-- loopwright:evidence -->");
  await fixture.run({ event: createCommentEvent(pullRequest, "/loopwright revise Explain it.") });

  const { commit, message } = github.getPublishedCommit();
  expect(message).toMatch(/^docs: explain the answer\n\nAdds a note\.\n\nLoopwright-Task: /);
  expect(pullRequest.title).toBe("fix: compute the answer");
  expect(pullRequest.body).toContain(editedText);
  expect(pullRequest.body.match(/(?<=checked tree `)\w+/g)).toEqual([
    git(github.gitDirectory, "rev-parse", `${commit}^{tree}`),
  ]);
});

it("falls back to the issue's title and to the summary of the first pass", async () => {
  await using fixture = await startTaskpackFixture({
    script: [
      write("src/answer", "41\n"),
      done("Computed the answer."),
      write("src/answer", "42\n"),
      done("A typo."),
    ],
  });
  const { github } = fixture;
  const issue = github.openIssue({ title: "The answer is wrong" });
  const { summary } = await fixture.run({
    event: addCommandRoutes(github).createCommentEvent(issue, "/loopwright run"),
  });
  expect(github.getPublishedCommit().message).toMatch(/^The answer is wrong\n\nComputed the answer\.\n\n/);
  expect(github.pullRequests[0].body).not.toMatch(/typo|Closes/);
  expect(summary).toContain("### The agent's last summary (not verified)");
});

it("reports a passing `verify` of an unchanged tree as verified", async () => {
  await using fixture = await startTaskpackFixture({ script: [], files: { "src/answer": "42\n" } });
  const { stdout } = await fixture.cli(["verify", "--base", "HEAD"]);
  expect(stdout).toMatch(/✅ Verified: answer\n=+\n2 of 2 required checks passed on exactly this tree\.\n/);
});
