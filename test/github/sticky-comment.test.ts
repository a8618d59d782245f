import { describe, expect, it } from "vitest";
import { getInstallationToken } from "../../src/github/app-tokens.ts";
import { StickyComment, type StickyCommentOptions } from "../../src/github/comment.ts";
import { CredentialState } from "../../src/github/credential-state.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { ACTIONS_LOGIN, APP_LOGIN, startGitHub } from "../helpers/github.ts";
import { createRepository } from "../helpers/repository.ts";

const MARKER = "<!-- loopwright:review -->\n";
const POSTS = /^POST .*\/comments$/;

async function startThread() {
  using from = createRepository({ "a.txt": "a" });
  const github = await startGitHub({ repository: "acme/app", from: from.path });
  const issue = github.openIssue();
  const defaults = { token: github.token, apiUrl: github.apiUrl, repository: "acme/app", key: "review" };
  return {
    github,
    issue,
    createSticky: (overrides: Partial<StickyCommentOptions> = {}) =>
      new StickyComment({ ...defaults, number: issue.number, ...overrides }),
    [Symbol.asyncDispose]: github[Symbol.asyncDispose],
  };
}

describe("a sticky comment", () => {
  it("is found among 250 comments, and copies of its marker are not modified", async () => {
    await using thread = await startThread();
    const { github, createSticky } = thread;
    const pull = github.openPullRequest({ files: { "a.txt": "b" }, fork: "octocat/app" });
    github.postComment(pull, `${MARKER}A copy`);
    github.postComment(pull, `${MARKER}From a deleted account`, null);
    github.postComment(pull, `Another workflow quotes ${MARKER}`, ACTIONS_LOGIN);
    for (let index = 3; index < 250; index++) github.postComment(pull, `Comment ${index}`);
    const others = structuredClone(github.listComments(pull));

    const first = await createSticky({ number: pull.number }).write("First");
    await createSticky({ number: pull.number }).write("Second");
    expect(github.listComments(pull)).toEqual([
      ...others,
      expect.objectContaining({ id: first!.id, author: ACTIONS_LOGIN, body: `${MARKER}Second` }),
    ]);
  });

  it("belongs to the workflow, the App or the person whose token wrote it", async () => {
    await using thread = await startThread();
    const { github, createSticky, issue } = thread;
    const createAppToken = () =>
      getInstallationToken(
        { appId: github.appId, privateKey: github.appPrivateKey },
        {
          state: new CredentialState(),
          apiUrl: github.apiUrl,
          repository: "acme/app",
          permissions: { issues: "write" },
          vault: new CredentialVault(),
        },
      );
    for (const body of ["First", "Second"]) {
      for (const token of [github.token, await createAppToken(), github.createPersonalToken("octocat")])
        await createSticky({ token }).write(body);
    }
    expect(github.listComments(issue).map(({ author }) => author)).toEqual([
      ACTIONS_LOGIN,
      APP_LOGIN,
      "octocat",
    ]);
    expect(issue.comments).toEqual(["Second", "Second", "Second"]);
  });

  it.each([
    ["the later text", true, "Slow"],
    ["the text that may not be replaced", false, "Quick"],
  ])("is one comment with %s when two runs create it at once", async (_, mayReplace, text) => {
    await using thread = await startThread();
    thread.github.injectFault({ on: POSTS, before: () => thread.createSticky().write("Quick") });
    await thread.createSticky().write("Slow", { onlyIf: (existing) => !existing || mayReplace });
    expect(thread.issue.comments).toEqual([text]);
  });

  it.each([true, false])(
    "reads the thread before it resends a dropped request (applied: %s)",
    async (isApplied) => {
      await using thread = await startThread();
      thread.github.injectFault({ on: POSTS, response: "drop", isApplied });
      await thread.createSticky().write("Report");
      expect(thread.issue.comments).toEqual(["Report"]);
      expect(thread.github.listWriteRequests()).toHaveLength(isApplied ? 1 : 2);
    },
  );

  it("is recreated if someone deletes it just before an update", async () => {
    await using thread = await startThread();
    const { github, createSticky, issue } = thread;
    await createSticky().write("First");
    github.injectFault({ on: /^PATCH/, before: () => (github.listComments(issue)[0].number = 0) });
    await createSticky().write("Second");
    expect(issue.comments).toEqual(["Second"]);
  });

  it("sends no write for an unchanged body, and none once it is cancelled", async () => {
    await using thread = await startThread();
    await thread.createSticky().write("Report");
    await thread.createSticky().write("Report");
    await expect(thread.createSticky({ signal: AbortSignal.abort() }).write("Late")).rejects.toThrow();
    expect(thread.github.listWriteRequests()).toHaveLength(1);
    expect(await thread.createSticky().read()).toMatchObject({ body: "Report" });
  });
});
