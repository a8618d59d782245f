import { describe, expect, it } from "vitest";
import { computeCandidateDigest } from "../../src/core/candidate.ts";
import { git } from "../helpers/repository.ts";
import { startRecoveryFixture, type RecoveryFixture } from "./recovery-fixture.ts";

const listArtifactSuffixes = (fixture: RecoveryFixture) =>
  fixture.artifacts.listArtifacts().map(({ name }) => name.replace(/^.*-[0-9a-f]{12}-/, ""));
const matchBlockedResult = (expectedText: string) => ({
  exitCode: 3,
  status: "blocked",
  summary: expect.stringContaining(expectedText),
});

describe("a run's artifact", () => {
  it("lets another workflow run resume it, but not from a fork's copy, another branch's, or without `actions: read`", async () => {
    await using fixture = await startRecoveryFixture();
    const killed = await fixture.runJob(1, 1, { env: { KILL_AT: "after agent_finished" } });
    expect(killed.exitCode).toBeNull();
    expect(listArtifactSuffixes(fixture)).toEqual(["1"]);
    const [artifact] = fixture.artifacts.listArtifacts();
    const resumeInWorkflowRun = (workflowRunId: number) =>
      fixture.runJob(workflowRunId, 1, { with: { mode: "resume", "run-id": killed["run-id"] } });

    artifact.isFromFork = true;
    expect(await resumeInWorkflowRun(2)).toMatchObject(matchBlockedResult("There is no artifact"));
    Object.assign(artifact, { isFromFork: false, branch: "topic" });
    expect(await resumeInWorkflowRun(3)).toMatchObject(matchBlockedResult("from another branch"));
    artifact.branch = "main";
    fixture.artifacts.settings.mayReadActions = false;
    expect(await resumeInWorkflowRun(4)).toMatchObject(matchBlockedResult("`actions: read`"));
    fixture.artifacts.settings.mayReadActions = true;

    expect(await resumeInWorkflowRun(5)).toMatchObject({
      exitCode: 0,
      "pr-url": fixture.github.pullRequests[0].url,
    });
    expect(listArtifactSuffixes(fixture).slice(-2)).toEqual(["2.claim", "2"]);
    expect(fixture.model.requests).toHaveLength(2);
  });

  it("is claimed by one job at a time, and not after the claiming job's runner is lost", async () => {
    await using fixture = await startRecoveryFixture();
    await fixture.runJob(1, 1, { env: { KILL_AT: "after checked_out" } });
    const runnerLossOptions = {
      with: { mode: "resume" },
      env: { KILL_AT: "after agent_finished" },
      isRunnerLost: true,
    };
    const concurrentJobs = await Promise.all([
      fixture.runJob(1, 1, runnerLossOptions),
      fixture.runJob(1, 1, runnerLossOptions),
    ]);
    expect(concurrentJobs.filter(({ exitCode }) => exitCode === null)).toHaveLength(1);
    expect(await fixture.runJob(1, 2)).toMatchObject(
      matchBlockedResult("is still running, or exited before uploading"),
    );
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.github.pullRequests).toEqual([]);
  });
});

describe('"Re-run all jobs"', () => {
  it("finishes a branch that lacks its pull request, but only if the checks pass on it", async () => {
    await using fixture = await startRecoveryFixture();
    fixture.github.injectFault({ on: /POST .*pulls$/, response: { status: 403 } });
    const first = await fixture.runJob(1, 1);
    expect(first.status).toBe("failed");
    fixture.artifacts.removeArtifacts(() => true);
    const runRemoteGit = (...args: string[]) => git(fixture.github.gitDirectory, ...args);
    const branch = `refs/heads/loopwright/answer-${first["run-id"]}`;
    const [originalCommit, base, tree] = runRemoteGit("rev-parse", branch, "main", "main^{tree}").split("\n");

    // Anyone with push access can forge the trailers.
    const message = runRemoteGit("log", "-1", "--format=%B", originalCommit).replace(
      /(?<=Candidate: )\w+/,
      computeCandidateDigest(base, tree),
    );
    runRemoteGit("update-ref", branch, runRemoteGit("commit-tree", tree, "-p", base, "-m", message));
    expect(await fixture.runJob(1, 2)).toMatchObject({
      status: "failed",
      summary: expect.stringContaining("A required check failed"),
    });

    runRemoteGit("update-ref", branch, originalCommit);
    expect((await fixture.runJob(1, 3)).status).toBe("completed");
    expect(fixture.github.getPublishedCommit().commit).toEqual(originalCommit);
    expect(fixture.github.pullRequests).toHaveLength(1);
    expect(fixture.model.requests).toHaveLength(2);
  });

  it("only looks up the pull request if there is no artifact service, which the first attempt warns about", async () => {
    await using fixture = await startRecoveryFixture();
    const env = { ACTIONS_RESULTS_URL: "" };
    const first = await fixture.runJob(1, 1, { env });
    expect(first.post).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/::warning.*no artifact service/),
    });
    Object.assign(fixture.github.pullRequests[0], { state: "closed", merged: true });
    const writeCount = fixture.github.listWriteRequests().length;

    expect(await fixture.runJob(1, 2, { env })).toMatchObject({
      exitCode: 0,
      "pr-url": first["pr-url"],
      "total-tokens": "0",
      summary: expect.stringContaining("Already published"),
    });
    expect(fixture.github.listWriteRequests().length).toEqual(writeCount);
    expect(fixture.model.requests).toHaveLength(2);
  });
});
