import { describe, expect, it } from "vitest";
import { computeRunIdentity } from "../../src/core/identity.ts";
import { CredentialState } from "../../src/github/credential-state.ts";
import { InProcessPublisher } from "../../src/publish/client/in-process-publisher.ts";
import { git } from "../helpers/repository.ts";
import {
  createTestCandidate,
  HEAD_BRANCH,
  matchNotExecuted,
  startPublishFixture,
  type PublishFixture,
} from "./fixture.ts";

const WORKFLOW = { ".github/workflows/ci.yml": "on: push\n" };

function createPublisher({ github, publishInput }: PublishFixture, repository = "acme/app") {
  const plan = { ...publishInput.plan, target: { ...publishInput.plan.target, repository } };
  const credential = { appId: github.appId, privateKey: github.appPrivateKey };
  const target = { ...publishInput.target, endpoint: null, followsUp: true };
  return new InProcessPublisher(
    { apiUrl: github.apiUrl, credential, state: new CredentialState() },
    { plan, target, vault: publishInput.vault, progress: { logLine() {} } },
  );
}

describe("a task's earlier pull request", () => {
  it.each(["open", "closed"] as const)("is found behind 250 other %s ones", async (state) => {
    await using fixture = await startPublishFixture();
    const content = fixture.stageChanges({ "a.txt": "new\n" });
    await fixture.publish(content);
    const { pullRequests } = fixture.github;
    const [ownPullRequest] = pullRequests;
    ownPullRequest.state = state;
    const other = fixture.github.openPullRequest({ files: { "b.txt": "" } });
    pullRequests.push(...Array(249).fill(Object.assign(other, { state })));

    expect(await createPublisher(fixture).resolveFollowUp("run-2", content)).toMatchObject({
      state: "needless",
      url: ownPullRequest.url,
    });
  });

  it("is found under the repository's former name, with the token that the preflight created", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    fixture.github.addRoute(/ \/repos\/acme\/former\//, ({ url }, _, response) =>
      response.writeHead(307, { location: url!.replace("former", "app") }).end(),
    );
    const publisher = createPublisher(fixture, "acme/former");

    expect(await publisher.runPreflightCheck()).toBeNull();
    expect(await publisher.resolveFollowUp("run-2", fixture.stageChanges({ "a.txt": "newer\n" }))).toEqual({
      update: { pullNumber: 1, expectedHead: fixture.github.getPublishedCommit().commit },
    });
    expect(fixture.github.requests.filter(({ line }) => line.endsWith("/access_tokens"))).toHaveLength(1);
  });
});

describe("when the target branch has changed", () => {
  /** Publishes a second run's change, based on the tip of `main`, to the first run's pull request. */
  function publishUpdate(fixture: PublishFixture) {
    git(fixture.path, "fetch", "--quiet", fixture.github.gitDirectory, "main");
    git(fixture.path, "reset", "--hard", "--quiet", "FETCH_HEAD");
    const { tree, changes } = fixture.stageChanges({ "a.txt": "newer\n" });
    return fixture.publish(
      { tree, changes: changes.filter(({ path }) => path === "a.txt") },
      {
        identity: computeRunIdentity(fixture.publishInput.plan, "run-2"),
        candidate: createTestCandidate(fixture.runHostedGit("rev-parse", "main"), tree),
        update: { pullNumber: 1, expectedHead: fixture.github.getPublishedCommit().commit },
      },
    );
  }

  it("a workflow during the run, the rejection names `workflows: write`, not `contents: write`", async () => {
    await using fixture = await startPublishFixture({ files: { "a.txt": "old\n", ...WORKFLOW } });
    fixture.github.push("main", { ".github/workflows/ci.yml": "on: pull_request\n" });
    expect(await fixture.publish()).toEqual(
      matchNotExecuted("needs `workflows: write` (GITHUB_TOKEN never has it). Start a new run"),
    );
  });

  it("a workflow since the pull request was opened, a rejected update names the remedy", async () => {
    await using fixture = await startPublishFixture();
    await fixture.publish();
    fixture.github.push("main", WORKFLOW);
    fixture.github.injectFault({
      on: /^PATCH .*\/git\/refs/,
      response: { status: 403, message: "Resource not accessible by integration" },
    });
    expect(await publishUpdate(fixture)).toEqual(
      matchNotExecuted("Close the pull request, and the next run opens a new one."),
    );
    expect(await publishUpdate(fixture)).toMatchObject({ state: "confirmed", isUpdate: true });
  });

  it("its history, the pull request is not modified", async () => {
    await using fixture = await startPublishFixture({
      prepare: (path) => git(path, "commit", "--allow-empty", "-m", "Second"),
    });
    await fixture.publish();
    const head = fixture.runHostedGit("rev-parse", HEAD_BRANCH);
    fixture.runHostedGit("update-ref", "refs/heads/main", "main~");
    fixture.github.push("main", { "b.txt": "" });
    expect(await publishUpdate(fixture)).toEqual(matchNotExecuted("was rewritten. Close the pull request"));
    expect(fixture.runHostedGit("rev-parse", HEAD_BRANCH)).toBe(head);
  });
});
