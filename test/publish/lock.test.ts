import { describe, expect, it } from "vitest";
import { wrapInMarkers } from "../../src/publish/github/description.ts";
import { startPublisherServer } from "../../src/server/server.ts";
import {
  buildRunOverrides,
  postSignedRequest,
  buildServerOptions,
  startPublishFixture,
  type PublishFixture,
} from "./fixture.ts";

function sendRequest(
  fixture: PublishFixture,
  runId: string,
  overrides: object = {},
  url = fixture.endpoint.url,
) {
  return postSignedRequest(
    url,
    fixture.buildRequestBody({
      ...buildRunOverrides(runId),
      task: "app",
      body: wrapInMarkers("Text"),
      ...overrides,
    }),
  );
}

function listLockRefs(fixture: PublishFixture) {
  return fixture
    .runHostedGit("for-each-ref", "--format=%(refname)", "refs/loopwright")
    .split("\n")
    .filter(Boolean);
}

describe.concurrent("concurrent requests of one task", () => {
  it("open one pull request across replicas, and leave no other ref", async () => {
    await using fixture = await startPublishFixture();
    await using replica = await startPublisherServer(buildServerOptions({ env: fixture.env }));
    const urls = [fixture.endpoint.url, replica.url];
    const receipts = await Promise.all(
      [0, 1, 2].map((index) => sendRequest(fixture, `run-${index}`, {}, urls[index % 2])),
    );

    expect(receipts.map(({ outcome }) => outcome).sort()).toEqual([
      "not_executed",
      "not_executed",
      "succeeded",
    ]);
    expect(fixture.github.pullRequests).toHaveLength(1);
    expect(fixture.listBranches()).toEqual([fixture.github.pullRequests[0].head, "main"]);
    expect(listLockRefs(fixture)).toEqual([]);
  });

  it("each open a pull request if their bodies are not marked for updates", async () => {
    await using fixture = await startPublishFixture();
    await Promise.all(["run-1", "run-2"].map((runId) => sendRequest(fixture, runId, { body: "Text" })));
    expect(fixture.github.pullRequests).toHaveLength(2);
  });
});

describe.concurrent("the lock of a request whose POST has an unknown outcome", () => {
  async function startLockedFixture() {
    const fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /^POST .*\/pulls$/, response: "drop" });
    await sendRequest(fixture, "run-1");
    return fixture;
  }

  it("blocks another run of the task", async () => {
    await using fixture = await startLockedFixture();
    expect((await sendRequest(fixture, "run-2")).reason).toContain("Another run of this task is opening");
    expect(fixture.github.pullRequests).toEqual([]);
  });

  it("does not block the same run", async () => {
    await using fixture = await startLockedFixture();
    expect((await sendRequest(fixture, "run-1")).outcome).toBe("succeeded");
  });

  it("does not block another task", async () => {
    await using fixture = await startLockedFixture();
    expect((await sendRequest(fixture, "run-2", { task: "app#1" })).outcome).toBe("succeeded");
  });

  it("is deleted by the next run once it has expired", async () => {
    await using fixture = await startLockedFixture();
    const [ref] = listLockRefs(fixture);
    fixture.runHostedGit("update-ref", ref.replace(/-\d{13}-/, "-1000-"), ref);
    fixture.runHostedGit("update-ref", "-d", ref);

    expect((await sendRequest(fixture, "run-2")).outcome).toBe("succeeded");
    expect(listLockRefs(fixture)).toEqual([]);
  });
});

it("releases the lock when GitHub refuses the pull request", async () => {
  await using fixture = await startPublishFixture();
  fixture.github.settings.actionsMayOpenPullRequests = false;
  expect((await sendRequest(fixture, "run-1")).outcome).toBe("not_executed");
  expect(listLockRefs(fixture)).toEqual([]);
});

it("holds the lock when the response to its creation is lost", async () => {
  await using fixture = await startPublishFixture();
  fixture.github.injectFault({ on: /^POST .*\/git\/refs$/, response: { status: 500 }, isApplied: true });
  expect((await sendRequest(fixture, "run-1")).outcome).toBe("succeeded");
  expect(listLockRefs(fixture)).toEqual([]);
});

it("publishes with a warning when GitHub rejects the lock's ref", async () => {
  await using fixture = await startPublishFixture();
  fixture.github.injectFault({
    on: /^POST .*\/git\/refs$/,
    response: { status: 422, message: "Hook declined" },
  });
  expect((await sendRequest(fixture, "run-1")).reason).toContain("Allow refs under refs/loopwright/locks/");
  expect(fixture.github.pullRequests).toHaveLength(1);
});
