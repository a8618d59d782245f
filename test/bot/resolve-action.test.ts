import { afterAll, expect, it } from "vitest";
import {
  getIgnoreReason,
  toCommandEvent,
  type IssueCommentEvent,
} from "../../src/bot/commands/comment-event.ts";
import { resolveCommandAction } from "../../src/bot/commands/resolve-action.ts";
import { parseCommentCommand } from "../../src/bot/commands/parse.ts";
import { loadCommandContext } from "../../src/bot/commands/command-context.ts";
import { CommentThread, type CommentRunRecord } from "../../src/bot/commands/thread.ts";
import { createRepositoryClient } from "../../src/github/client.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import type { Issue } from "../helpers/github-api.ts";
import { addCommandRoutes } from "../helpers/github-command-routes.ts";
import { startGitHub } from "../helpers/github.ts";
import { createRepository } from "../helpers/repository.ts";

const repository = createRepository({ "a.txt": "a" });
const github = await startGitHub({ repository: "acme/app", from: repository.path });
afterAll(() => (repository[Symbol.dispose](), github[Symbol.asyncDispose]()));

const commandRoutes = addCommandRoutes(github);
const vault = new CredentialVault();
const access = { token: github.token, apiUrl: github.apiUrl };
const TASKS = ["other", "answer"].map((name) => ({
  name,
  config: `${name}.yaml`,
  triggers: { issue: false, label: null },
}));
const DIGEST = "d".repeat(64);

const createCommentEvent = (...comment: Parameters<typeof commandRoutes.createCommentEvent>) =>
  commandRoutes.createCommentEvent(...comment).payload as unknown as IssueCommentEvent;
const createThread = ({ number }: Issue, commandId: number) =>
  new CommentThread({ ...access, repository: "acme/app", number }, String(commandId), vault);

async function resolveCommand(commandText: string, issue: Issue = github.openIssue()) {
  const event = createCommentEvent(issue, `/loopwright ${commandText}`);
  const target = await loadCommandContext(toCommandEvent(event), {
    ...createRepositoryClient("acme/app", access),
    vault,
  });

  return resolveCommandAction(parseCommentCommand(event.comment.body!)!, {
    ...target,
    thread: createThread(issue, event.comment.id),
    listTasks: () => Promise.resolve(TASKS),
    workflowRunId: 2,
  });
}

it("rejects a mistyped task name, and parses a similar word in a sentence as guidance", async () => {
  await expect(resolveCommand("run answr")).rejects.toThrow('Did you mean "answer"?');
  await expect(resolveCommand("run answers are wrong")).rejects.toThrow("Name the task first");
});

/** Opens an issue with a status comment in which workflow run 1 has stored `record`. */
async function createIssueWithRecord(record: Partial<CommentRunRecord>) {
  const issue = github.openIssue();
  await createThread(issue, 1).writeStatusComment([], {
    config: "answer.yaml",
    guidance: "",
    revision: null,
    runId: "run-1",
    planDigest: "",
    workflowRunId: 1,
    status: "running",
    next: "resume",
    digest: null,
    ...record,
  });
  return issue;
}

it.each([
  ["Looks good", "octocat", "created", "no command"],
  ["/loopwright run", "octocat", "edited", "Only a new comment"],
  ["/loopwright run", "helper[bot]", "created", "Only a person's"],
  ["<!-- loopwright:command-1 -->\n\n/loopwright run", "octocat", "created", "Loopwright's own"],
])("ignores %j by %s, %s, without an API call", (body, login, action, reason) => {
  expect(getIgnoreReason(createCommentEvent(github.openIssue(), body, login, action))).toContain(reason);
});

it.each([
  ["run please", "Name the task first: `other`, `answer`"],
  ["revise answer it", "On an issue, use `/loopwright run`"],
  ["rnu", 'Did you mean "run"'],
])("rejects %j", async (commandText, reason) => {
  await expect(resolveCommand(commandText)).rejects.toMatchObject({
    diagnostic: { code: "CLI_USAGE", message: expect.stringContaining(reason) },
  });
});

it.each(["approve", `approve ${"0".repeat(64)}`])(
  "replies to %j with the digest that awaits approval",
  async (commandText) => {
    const issue = await createIssueWithRecord({ status: "blocked", next: "approve", digest: DIGEST });
    await expect(resolveCommand(commandText, issue)).rejects.toThrow(`/loopwright approve ${DIGEST}`);
  },
);

it("rejects a retry while the workflow run is in progress, but not after it was deleted", async () => {
  const issue = await createIssueWithRecord({});
  commandRoutes.runs.push({ id: 1, workflow_id: 1, head_sha: "", status: "in_progress", conclusion: null });
  await expect(resolveCommand("retry", issue)).rejects.toThrow("still in progress");
  commandRoutes.runs.pop();
  github.injectFault({ on: /GET \S+\/actions\/runs$/, response: { status: 404, message: "Not Found" } });
  await expect(resolveCommand("retry", issue)).rejects.toThrow("still in progress");
  expect(await resolveCommand("retry", issue)).toMatchObject({ kind: "resume", runId: "run-1" });
});

it.each([
  [403, "GitHub answered 403: No. The job needs `actions: read` for that."],
  [410, "GitHub answered 410: No."],
])("revises without a log whose download returns %i, and warns with the reason", async (status, reason) => {
  const pull = github.openPullRequest({ files: { "a.txt": String(status) } });
  const head_sha = github.getPublishedCommit(pull).commit;
  commandRoutes.runs.push({
    id: status,
    workflow_id: 1,
    head_sha,
    conclusion: "failure",
    failures: { unit: "" },
  });
  github.injectFault({ on: /\/logs$/, response: { status, message: "No" } });
  expect(await resolveCommand("revise answer Do it.", pull)).toMatchObject({
    warnings: [{ message: `The agent was not given the log of unit. ${reason}` }],
  });
});
