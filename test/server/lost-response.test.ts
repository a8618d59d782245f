import { expect, it } from "vitest";
import { buildRunOverrides, postSignedRequest, startPublishFixture } from "../publish/fixture.ts";

const LOST_RESPONSE = { response: { status: 500 }, isApplied: true };

async function startFixture() {
  const fixture = await startPublishFixture();
  const content = fixture.stageChanges({ "a.txt": "new\n", "logo.bin": Buffer.from([0, 1]) });
  const fields = { task: "app", labels: ["bot"], reviewers: ["ada"] };
  return Object.assign(fixture, {
    content,
    openPullRequest: () => postSignedRequest(fixture.endpoint.url, fixture.buildRequestBody(fields, content)),
    countRequests: (on: RegExp) => fixture.github.requests.filter(({ line }) => on.test(line)).length,
  });
}

it.each([
  // Nothing points to these objects yet, so there is no outcome to look up.
  ["git/blobs", "not_executed"],
  ["git/trees", "not_executed"],
  ["git/commits", "not_executed"],
  ["git/refs", "succeeded"],
  ["pulls", "succeeded"],
  ["labels", "succeeded"],
  ["requested_reviewers", "succeeded"],
])("does not resend a POST to %s that was applied and got a 500", async (route, outcome) => {
  await using fixture = await startFixture();
  const on = new RegExp(`^POST .*/${route}$`);
  fixture.github.injectFault({ on, ...LOST_RESPONSE });

  expect(await fixture.openPullRequest()).toMatchObject({ outcome });
  expect(fixture.countRequests(on)).toBe(1);
  expect(fixture.github.pullRequests).toHaveLength(outcome === "succeeded" ? 1 : 0);

  expect(await fixture.openPullRequest()).toMatchObject({ outcome: "succeeded" });
  expect(fixture.github.pullRequests).toHaveLength(1);
  expect(fixture.github.getPublishedCommit().tree).toBe(fixture.content.tree);
});

it.each(["git/refs", "pulls"])(
  "does not resend an update's PATCH of %s that was applied and got a 500",
  async (route) => {
    await using fixture = await startFixture();
    await fixture.openPullRequest();
    const expectedHead = fixture.github.getPublishedCommit().commit;
    const content = fixture.stageChanges({ "a.txt": "newer\n" });
    const on = new RegExp(`^PATCH .*/${route}/`);
    fixture.github.injectFault({ on, ...LOST_RESPONSE });

    const update = {
      ...buildRunOverrides("run-2"),
      task: "app",
      body: "A newer description.",
      update: { pullNumber: 1, expectedHead },
    };
    expect(
      await postSignedRequest(fixture.endpoint.url, fixture.buildRequestBody(update, content)),
    ).toMatchObject({
      outcome: "succeeded",
    });
    expect(fixture.countRequests(on)).toBe(1);
    expect(fixture.github.getPublishedCommit()).toMatchObject({ tree: content.tree, parent: expectedHead });
  },
);
