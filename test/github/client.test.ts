import { describe, expect, it } from "vitest";
import { StickyComment } from "../../src/github/comment.ts";
import { createGitHubClient } from "../../src/github/client.ts";
import { formatGitHubError } from "../../src/github/errors.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { matchNotExecuted, startPublishFixture } from "../publish/fixture.ts";

describe("a response that is truncated after its headers", () => {
  it("is not treated as a pull request without a URL", async () => {
    await using fixture = await startPublishFixture();
    fixture.github.injectFault({ on: /^POST .*\/pulls$/, response: "truncate", isApplied: true });
    const publication = await fixture.publish();
    expect(publication).toMatchObject({ state: "confirmed", url: fixture.github.pullRequests[0].url });
  });

  it("is not treated as an empty list", async () => {
    await using fixture = await startPublishFixture();
    const { token, apiUrl, injectFault, openIssue } = fixture.github;
    const sticky = new StickyComment({
      token,
      apiUrl,
      repository: "acme/app",
      number: openIssue().number,
      key: "a",
    });
    await sticky.write("Report");
    injectFault({ on: /^GET .*\/comments$/, response: "truncate" });
    expect(await sticky.read()).toMatchObject({ body: "Report" });
  });
});

describe("a failure is described", () => {
  it("by its field, if GitHub sends no message", async () => {
    await using fixture = await startPublishFixture();
    const deleteTarget = () => fixture.runHostedGit("update-ref", "-d", "refs/heads/main");
    fixture.github.injectFault({ on: /^POST .*\/pulls$/, before: deleteTarget });
    expect(await fixture.publish()).toEqual(
      matchNotExecuted('GitHub answered 422: the field "base" is invalid.'),
    );
  });

  it("by its message, if GraphQL sends it with the status 200", async () => {
    const errors = [{ type: "FORBIDDEN", message: "Resource not accessible by integration" }];
    await using server = await startHttpServer((_request, _body, response) =>
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ data: null, errors })),
    );
    const github = createGitHubClient({ token: "token", apiUrl: server.url });
    expect(await github.graphql("query { viewer { login } }").catch(formatGitHubError)).toBe(
      "GitHub answered: Resource not accessible by integration.",
    );
  });
});
