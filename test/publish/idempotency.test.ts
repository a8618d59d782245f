import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { commitAll, git } from "../helpers/repository.ts";
import {
  HEAD_BRANCH,
  matchNotExecuted,
  startPublishFixture,
  matchUnknownOutcome,
  type PublishFixture,
} from "./fixture.ts";

const CREATE_PULL = /^POST .*\/pulls$/;
const SERVER_ERROR = { status: 500 };

function findRequests(fixture: PublishFixture, route: RegExp) {
  return fixture.github.requests.filter(({ line }) => route.test(line));
}

function pushToHead(fixture: PublishFixture, message?: string) {
  const id = commitAll(fixture.path, message);
  git(
    fixture.path,
    "push",
    "--quiet",
    "--force",
    fixture.github.gitDirectory,
    `HEAD:refs/heads/${HEAD_BRANCH}`,
  );
  return id;
}

describe("a repeated request", () => {
  it("gets the same outcome and writes nothing, even once the pull request is closed and its branch deleted", async () => {
    await using fixture = await startPublishFixture();
    const first = await fixture.publish();
    const writeCount = fixture.github.listWriteRequests().length;

    expect(await fixture.publish()).toEqual(first);
    fixture.github.pullRequests[0].state = "closed";
    fixture.runHostedGit("branch", "-D", HEAD_BRANCH);
    expect(await fixture.publish()).toEqual(first);
    expect(fixture.github.listWriteRequests()).toHaveLength(writeCount);
  });

  it("gets the same outcome after it has expired", async () => {
    await using fixture = await startPublishFixture({ asApp: true });
    const first = await fixture.postRequest({});
    expect(first.outcome).toBe("succeeded");
    expect(await fixture.postRequest({ expiresAtMs: "1000" })).toEqual(first);
  });

  it("gets the same outcome after a person added a commit", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });
    const first = await fixture.publish(content);
    git(fixture.path, "fetch", "--quiet", fixture.github.gitDirectory, HEAD_BRANCH);
    git(fixture.path, "reset", "--hard", "--quiet", "FETCH_HEAD");
    fixture.stageChanges({ "a.txt": "polished\n" });
    const userCommit = pushToHead(fixture);

    expect(await fixture.publish(content)).toEqual(first);
    expect(fixture.github.getPublishedCommit().commit).toBe(userCommit);
  });

  it("opens one pull request when its duplicates arrive concurrently", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });

    const outcomes = await Promise.all(Array.from({ length: 6 }, () => fixture.publish(content)));

    expect(fixture.github.pullRequests).toHaveLength(1);
    expect(outcomes).toEqual(
      Array(6).fill({
        state: "confirmed",
        url: fixture.github.pullRequests[0].url,
        isUpdate: false,
        caveat: null,
      }),
    );
  });

  it("with another change does not give the run a second pull request", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    fixture.github.pullRequests[0].state = "closed";
    expect(await fixture.publish(fixture.stageChanges({ "a.txt": "other\n" }))).toEqual(
      matchNotExecuted("already has pull request #1"),
    );
  });

  it("is not confirmed by a pull request that has the trailers and another tree", async () => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });
    await fixture.publish(content);
    fixture.stageChanges({ "a.txt": "unverified\n" });
    pushToHead(fixture, fixture.github.getPublishedCommit().message);

    expect(await fixture.publish(content)).toEqual(matchUnknownOutcome("no longer holds its commit"));
  });
});

describe("an existing branch", () => {
  it("is never moved", async () => {
    await using fixture = await startPublishFixture();
    fixture.stageChanges({ "a.txt": "theirs\n" });
    const userCommit = pushToHead(fixture);

    expect(await fixture.publish()).toEqual(matchNotExecuted("is never moved"));
    expect(fixture.runHostedGit("rev-parse", HEAD_BRANCH)).toBe(userCommit);
    expect(fixture.github.pullRequests).toEqual([]);
  });

  it("is reused if an earlier request left it without a pull request", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.settings.actionsMayOpenPullRequests = false;
    expect(await fixture.publish()).toEqual(
      matchNotExecuted('"Allow GitHub Actions to create and approve pull requests"'),
    );
    const existingCommit = fixture.runHostedGit("rev-parse", HEAD_BRANCH);

    fixture.github.settings.actionsMayOpenPullRequests = true;
    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
    expect(fixture.github.getPublishedCommit().commit).toBe(existingCommit);
  });
});

describe("when GitHub fails", () => {
  it.each([
    [CREATE_PULL, SERVER_ERROR],
    [CREATE_PULL, "drop"],
    [/^POST .*\/git\/refs$/, SERVER_ERROR],
  ] as const)(
    "after applying %s (%j), the outcome is looked up and nothing is resent",
    async (on, faultResponse) => {
      await using fixture = await startPublishFixture();
      fixture.github.injectFault({ on, response: faultResponse, isApplied: true });

      expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
      expect(findRequests(fixture, on)).toHaveLength(1);
    },
  );

  it("to create the pull request and none is listed, the outcome is unknown", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: CREATE_PULL, response: SERVER_ERROR });

    expect(await fixture.publish()).toEqual(matchUnknownOutcome("GitHub answered 500"));
    expect(findRequests(fixture, CREATE_PULL)).toHaveLength(1);
  });

  it("to show a pull request that it says exists, the outcome is unknown", async () => {
    await using fixture = await startPublishFixture();
    const faultResponse = { status: 422, message: `A pull request already exists for acme:${HEAD_BRANCH}.` };
    fixture.github.injectFault({ on: CREATE_PULL, response: faultResponse });
    expect(await fixture.publish()).toEqual(matchUnknownOutcome("already exists"));
  });

  it("before a pull request is requested, nothing was executed", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /^POST .*\/git\/commits/, response: "drop" });
    expect(await fixture.publish()).toEqual(matchNotExecuted("The call to GitHub failed"));
    expect(fixture.listBranches()).toEqual(["main"]);
  });

  it("a read, the read is retried", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /^GET .*\/pulls/, response: { status: 502 } });
    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
  });
});

describe("a rate limit", () => {
  it.each([
    [403, { "retry-after": "1" }],
    [429, { "retry-after": "1" }],
    [403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }],
  ])("of %i with %j is retried after its delay", async (status, headers) => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: CREATE_PULL, response: { status, headers, message: "Slow down" } });

    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });
    const [first, second] = findRequests(fixture, CREATE_PULL);
    expect(second.at - first.at).toBeGreaterThanOrEqual(990);
  });

  it("that extends past the request's expiry fails immediately", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({
      on: CREATE_PULL,
      response: { status: 403, headers: { "retry-after": "100" } },
    });
    expect(await fixture.postRequest({})).toMatchObject({
      outcome: "not_executed",
      reason: expect.stringContaining("Run again in 100 s"),
    });
  });
});

it("starts no write after the request has expired", async () => {
  await using fixture = await startPublishFixture();
  const expiry = Date.now() + 2000;
  fixture.github.injectFault({ on: /^POST .*\/git\/trees/, before: () => sleep(expiry + 5 - Date.now()) });

  expect(await fixture.postRequest({ expiresAtMs: String(expiry) })).toMatchObject({
    reason: expect.stringContaining("has expired"),
  });
  expect(fixture.github.listWriteRequests().filter(({ line }) => !line.endsWith("/git/trees"))).toEqual([]);
});
