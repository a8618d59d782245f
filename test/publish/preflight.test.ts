import type { ServerResponse } from "node:http";
import { describe, expect, it } from "vitest";
import { CredentialState } from "../../src/github/credential-state.ts";
import { InProcessPublisher } from "../../src/publish/client/in-process-publisher.ts";
import type { PublishInput } from "../../src/publish/client/publish.ts";
import { runEndpointPreflight, checkGateConnection } from "../../src/publish/client/preflight.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { startFaultProxy } from "../helpers/faults.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import {
  pickEchoedFields,
  computeHmac,
  sendSignedReply,
  createPublishRun,
  TEST_SIGNING_SECRET,
  startPublishFixture,
  type PublishFixture,
} from "./fixture.ts";

function runPreflight(publishInput: PublishInput, pullNumber?: number) {
  return runEndpointPreflight(publishInput, publishInput.target.endpoint!, pullNumber);
}

async function runPreflightAt(url: string) {
  using client = createPublishRun(url);
  return await runPreflight(client.publishInput);
}

async function getClosedUrl() {
  await using server = await startHttpServer(() => undefined);
  return server.url;
}

describe.concurrent("the preflight of `serve`", () => {
  it("is accepted without a write to GitHub", async () => {
    await using fixture = await startPublishFixture();
    expect(await runPreflight(fixture.publishInput)).toEqual({ state: "accepted" });
    expect(fixture.github.listWriteRequests()).toEqual([]);
  });

  it.each([
    [{ repositories: ["acme/other"] }, 'may not write to "acme/app"'],
    [{ targetBranches: ["release"] }, 'may not propose changes to "main"'],
    [{ headBranchPrefixes: ["bot/"] }, "only writes branches that start with"],
    [{ env: { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: "a-rotated-signing-secret" } }, "same signing secret"],
    [{ env: { GITHUB_TOKEN: "ghs_revoked_token_for_tests" } }, "Replace the publisher's GitHub credential"],
  ])("fails for an endpoint with %j", async (options, expected) => {
    await using fixture = await startPublishFixture(options);
    await expect(runPreflight(fixture.publishInput)).rejects.toThrow(expected);
  });

  it("fails if the endpoint's App lacks a write permission", async () => {
    await using fixture = await startPublishFixture({ asApp: true });
    fixture.github.settings.permissions.contents = "read";
    await expect(runPreflight(fixture.publishInput)).rejects.toThrow("Grant it `contents: write`");
  });

  it("fails for a revision of a branch that the policy excludes", async () => {
    await using fixture = await startPublishFixture();
    const { number } = fixture.github.openPullRequest({ files: { "b.txt": "" } });
    await expect(runPreflight(fixture.publishInput, number)).rejects.toThrow("allowOtherBranches");
  });

  it.each([{ status: 500 }, { status: 403, headers: { "retry-after": "600" } }])(
    "does not fail while GitHub responds with a temporary $status",
    async (faultResponse) => {
      await using fixture = await startPublishFixture();
      fixture.github.injectFault({ on: /^GET/, response: faultResponse, times: 9 });
      expect((await runPreflight(fixture.publishInput)).state).toBe("inconclusive");
      expect((await runPreflight(fixture.publishInput)).state).toBe("inconclusive");
    },
  );

  it("is retried during a brief outage", async () => {
    await using fixture = await startPublishFixture();
    await using proxy = await startFaultProxy(() => fixture.endpoint.url);
    proxy.preflight.faults.set(1, "drop request").set(2, "drop response");
    expect(await runPreflightAt(proxy.url)).toEqual({ state: "accepted" });
  });
});

