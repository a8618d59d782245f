import { describe, expect, it, onTestFinished, vi } from "vitest";
import { computeRunIdentity } from "../../src/core/identity.ts";
import type { PublishInput } from "../../src/publish/client/publish.ts";
import { lookUpRequest, lookUpRun } from "../../src/publish/client/lookup-client.ts";
import type { RequestLookup } from "../../src/publish/protocol/messages.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import {
  HEAD_BRANCH,
  matchNotExecuted,
  sendSignedReply,
  startPublishFixture,
  matchUnknownOutcome,
  type PublishFixture,
} from "./fixture.ts";

const CONFIRMED = { state: "confirmed", url: expect.stringMatching(/\/pull\/1$/) };

function lookUpLastRequest({ publishInput }: PublishFixture, overrides: Partial<PublishInput> = {}) {
  const requestEntry = publishInput.journal.entries.findLast(
    (entry) => entry.type === "publication_requested",
  );
  return lookUpRequest({ ...publishInput, ...overrides }, requestEntry!.request as RequestLookup);
}

function advanceClock(seconds: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + seconds * 1000 });
  onTestFinished(() => void vi.useRealTimers());
}

/** Prepares a second run's update of the first run's pull request. */
function prepareUpdate(fixture: PublishFixture, text = "newer\n") {
  const identity = computeRunIdentity(fixture.publishInput.plan, "run-2");
  const overrides = {
    identity,
    update: { pullNumber: 1, expectedHead: fixture.github.getPublishedCommit().commit },
  };
  const content = fixture.stageChanges({ "a.txt": text });
  return { identity, send: () => fixture.publish(content, overrides) };
}

describe("a lookup", () => {
  it("finds the commit in a pull request that was closed and lost its branch, and writes nothing", async () => {
    await using fixture = await startPublishFixture({ asApp: true });
    await fixture.publish();
    fixture.github.pullRequests[0].state = "closed";
    fixture.runHostedGit("branch", "-D", HEAD_BRANCH);
    const writeCount = fixture.github.listWriteRequests().length;
    expect(await lookUpLastRequest(fixture)).toMatchObject(CONFIRMED);
    expect(await lookUpRun(fixture.publishInput)).toMatchObject(CONFIRMED);
    expect(fixture.github.listWriteRequests()).toHaveLength(writeCount);
  });

  it("returns not_executed only after the expiry, the write timeout and the clock skew, and if GitHub can be read", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /POST .*pulls$/, response: "drop" });
    await fixture.publish();
    advanceClock(400);
    expect(await lookUpLastRequest(fixture)).toEqual(matchUnknownOutcome("can take effect until"));
    advanceClock(21);
    fixture.github.injectFault({ on: /GET .*pulls$/, response: { status: 404 } });
    expect(await lookUpLastRequest(fixture)).toEqual(matchUnknownOutcome("pull-requests: read"));
    expect(await lookUpLastRequest(fixture)).toEqual(matchNotExecuted("has expired"));
    expect(await lookUpRun(fixture.publishInput)).toEqual(matchUnknownOutcome("No pull request holds"));
  });

  it("never returns not_executed for a pull request whose commit a person has replaced", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    const { runHostedGit } = fixture;
    runHostedGit(
      "branch",
      "-f",
      HEAD_BRANCH,
      runHostedGit("commit-tree", fixture.github.getPublishedCommit().tree, "-p", "main", "-m", "Mine"),
    );
    advanceClock(3600);
    expect(await lookUpLastRequest(fixture)).toEqual(matchUnknownOutcome("no longer holds its commit"));
  });

  it("finds an update, with the request or without it", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    const { identity, send } = prepareUpdate(fixture);
    expect(await lookUpRun({ ...fixture.publishInput, identity })).toMatchObject({ state: "unknown" });
    await send();
    Object.assign(fixture.github.pullRequests[0], { state: "closed", merged: true });
    expect(await lookUpLastRequest(fixture)).toMatchObject(CONFIRMED);
    expect(await lookUpRun({ ...fixture.publishInput, identity })).toMatchObject(CONFIRMED);
  });

  it("reveals nothing about a repository that the key may not write to", async () => {
    await using fixture = await startPublishFixture({ repositories: ["acme/other"] });
    expect(await lookUpRun(fixture.publishInput)).toEqual(matchUnknownOutcome("may not write to"));
    expect(fixture.github.requests).toEqual([]);
  });

  it("rejects a replayed receipt, and returns unknown for an unreachable endpoint", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    let recorded: string | undefined;
    const replayProxy = await startHttpServer(async ({ headers }, body, response) => {
      const signature = { "x-loopwright-signature": String(headers["x-loopwright-signature"]) };
      recorded ??= await (
        await fetch(fixture.endpoint.url, { method: "POST", body: body.toString(), headers: signature })
      ).text();
      sendSignedReply(response, recorded);
    });
    const { target } = fixture.publishInput;
    const proxiedInput = {
      ...fixture.publishInput,
      target: { ...target, endpoint: { ...target.endpoint!, url: replayProxy.url } },
    };
    expect(await lookUpRun(proxiedInput)).toMatchObject(CONFIRMED);
    expect(await lookUpRun(proxiedInput)).toMatchObject(matchUnknownOutcome("another request"));
    await replayProxy[Symbol.asyncDispose]();
    expect(await lookUpLastRequest(fixture, proxiedInput)).toMatchObject({ state: "unknown" });
  });
});

describe("a duplicate request", () => {
  it("is unknown while GitHub cannot list the original's pull request", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /GET .*pulls$/, response: { status: 502 }, times: 3 });
    expect(await fixture.publish()).toEqual(matchUnknownOutcome("502"));
  });

  it("is unknown while GitHub does not list the new pull request's commit", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    fixture.github.addRoute(/^GET .*\/pulls\/1\/commits$/, (_request, _body, response) =>
      response.writeHead(200, { "content-type": "application/json" }).end("[]"),
    );
    expect(await fixture.publish()).toEqual(matchUnknownOutcome("GitHub lists no commits"));
  });

  it("of an update succeeds although another duplicate moved the branch first", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    const { send } = prepareUpdate(fixture);
    const { runHostedGit } = fixture;
    const pushDuplicateCommit = () => {
      const { sha } = fixture.github.requests.at(-1)!.body as { sha: string };
      const [tree, ...message] = runHostedGit("log", "-1", "--format=%T%n%B", sha).split("\n");
      runHostedGit(
        "branch",
        "-f",
        HEAD_BRANCH,
        runHostedGit(
          "-c",
          "user.name=Replica",
          "commit-tree",
          tree,
          "-p",
          HEAD_BRANCH,
          "-m",
          `${message.join("\n")}\n\n.`,
        ),
      );
    };
    fixture.github.injectFault({ on: /PATCH .*refs/, before: pushDuplicateCommit });
    expect(await send()).toMatchObject(CONFIRMED);
    expect(runHostedGit("rev-list", "--count", `main..${HEAD_BRANCH}`)).toBe("2");
  });

  it("with another change adds no second commit of one run", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    await prepareUpdate(fixture).send();
    expect(await prepareUpdate(fixture, "other\n").send()).toEqual(
      matchNotExecuted("already added another change"),
    );
  });
});
