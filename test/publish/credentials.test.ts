import { generateKeyPairSync } from "node:crypto";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { buildRunOverrides, matchNotExecuted, TEST_SIGNING_SECRET, startPublishFixture } from "./fixture.ts";

const WORKFLOW = { ".github/workflows/ci.yml": "on: push\n" };

describe("a token with insufficient permissions", () => {
  it.each([
    [{ contents: "read", pull_requests: "write" }, "`contents: write`"],
    [{ contents: "write", pull_requests: "read" }, "`pull-requests: write`"],
  ] as const)(
    "with %j is refused with the name of the missing permission",
    async (permissions, expectedPermission) => {
      await using fixture = await startPublishFixture();
      fixture.github.settings.permissions = permissions;
      expect(await fixture.publish()).toEqual(matchNotExecuted(expectedPermission));
    },
  );

  it("is refused with `workflows: write` for a workflow, after a 403 or a 404", async () => {
    await using fixture = await startPublishFixture({ allowWorkflows: true });
    expect(await fixture.publish(fixture.stageChanges(WORKFLOW))).toEqual(
      matchNotExecuted("`workflows: write`"),
    );
    fixture.github.injectFault({
      on: /^POST .*\/git\/trees/,
      response: { status: 404, message: "Not Found" },
    });
    expect(await fixture.publish(fixture.stageChanges(WORKFLOW))).toEqual(
      matchNotExecuted("`workflows: write`"),
    );
  });

  it("is reported as invalid if GitHub rejects it", async () => {
    await using fixture = await startPublishFixture({ env: { GITHUB_TOKEN: "ghs_revoked_token" } });
    expect(await fixture.publish()).toEqual(
      matchNotExecuted("Bad credentials. Replace the publisher's GitHub credential."),
    );
  });
});

describe("a GitHub App", () => {
  it("publishes with a token for that repository alone, and no more permissions than the change needs", async () => {
    await using fixture = await startPublishFixture({ asApp: true, allowWorkflows: true });
    fixture.github.settings.permissions.workflows = "write";

    expect(await fixture.publish()).toMatchObject({ state: "confirmed" });

    expect(fixture.github.requests.find(({ line }) => line.endsWith("/access_tokens"))?.body).toEqual({
      repositories: ["app"],
      permissions: { contents: "write", pull_requests: "write" },
    });
  });

  it("caches a token for the same repository and permissions, and renews it well before it expires", async () => {
    await using fixture = await startPublishFixture({ asApp: true, allowWorkflows: true });
    fixture.github.settings.permissions.workflows = "write";
    const countCreatedTokens = () =>
      fixture.github.requests.filter(({ line }) => line.endsWith("/access_tokens")).length;

    await Promise.all(["a", "b"].map((run) => fixture.postRequest(buildRunOverrides(run))));
    expect(countCreatedTokens()).toBe(1);

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 45 * 60_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await fixture.postRequest(buildRunOverrides("a"))).toMatchObject({ outcome: "succeeded" });
    expect(countCreatedTokens()).toBe(2);

    expect(await fixture.publish(fixture.stageChanges(WORKFLOW))).toMatchObject({ state: "confirmed" });
    expect(countCreatedTokens()).toBe(3);
  });

  it.each([
    [1, { outcome: "succeeded" }],
    [2, { outcome: "not_executed", reason: expect.stringContaining("Replace the publisher's") }],
  ])("renews a token that GitHub rejects, once (rejections: %i)", async (times, receipt) => {
    await using fixture = await startPublishFixture({ asApp: true });
    const on = /^POST .*\/pulls$/;
    fixture.github.injectFault({ on, times, response: { status: 401, message: "Bad credentials" } });

    expect(await fixture.postRequest({})).toMatchObject(receipt);
    const tokens = fixture.github.requests.filter(({ line }) => on.test(line)).map(({ token }) => token);
    expect(tokens).toEqual([tokens[0], expect.not.stringContaining(tokens[0])]);
  });

  it("needs the workflows permission for a workflow", async () => {
    await using fixture = await startPublishFixture({ asApp: true, allowWorkflows: true });
    expect(await fixture.publish(fixture.stageChanges(WORKFLOW))).toEqual(
      matchNotExecuted("`workflows: write`"),
    );
    fixture.github.settings.permissions.workflows = "write";
    expect(await fixture.publish(fixture.stageChanges(WORKFLOW))).toMatchObject({ state: "confirmed" });
  });

  it("reports the repository on which it is not installed", async () => {
    await using fixture = await startPublishFixture({ asApp: true, repositories: [] });
    expect((await fixture.postRequest({ repository: "acme/other" })).reason).toContain(
      "not installed on acme/other",
    );
  });

  it("reports a private key that is not an RSA key", async () => {
    const { privateKey } = generateKeyPairSync("ed25519");
    const env = { GITHUB_APP_PRIVATE_KEY: privateKey.export({ type: "pkcs8", format: "pem" }).toString() };
    await using fixture = await startPublishFixture({ asApp: true, env });
    expect(await fixture.publish()).toEqual(matchNotExecuted("Use the RSA key that GitHub generated"));
  });

  it("reports an id that does not match the key", async () => {
    await using fixture = await startPublishFixture({ asApp: true, env: { GITHUB_APP_ID: "1" } });
    expect(await fixture.publish()).toEqual(matchNotExecuted("Check its id and private key"));
  });
});