describe.concurrent("the preflight of another endpoint", () => {
  type Respond = (response: ServerResponse, request: Record<string, unknown>) => unknown;

  function respondWithReceipt(outcome: string): Respond {
    const fields = { kind: "publication_receipt", outcome, externalUrl: null, reason: "Unknown kind" };
    return (response, request) =>
      sendSignedReply(
        response,
        JSON.stringify({ ...pickEchoedFields(request, "idempotencyKey"), ...fields }),
      );
  }

  async function runPreflightAgainst(respond: Respond) {
    await using server = await startHttpServer(({ method }, body, response) =>
      method === "POST" ? respond(response, JSON.parse(body.toString())) : response.writeHead(405).end(),
    );
    return await runPreflightAt(server.url);
  }

  it.each<[string, Respond]>([
    ...[200, 400, 404, 422, 500, 501].map((status): [string, Respond] => [
      `an unsigned ${status}`,
      (response) => response.writeHead(status).end(),
    ]),
    ["a signed not_executed", respondWithReceipt("not_executed")],
    ["a signed succeeded", respondWithReceipt("succeeded")],
    ["a signed error", (response) => sendSignedReply(response, '{"error":"Unknown kind"}')],
    ["a connection reset", (response) => response.destroy()],
  ])("does not fail if it responds to lookups with %s", async (_, respond) => {
    expect((await runPreflightAgainst(respond)).state).toBe("inconclusive");
  });

  it.each<[string, Respond, string]>([
    ["a 403", (response) => response.writeHead(403).end(), "bearer tokens differ"],
    ["a redirect", (response) => response.writeHead(308, { location: "/new" }).end(), "final URL"],
    ["a persistent 502", (response) => response.writeHead(502).end(), "HTTP 502"],
    [
      "another secret's signature",
      (response) => sendSignedReply(response, "{}", { "x-loopwright-signature": computeHmac("{}", "other") }),
      "same signing secret",
    ],
  ])("fails on %s", async (_, respond, expected) => {
    await expect(runPreflightAgainst(respond)).rejects.toThrow(expected);
  });

  it("fails for a wrong bearer token", async () => {
    await using server = await startHttpServer(({ headers }, _, response) =>
      response.writeHead(headers.authorization === "Bearer the-expected-token" ? 400 : 401).end(),
    );
    using client = createPublishRun(server.url, { authCredentialRef: "bearer" });
    const vault = new CredentialVault();
    vault.bindCredential("hmac", "publisher", TEST_SIGNING_SECRET);
    vault.bindCredential("bearer", "publisher", "an-outdated-token");
    await expect(runPreflight({ ...client.publishInput, vault })).rejects.toThrow("check authCredentialRef");
  });

  it("fails if it never responds", async () => {
    await using server = await startHttpServer((_, __, response) => response.destroy());
    await expect(runPreflightAt(server.url)).rejects.toThrow("does not respond");
  });

  it("fails if it is down", async () => {
    await expect(runPreflightAt(await getClosedUrl())).rejects.toThrow(/ECONNREFUSED.*that it is running/);
  });
});

describe.concurrent("the preflight of a gate", () => {
  function runGatePreflight(url: string) {
    const endpoint = { id: "ci", url } as Parameters<typeof checkGateConnection>[0]["endpoint"];
    return checkGateConnection({ kind: "gate", gateId: "smoke", endpoint });
  }

  it("sends no request", async () => {
    let requestCount = 0;
    await using server = await startHttpServer((_, __, response) => response.end(String(++requestCount)));
    await runGatePreflight(server.url);
    expect(await (await fetch(server.url)).text()).toBe("1");
  });

  it("fails if it is down", async () => {
    await expect(runGatePreflight(await getClosedUrl())).rejects.toThrow(/gate "smoke".*ECONNREFUSED/);
  });
});

describe.concurrent("the preflight of direct publishing", () => {
  function runDirectPreflight({ github, publishInput }: PublishFixture, token: string) {
    const credentials = { apiUrl: github.apiUrl, credential: { token }, state: new CredentialState() };
    return new InProcessPublisher(credentials, {
      plan: publishInput.plan,
      target: { ...publishInput.target, endpoint: null },
      vault: publishInput.vault,
      progress: { logLine() {} },
    }).runPreflightCheck();
  }

  it("fails for a revoked token", async () => {
    await using fixture = await startPublishFixture();
    await expect(runDirectPreflight(fixture, "ghs_revoked")).rejects.toThrow(/401.*Replace .* credential\.$/);
  });

  it("is retried during a brief outage", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /git\/blobs$/, response: { status: 502 } });
    expect(await runDirectPreflight(fixture, fixture.github.token)).toBeNull();
  });
});
