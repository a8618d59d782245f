import { describe, expect, it } from "vitest";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { addReviewRoutes, createLabelEvent } from "../helpers/github-review-routes.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";
import { startRecoveryFixture } from "../recovery/recovery-fixture.ts";

async function startBot(spec: object = {}) {
  const fixture = await startRecoveryFixture({ publishesDirectly: true, spec });
  const commandRoutes = addCommandRoutes(fixture.github);
  return { ...fixture, commandRoutes, routes: addReviewRoutes(fixture.github, commandRoutes) };
}

describe("a review", () => {
  it("revises under the target branch's config, and replies to a changed thread once despite a re-run", async () => {
    await using bot = await startBot();
    const pullRequest = bot.github.openPullRequest({
      files: {
        "src/answer.json": "0\n",
        ".loopwright/taskpack.yaml": buildTaskpackYaml({ goal: "Head's goal." }),
      },
    });
    const [event, inlineEvent] = bot.routes.submitReview(pullRequest, "/loopwright revise", [
      { path: "src/answer.json", body: "This is wrong." },
      { path: ".loopwright/taskpack.yaml", body: "Why this?" },
    ]);

    const { status, stdout } = await bot.runJob(1, 1, { event });
    expect(status, stdout).toBe("completed");
    expect(bot.model.requests[0].text).toContain("Goal: Find the answer");
    expect((await bot.runJob(1, 2, { event })).status).toBe("completed");
    expect(bot.routes.replies).toEqual([
      {
        in_reply_to_id: inlineEvent.text.id,
        body: expect.stringContaining("changes the code at this comment"),
      },
    ]);
  });

  it("of a fork's pull request says that the job has no secrets, and calls no API", async () => {
    await using bot = await startBot();
    const pullRequest = bot.github.openPullRequest({ files: { "src/a": "" }, fork: "other/app" });
    const [event] = bot.routes.submitReview(pullRequest, "/loopwright check");
    const { stdout } = await bot.runJob(1, 1, { event, with: { mode: "forward" } });
    expect(stdout).toContain("GitHub gives the job no secrets");
    expect(bot.github.requests).toEqual([]);
  });

  it.each([
    ["no command", "Looks good.", "octocat"],
    ["an outsider's command", "/loopwright revise", "outsider"],
  ])(
    "with %s checks the pull request, so that a failing required check stays failed",
    async (_, body, login) => {
      await using bot = await startBot();
      const pullRequest = bot.github.openPullRequest({ files: { ".loopwright/taskpack.yaml": "kind: [" } });
      const [event] = bot.routes.submitReview(pullRequest, body, [], login);
      expect((await bot.runJob(1, 1, { event })).summary).toContain("1 config error");
    },
  );

  it("starts no task in a job with another mode when it is forwarded", async () => {
    await using bot = await startBot();
    const event = {
      name: "workflow_dispatch",
      payload: { inputs: { "review-url": "/pull/1#discussion_r1" } },
    };
    expect((await bot.runJob(1, 1, { event, with: { mode: "run" } })).status).toBe("no_change");
  });

  it("is not executed if it was edited between its forwarding and the run", async () => {
    await using bot = await startBot();
    const pullRequest = bot.github.openPullRequest({ files: { "src/a": "" } });
    const [{ text }] = bot.routes.submitReview(pullRequest, "/loopwright revise it");
    bot.routes.editedNodeIds.add(text.node_id);
    const inputs = { "review-url": `${pullRequest.url}#pullrequestreview-${text.id}` };
    const { stdout } = await bot.runJob(1, 1, { event: { name: "workflow_dispatch", payload: { inputs } } });
    expect(stdout).toContain("Only an unedited review is a command");
  });
});

it("`run` on a pull request adds a commit, and opens no second pull request", async () => {
  await using bot = await startBot();
  const pullRequest = bot.github.openPullRequest({ files: { "src/a": "" } });
  const event = bot.commandRoutes.createCommentEvent(pullRequest, "/loopwright run");
  expect((await bot.runJob(1, 1, { event }))["pr-url"]).toBe(pullRequest.url);
  expect(bot.github.pullRequests).toHaveLength(1);
});

describe("a label", () => {
  it("starts nothing if no task names it, or if a triager adds it", async () => {
    await using bot = await startBot({ triggers: { label: "Go" } });
    bot.commandRoutes.access.triager = "read";
    const issue = bot.github.openIssue();
    for (const event of [createLabelEvent(issue, "bug"), createLabelEvent(issue, "Go", "triager")])
      expect((await bot.runJob(1, 1, { event })).status).toBe("no_change");
    expect(bot.github.requests.map(({ line }) => line).filter((line) => line.includes(" /repos/"))).toEqual([
      "GET /repos/acme/app/collaborators/triager/permission",
    ]);
  });

  it("has one run and one status comment, despite a re-run", async () => {
    await using bot = await startBot({ triggers: { label: "Go" } });
    const issue = bot.github.openIssue();
    const event = createLabelEvent(issue, "go");
    await bot.runJob(1, 1, { event });
    const modelCallCount = bot.model.requests.length;
    await bot.runJob(1, 2, { event });
    expect(bot.model.requests).toHaveLength(modelCallCount);
    expect(issue.comments).toEqual([expect.stringContaining(bot.github.pullRequests[0].url)]);
  });
});
