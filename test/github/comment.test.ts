import { describe, expect, it } from "vitest";
import { postPullRequestComment, type PullRequestCommentOptions } from "../../src/github/comment.ts";
import { startPublishFixture } from "../publish/fixture.ts";

const COMMENTS = /^POST .*\/comments$/;

async function startPullRequest() {
  const fixture = await startPublishFixture();
  await fixture.publish();
  const { token, apiUrl, pullRequests, requests } = fixture.github;
  const defaults = {
    token,
    apiUrl,
    repository: "acme/app",
    pullRequestUrl: pullRequests[0].url,
    key: "1",
    body: "Report",
  };
  return {
    ...fixture,
    pull: pullRequests[0],
    countAttempts: () => requests.filter(({ line }) => COMMENTS.test(line)).length,
    postComment: (overrides: Partial<PullRequestCommentOptions> = {}) =>
      postPullRequestComment({ ...defaults, ...overrides }),
  };
}

function matchCommentFailure(expectedText: string) {
  return { diagnostic: { code: "COMMENT_FAILED", message: expect.stringContaining(expectedText) } };
}

describe("commenting on a pull request", () => {
  it("retries after the 404 that follows its creation", async () => {
    await using fixture = await startPullRequest();
    fixture.github.injectFault({ on: COMMENTS, response: { status: 404 } });
    await fixture.postComment({ repository: "Acme/App", apiUrl: `${fixture.github.apiUrl}/` });
    expect(fixture.pull.comments).toEqual(["Report"]);
  });

  it("names the permission that the token lacks", async () => {
    await using fixture = await startPullRequest();
    fixture.github.settings.permissions.pull_requests = "read";
    await expect(fixture.postComment()).rejects.toMatchObject(matchCommentFailure("`pull-requests: write`"));
  });

  it("does not comment twice when GitHub applies the POST and then fails", async () => {
    await using fixture = await startPullRequest();
    fixture.github.injectFault({ on: COMMENTS, response: { status: 502 }, isApplied: true });
    await fixture.postComment();
    expect(fixture.pull.comments).toEqual(["Report"]);
    expect(fixture.countAttempts()).toBe(1);
  });

  it("updates the comment of a resumed run, and adds one for another run", async () => {
    await using fixture = await startPullRequest();
    await fixture.postComment();
    await fixture.postComment({ key: "12", body: "Another" });
    await fixture.postComment({ body: "Resumed" });
    expect(fixture.pull.comments).toEqual(["Resumed", "Another"]);
  });

  it("stops retrying a persistent rate limit, and does not report a missing permission", async () => {
    await using fixture = await startPullRequest();
    fixture.github.injectFault({
      on: COMMENTS,
      times: 99,
      response: { status: 403, headers: { "retry-after": "0" } },
    });
    await expect(fixture.postComment()).rejects.toMatchObject(matchCommentFailure("report.md"));
    expect(fixture.countAttempts()).toBe(6);
  });

  it("refuses a URL that is not a pull request of the repository", async () => {
    await using fixture = await startPullRequest();
    const paths = ["acme/other/pull/1", "x/acme/app/pull/1", "acme/app/issues/1", "acme/app/pull/1x"];
    for (const pullRequestUrl of [
      ...paths.map((path) => `${fixture.github.serverUrl}/${path}`),
      "nonsense",
    ]) {
      await expect(fixture.postComment({ pullRequestUrl })).rejects.toMatchObject(
        matchCommentFailure("not a pull request of acme/app"),
      );
    }
    expect(fixture.countAttempts()).toBe(0);
  });
});
