import { describe, expect, it } from "vitest";
import { postPullRequestComment } from "../../src/github/comment.ts";
import { startPublishFixture, type PublishFixture } from "./fixture.ts";

const UNRESOLVED_PULL_REQUEST = {
  status: 422,
  message: "Could not resolve to a node with the global id of 'PR_kwDOAAAAAc4AAAAB'.",
};

function countRequests({ github }: PublishFixture, pattern: RegExp) {
  return github.requests.filter(({ line }) => pattern.test(line)).length;
}

describe.each([false, true])("team reviewers (as an App: %s)", (asApp) => {
  const reviewers = ["ada", "acme/core"];

  it("are requested with `Members: read`", async () => {
    await using fixture = await startPublishFixture({ asApp });
    expect((await fixture.postRequest({ reviewers })).reason).toBeNull();
    expect(fixture.github.pullRequests[0].reviewers).toEqual(["ada", "core"]);
  });

  it("do not block the logins without that permission, which the warning names", async () => {
    await using fixture = await startPublishFixture({ asApp });
    delete fixture.github.settings.permissions.members;
    const receipt = await fixture.postRequest({ reviewers });

    expect(receipt.outcome).toBe("succeeded");
    expect(receipt.reason).toMatch(/from team core: .*`Members: read`/);
    expect(fixture.github.pullRequests[0].reviewers).toEqual(["ada"]);
    expect(countRequests(fixture, /requested_reviewers$/)).toBe(2);
  });
});

it("requests the valid logins when one login is not a collaborator", async () => {
  await using fixture = await startPublishFixture();
  const { reason } = await fixture.postRequest({ reviewers: ["ada", "outsider", "grace"] });

  expect(fixture.github.pullRequests[0].reviewers).toEqual(["ada", "grace"]);
  expect(reason).toMatch(/^No review was requested from outsider\. .*collaborators/);
});

it("keeps every permission in the truncated reason when all calls are forbidden", async () => {
  await using fixture = await startPublishFixture();
  const faultResponse = { status: 403, message: "Resource not accessible by integration" };
  fixture.github.injectFault({ on: /labels$|requested_reviewers$/, response: faultResponse, times: 3 });
  const { reason } = await fixture.postRequest({ labels: ["bot"], reviewers: ["ada", "acme/core"] });

  expect(reason).toMatch(/`issues: write`.*`pull-requests: write`.*`Members: read`/);
});

describe("a pull request that GitHub has not replicated yet", () => {
  it.each([UNRESOLVED_PULL_REQUEST, { status: 404 }])(
    "gets its metadata after a $status",
    async (faultResponse) => {
      await using fixture = await startPublishFixture();
      for (const on of [/labels$/, /requested_reviewers$/])
        fixture.github.injectFault({ on, response: faultResponse });

      expect((await fixture.postRequest({ labels: ["bot"], reviewers: ["ada"] })).reason).toBeNull();
      expect(fixture.github.pullRequests[0].labels).toEqual(["bot"]);
      expect(fixture.github.pullRequests[0].reviewers).toEqual(["ada"]);
    },
  );

  it("gets its report comment after a 422", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    const { token, apiUrl, pullRequests, injectFault } = fixture.github;
    injectFault({ on: /^POST .*comments$/, response: UNRESOLVED_PULL_REQUEST });
    const comment = { repository: "acme/app", pullRequestUrl: pullRequests[0].url, key: "run-1" };
    await postPullRequestComment({ ...comment, token, apiUrl, body: "Report" });

    expect(pullRequests[0].comments).toEqual(["Report"]);
  });
});
