import type { EditHistory, Issue } from "./github-api.ts";
import { loadExamplePayload } from "./github-events.ts";
import type { EmulatedGitHub } from "./github.ts";

export interface ReviewThread {
  isResolved?: boolean;
  path: string;
  line?: number;
  /** The id of the thread's first comment. */
  id?: number;
  /** `author` is a login, or null for a deleted account. */
  comments: [author: string | null, body: string, history?: EditHistory][];
}

export interface WorkflowRun {
  id: number;
  workflow_id: number;
  head_sha: string;
  status?: string;
  conclusion: string | null;
  /** The log of each job that failed, by its name. */
  failures?: Record<string, string>;
}

/** Adds the routes that commands use: collaborator permissions, reactions, review threads, and other workflows' runs. */
export function addCommandRoutes(github: EmulatedGitHub) {
  const access: Record<string, string> = { octocat: "write" };
  const reactions: string[] = [];
  const threads: ReviewThread[] = [];
  const runs: WorkflowRun[] = [];
  const listFailedJobs = () =>
    runs.flatMap(({ id: run, failures = {} }) =>
      Object.entries(failures).map(([name, log]) => ({ run, name, log })),
    );

  function addRoute(
    pattern: RegExp,
    getResponseBody: (id: string, query: URLSearchParams, body: string) => object | string | false,
  ) {
    github.addRoute(pattern, ({ method, url }, bytes, response) => {
      const { pathname, searchParams } = new URL(url!, "http://host");
      const data = getResponseBody(pattern.exec(`${method} ${pathname}`)![1], searchParams, bytes.toString());
      if (data === false) return false;
      if (data instanceof URL) return response.writeHead(302, { location: data.href }).end();
      const isText = typeof data === "string";
      return response
        .writeHead(200, { "content-type": isText ? "text/plain" : "application/json" })
        .end(isText ? data : JSON.stringify(data));
    });
  }

  addRoute(/^GET \S+\/collaborators\/(.+)\/permission$/, (login) => ({
    permission: access[login] ?? "read",
  }));
  addRoute(/^POST \S+\/issues\/comments\/(\d+)\/reactions$/, (id, _, body) => ({
    id: reactions.push(`${id} ${JSON.parse(body).content}`),
  }));
  addRoute(/^GET \S+\/actions\/runs$/, (_, query) => {
    const workflow_runs = runs.filter(({ head_sha }) => head_sha === query.get("head_sha")).toReversed();
    return { total_count: workflow_runs.length, workflow_runs };
  });
  addRoute(/^GET \S+\/actions\/runs\/(\d+)$/, (id) => runs.find((run) => run.id === Number(id)) ?? false);
  addRoute(/^GET \S+\/actions\/runs\/(\d+)\/jobs$/, (id) => {
    const failed = listFailedJobs().flatMap(({ run, name }, index) =>
      run === Number(id) ? { id: index, name, conclusion: "failure" } : [],
    );
    return {
      total_count: failed.length + 1,
      jobs: [{ id: 999, name: "passing", conclusion: "success" }, ...failed],
    };
  });
  addRoute(/^GET \S+\/actions\/jobs\/(\d+)\/logs$/, (id) => new URL(`/logs/${id}`, github.serverUrl));
  addRoute(/^GET \/logs\/(\d+)$/, (id) => listFailedJobs()[Number(id)].log);
  addRoute(/^POST \/api\/graphql$/, (_, __, body) => {
    if (!body.includes("reviewThreads")) return false;
    // Each page has one thread, to exercise pagination.
    const page = Number(JSON.parse(body).variables.after ?? 0);
    const nodes = threads.slice(page, page + 1).map(({ comments, id = page + 1, ...thread }) => ({
      isResolved: false,
      isOutdated: false,
      line: 1,
      startLine: null,
      diffSide: "RIGHT",
      ...thread,
      comments: {
        nodes: comments.map(([login, body, history], index) => ({
          fullDatabaseId: String(id + index * 1000),
          body,
          createdAt: new Date(0).toISOString(),
          lastEditedAt: null,
          ...history,
          isMinimized: false,
          author: login && { __typename: "User", login },
        })),
      },
    }));
    const pageInfo = { hasNextPage: page + 1 < threads.length, endCursor: String(page + 1) };
    return { data: { repository: { pullRequest: { reviewThreads: { nodes, pageInfo } } } } };
  });

  return {
    access,
    reactions,
    threads,
    runs,
    /** Posts a comment, and returns the event that GitHub sends for it. */
    createCommentEvent(thread: Issue, body: string, login: string | null = "octocat", action = "created") {
      const payload = loadExamplePayload("issue_comment", action);
      const { id, createdAt } = github.postComment(thread, body, login);
      const user = login && {
        ...payload.comment.user,
        login,
        type: login.endsWith("[bot]") ? "Bot" : "User",
      };
      const { number, title, url: html_url } = thread;
      const issue = {
        ...payload.issue,
        number,
        title,
        body: thread.body,
        html_url,
        ...("head" in thread && { pull_request: { html_url } }),
      };
      // GitHub reports MEMBER for anyone in the organization, regardless of repository access.
      const comment = {
        ...payload.comment,
        id,
        body,
        user,
        created_at: createdAt,
        updated_at: createdAt,
        author_association: "MEMBER",
      };
      return { name: "issue_comment", payload: { ...payload, issue, comment } };
    },
  };
}
