import { afterAll, describe, expect, it } from "vitest";
import { getIgnoreReason } from "../../src/bot/commands/comment-event.ts";
import { getLabelIgnoreReason } from "../../src/bot/commands/label-event.ts";
import { parseCommentCommand } from "../../src/bot/commands/parse.ts";
import {
  buildReviewUrl,
  fetchReviewEvent,
  resolveReviewCommand,
  type ReviewEvent,
} from "../../src/bot/commands/review-event.ts";
import { createRepositoryClient } from "../../src/github/client.ts";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { addReviewRoutes, createLabelEvent } from "../helpers/github-review-routes.ts";
import { startGitHub } from "../helpers/github.ts";
import { createRepository } from "../helpers/repository.ts";

const repository = createRepository({ "a.txt": "a" });
const github = await startGitHub({ repository: "acme/app", from: repository.path });
afterAll(() => (repository[Symbol.dispose](), github[Symbol.asyncDispose]()));
const routes = addReviewRoutes(github, addCommandRoutes(github));
const client = createRepositoryClient("acme/app", { token: github.token, apiUrl: github.apiUrl });
const pullRequest = github.openPullRequest({ files: { "a.txt": "b" } });

const submitReview = (body: string, ...inline: string[]) =>
  routes.submitReview(
    pullRequest,
    body,
    inline.map((text) => ({ path: "a.txt", body: text })),
  );

/** Returns the commands that the jobs of all of a review's events would execute. */
async function listExecutedCommands(events: ReturnType<typeof submitReview>) {
  const commands = [];
  for (const { payload, text } of events) {
    const command = getIgnoreReason(payload as object) ? null : parseCommentCommand(text.body);
    const event =
      command && (await resolveReviewCommand(client, payload as unknown as ReviewEvent, command.verb));
    if (event) commands.push({ ...event, body: text.body });
  }
  return commands;
}

describe("a review", () => {
  it.each([
    [["/loopwright revise a", "/loopwright revise b"], ["/loopwright revise a"]],
    [["/Loopwright revise a", "/loopwright revise b"], ["/Loopwright revise a"]],
    [["", "Rename this.", "/loopwright run a", "/loopwright revise b"], ["/loopwright run a"]],
    [["> /loopwright revise a", "/loopwright revise b"], ["/loopwright revise b"]],
    [
      ["/loopwright check", "/loopwright revise b"],
      ["/loopwright check", "/loopwright revise b"],
    ],
  ])("with the texts %j executes %j", async ([body, ...inline], expected) => {
    const commands = await listExecutedCommands(submitReview(body, ...inline));
    expect(commands.map((command) => command.body)).toEqual(expected);
  });

  it("dates an inline command at its submission, so that the later comments of the review count", async () => {
    const events = submitReview("", "/loopwright revise", "And this.");
    const [{ time }] = await listExecutedCommands(events);
    expect(time).toBe(pullRequest.reviews!.at(-1)!.submittedAt);
  });

  it("is ignored if it was edited or dismissed", () => {
    const [{ payload }] = submitReview("/loopwright revise");
    expect(getIgnoreReason({ ...payload, action: "dismissed" })).toContain("Only a new comment");
  });

  it("is found by the URL that is forwarded for an inline comment", async () => {
    const [, { payload, text }] = submitReview("", "/loopwright revise");
    const event = await fetchReviewEvent(client, buildReviewUrl(payload as unknown as ReviewEvent));
    expect(event.comment?.id).toBe(text.id);
  });

  it("is not found by another URL", async () => {
    await expect(fetchReviewEvent(client, pullRequest.url)).rejects.toThrow("`review-url` is not the URL");
  });
});

it.each([
  ["by a bot", {}, "helper[bot]", "Only a label that a person adds"],
  ["on a closed issue", { issue: { state: "closed" } }, "octocat", "closed issue"],
  ["that is removed", { action: "unlabeled" }, "octocat", "only a new label"],
])("ignores a label %s", (_, overrides, login, reason) => {
  const { payload } = createLabelEvent(github.openIssue(), "loopwright", login);
  expect(getLabelIgnoreReason({ ...payload, ...overrides } as object)).toContain(reason);
});
