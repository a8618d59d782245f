import { describe, expect, it } from "vitest";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { combineCalls, write } from "../helpers/model.ts";
import { git } from "../helpers/repository.ts";
import { SINGLE_WRITE_TURNS, startRecoveryFixture, type RecoveryFixture } from "./recovery-fixture.ts";

/** Gives each run a different change, by the order of their first model calls. */
function scriptDistinctChanges({ script }: RecoveryFixture) {
  let runCount = 0;
  script.turns = Object.defineProperty([...SINGLE_WRITE_TURNS], 0, {
    get: () => combineCalls(SINGLE_WRITE_TURNS[0], write("src/log", `change ${++runCount}`)),
  });
}

/** Blocks the next two requests that match `on` until both have arrived. */
function injectBarrier({ github }: RecoveryFixture, on: RegExp) {
  const barrier = Promise.withResolvers<void>();
  let arrivalCount = 0;
  const before = () => {
    if (++arrivalCount === 2) barrier.resolve();
    return barrier.promise;
  };
  github.injectFault({ on, times: 2, before });
}

function countCommits({ github }: RecoveryFixture) {
  return Number(
    git(github.gitDirectory, "rev-list", "--count", `main..${github.getPublishedCommit().commit}`),
  );
}

describe("two runs of one task that finish together", { timeout: 120_000 }, () => {
  it.each([true, false])(
    "open one pull request, and each command gets its URL (publishesDirectly: %s)",
    async (publishesDirectly) => {
      await using fixture = await startRecoveryFixture({ publishesDirectly });
      const { github } = fixture;
      const routes = addCommandRoutes(github);
      const issue = github.openIssue();
      scriptDistinctChanges(fixture);
      injectBarrier(fixture, /^POST .*\/git\/commits$/);
      const events = [1, 2].map(() => routes.createCommentEvent(issue, "/loopwright run"));
      const jobs = await Promise.all(events.map((event, index) => fixture.runJob(index + 1, 1, { event })));

      expect(jobs.map(({ status }) => status)).toEqual(["completed", "completed"]);
      expect(github.pullRequests).toHaveLength(1);
      expect(countCommits(fixture)).toBe(2);
      expect(issue.comments.filter((body) => body.includes(github.pullRequests[0].url))).toHaveLength(2);
    },
  );

  it("both update a pull request that is already open", async () => {
    await using fixture = await startRecoveryFixture({ publishesDirectly: true });
    scriptDistinctChanges(fixture);
    await fixture.runJob(1, 1);
    injectBarrier(fixture, /^PATCH .*\/git\/refs/);
    const jobs = await Promise.all([fixture.runJob(2, 1), fixture.runJob(3, 1)]);

    expect(jobs.map(({ status }) => status)).toEqual(["completed", "completed"]);
    expect(countCommits(fixture)).toBe(3);
  });

  it("open one pull request if the lock's holder is killed and resumed", async () => {
    await using fixture = await startRecoveryFixture({ publishesDirectly: true });
    scriptDistinctChanges(fixture);
    const arrival = Promise.withResolvers<void>();
    const exit = Promise.withResolvers<void>();
    const before = () => (arrival.resolve(), exit.promise);
    fixture.github.injectFault({ on: /^POST .*\/pulls$/, before, response: "drop" });
    {
      await using first = fixture.start("run");
      await arrival.promise;
      first.kill("SIGKILL");
      await first.ended;
      exit.resolve();
    }
    await using second = fixture.start("run", ["--run-id", "run-2"]);
    await second.waitForOutput(/Waiting for another run's pull request/);
    fixture.clock.advance(8);

    expect((await second.ended).exitCode).toBe(0);
    expect((await fixture.cli("resume")).status).toBe("completed");
    expect(fixture.github.pullRequests).toHaveLength(1);
    expect(countCommits(fixture)).toBe(2);
  });
});
