import { expect, it } from "vitest";
import { CredentialState } from "../../src/github/credential-state.ts";
import { InProcessPublisher } from "../../src/publish/client/in-process-publisher.ts";
import {
  matchNotExecuted,
  matchUnknownOutcome,
  startPublishFixture,
  type PublishFixture,
} from "../publish/fixture.ts";

const INTERNAL_ERROR_REASON = "The publisher had an internal error";

/** Responds to `route` with a JSON `null`, on which the publisher throws a TypeError. */
function injectNullResponse({ github }: PublishFixture, route: RegExp) {
  github.addRoute(route, (_request, _body, response) =>
    response.writeHead(200, { "content-type": "application/json" }).end("null"),
  );
}

function parseLastLogEntry({ log }: PublishFixture) {
  return JSON.parse(log.at(-1)!);
}

it.each([
  { phase: "the search for an earlier pull request", route: /^GET .*\/pulls/, match: matchUnknownOutcome },
  { phase: "the creation of the tree", route: /^POST .*\/git\/trees/, match: matchNotExecuted },
  { phase: "the creation of the pull request", route: /^POST .*\/pulls$/, match: matchUnknownOutcome },
])("reports an internal error in $phase, and logs its stack", async ({ route, match }) => {
  await using fixture = await startPublishFixture();
  injectNullResponse(fixture, route);

  expect(await fixture.publish()).toEqual(match(INTERNAL_ERROR_REASON));

  const { reason, stack } = parseLastLogEntry(fixture);
  expect(reason).not.toContain("GitHub");
  expect(stack).toMatch(/^TypeError: .*\n +at .*src\/publish\/github\//s);
});

it("redacts an App's token from the receipt and the stack", async () => {
  const targetBranches = ["main"];
  await using fixture = await startPublishFixture({ asApp: true, targetBranches });
  await fixture.publish();
  const { token } = fixture.github.requests.at(-1)!;
  const expectedHead = fixture.github.getPublishedCommit().commit;
  // Only an update iterates over the policy's branches, and by then the request has its token.
  targetBranches[Symbol.iterator] = () => {
    throw new TypeError(`Unexpected ${token}`);
  };

  const receipt = await fixture.postRequest({
    runId: "run-2",
    headBranch: "loopwright/app-run-2",
    task: "app",
    update: { pullNumber: 1, expectedHead },
  });

  expect(receipt.outcome).toBe("not_executed");
  expect(receipt.reason).toContain("Unexpected [redacted]");
  expect(parseLastLogEntry(fixture).stack).toMatch(/^TypeError: Unexpected \[redacted\]\n +at /);
  expect(fixture.log.join()).not.toContain(token);
});

it("logs no stack when the connection to GitHub fails", async () => {
  await using fixture = await startPublishFixture();
  fixture.github.addRoute(/^POST .*\/git\/trees/, (request) => request.socket.destroy());

  expect(await fixture.publish()).toEqual(matchNotExecuted("The call to GitHub failed"));
  expect(parseLastLogEntry(fixture)).not.toHaveProperty("stack");
});

it("writes the stack to the run's log when publishing without an endpoint", async () => {
  await using fixture = await startPublishFixture();
  injectNullResponse(fixture, /^POST .*\/git\/trees/);
  const { github, publishInput } = fixture;
  const target = { ...publishInput.target, endpoint: null };
  const logLines: string[] = [];
  const inProcessPublisher = new InProcessPublisher(
    { apiUrl: github.apiUrl, credential: { token: github.token }, state: new CredentialState() },
    {
      plan: publishInput.plan,
      target,
      vault: publishInput.vault,
      progress: { logLine: (line) => void logLines.push(line) },
    },
  );

  expect(await fixture.publish(undefined, { target, inProcessPublisher })).toEqual(
    matchNotExecuted(INTERNAL_ERROR_REASON),
  );
  expect(logLines).toEqual([expect.stringMatching(/^TypeError: .*\n +at /s)]);
});
