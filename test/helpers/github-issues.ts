import {
  checkLength,
  throwApiError,
  MAX_TEXT_LENGTH,
  requireWritePermission,
  Page,
  toUserJson,
  type ApiCall,
  type Issue,
  type IssueComment,
  type ApiRoutes,
  type EmulatorState,
} from "./github-api.ts";

let lastCommentId = 1000;
let lastTimeMs = 0;

/** Returns the current time in ISO 8601. Each result is later than the previous one. */
export function getNextTimestamp() {
  lastTimeMs = Math.max(Date.now(), lastTimeMs + 1);
  return new Date(lastTimeMs).toISOString();
}

/** Issues and pull requests share one number sequence. */
export function createIssue(
  emulator: EmulatorState,
  kind: "issues" | "pull",
  text: Pick<Issue, "title" | "body" | "author">,
) {
  const number = emulator.issues.length + emulator.pullRequests.length + 1;
  const issue: Issue = {
    ...text,
    number,
    url: `${emulator.webUrl}/${kind}/${number}`,
    state: "open",
    createdAt: getNextTimestamp(),
    get comments() {
      return listComments(emulator, number).map(({ body }) => body.replace(/^<!--.*?-->\n/, ""));
    },
  };
  return issue;
}

export function listComments({ comments }: EmulatorState, number: number) {
  return comments.filter((comment) => comment.number === number);
}

export function addComment({ comments }: EmulatorState, number: number, body: string, author: string | null) {
  const comment: IssueComment = { id: ++lastCommentId, number, body, author, createdAt: getNextTimestamp() };
  comments.push(comment);
  return comment;
}

export function getThread({ issues, pullRequests }: EmulatorState, number: number | string) {
  return (
    [...issues, ...pullRequests].find((thread) => thread.number === Number(number)) ??
    throwApiError(404, "Not Found")
  );
}

function getComment({ comments }: EmulatorState, { id }: ApiCall) {
  return comments.find((comment) => comment.id === Number(id)) ?? throwApiError(404, "Not Found");
}

function requireCommentPermission(thread: Issue, call: ApiCall) {
  requireWritePermission(call, "head" in thread ? "pull_requests" : "issues");
  checkLength(call.body.body, MAX_TEXT_LENGTH);
}

export function toIssueJson(issue: Issue) {
  const { number, state, title, body, url, author, labels = [] } = issue;
  return {
    number,
    state,
    title,
    body,
    html_url: url,
    user: toUserJson(author),
    labels: labels.map((name) => ({ name })),
  };
}

export function toCommentJson(emulator: EmulatorState, { id, number, body, author }: IssueComment) {
  return {
    id,
    body,
    user: toUserJson(author),
    html_url: `${getThread(emulator, number).url}#issuecomment-${id}`,
  };
}

export const ISSUE_ROUTES: ApiRoutes = {
  "GET /issues/(\\d+)": (emulator, { id }) => {
    const thread = getThread(emulator, id);
    return { ...toIssueJson(thread), ...("head" in thread && { pull_request: { html_url: thread.url } }) };
  },
  "POST /issues/(\\d+)/labels": (emulator, call) =>
    (getThread(emulator, call.id).labels = [call.body.labels].flat()),
  "GET /issues/(\\d+)/comments": (emulator, call) =>
    new Page(
      listComments(emulator, getThread(emulator, call.id).number).map((comment) =>
        toCommentJson(emulator, comment),
      ),
      call,
    ),
  "POST /issues/(\\d+)/comments": (emulator, call) => {
    const thread = getThread(emulator, call.id);
    requireCommentPermission(thread, call);
    return toCommentJson(emulator, addComment(emulator, thread.number, call.body.body, call.login));
  },
  "GET /issues/comments/(\\d+)": (emulator, call) => toCommentJson(emulator, getComment(emulator, call)),
  // As on GitHub, write access allows editing any user's comment.
  "PATCH /issues/comments/(\\d+)": (emulator, call) => {
    const comment = getComment(emulator, call);
    requireCommentPermission(getThread(emulator, comment.number), call);
    return toCommentJson(
      emulator,
      Object.assign(comment, { body: call.body.body, lastEditedAt: getNextTimestamp() }),
    );
  },
  "DELETE /issues/comments/(\\d+)": (emulator, call) => {
    const comment = getComment(emulator, call);
    requireCommentPermission(getThread(emulator, comment.number), call);
    emulator.comments.splice(emulator.comments.indexOf(comment), 1);
    return null;
  },
};