it.each([false, true])(
  "keeps a credential that GitHub echoes out of receipt and log (as an App: %s)",
  async (asApp) => {
    await using fixture = await startPublishFixture({ asApp });
    // So that the App's token is one that another request created.
    await fixture.postRequest({ targetBranch: "trunk" });
    fixture.log.length = 0;
    const faultResponse = { status: 422, message: "" };
    const getLastToken = () => fixture.github.requests.at(-1)!.token;
    fixture.github.injectFault({
      on: /^POST .*\/git\/trees/,
      response: faultResponse,
      before: () => (faultResponse.message = `Bad ${getLastToken()} ${TEST_SIGNING_SECRET}`),
    });

    const receipt = await fixture.postRequest({});

    expect(receipt.reason).toBe("GitHub answered 422: Bad [redacted] [redacted].");
    expect(fixture.log.map((line) => JSON.parse(line))).toMatchObject([
      { runId: "run-1", reason: receipt.reason },
    ]);
  },
);

describe("when one request hits a rate limit", () => {
  it.each([false, true])("others are refused without a call (as an App: %s)", async (asApp) => {
    await using fixture = await startPublishFixture({ asApp });
    fixture.github.injectFault({
      on: /^GET .*\/pulls/,
      response: { status: 429, headers: { "retry-after": "600" } },
    });
    await fixture.postRequest(buildRunOverrides("a"));
    const requestCount = fixture.github.requests.length;

    expect(await fixture.publish()).toEqual(matchNotExecuted("GitHub's rate limit is reached. Run again in"));
    expect(fixture.github.requests).toHaveLength(requestCount);
  });

  it("others wait too, if the delay is short", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({
      on: /^GET .*\/pulls/,
      response: { status: 403, headers: { "retry-after": "1" } },
    });
    // It has expired, and so does not wait itself.
    await fixture.postRequest({ ...buildRunOverrides("a"), expiresAtMs: "1000" });
    const { requests } = fixture.github;
    const limitedRequest = requests.find(({ line }) => line.endsWith("/pulls"))!;
    const requestCount = requests.length;

    expect(await fixture.postRequest({})).toMatchObject({ outcome: "succeeded" });
    expect(requests[requestCount].at - limitedRequest.at).toBeGreaterThanOrEqual(990);
  });

  it("no further call is made if the headers report an exhausted limit", async () => {
    await using fixture = await startPublishFixture();
    const reset = String(Math.round(Date.now() / 1000) + 1800);
    const headers = {
      "content-type": "application/json",
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": reset,
    };
    fixture.github.addRoute(/^GET .*\/pulls/, (_request, _body, response) =>
      response.writeHead(200, headers).end("[]"),
    );

    expect(await fixture.publish()).toEqual(matchNotExecuted("rate limit is reached"));
    // The first reads are concurrent.
    expect(fixture.github.requests.map(({ line }) => line.split(" ")[0])).toEqual(Array(4).fill("GET"));
  });
});
