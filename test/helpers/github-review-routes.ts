import type { Issue, PullRequest } from "./github-api.ts";
import type { addCommandRoutes } from "./github-command-routes.ts";
import { loadExamplePayload } from "./github-events.ts";
import { getNextTimestamp } from "./github-issues.ts";
import type { EmulatedGitHub } from "./github.ts";

interface ReviewText {
  id: number;
  node_id: string;
  body: string;
  user: { login: string; type: string };
}

export interface InlineComment {
  path: string;
  line?: number;
  body: string;
}

const toUser = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

/** Adds `label` to `issue`, and returns the event that GitHub sends for it. */
export function createLabelEvent(issue: Issue, label: string, login = "octocat") {
  const payload = loadExamplePayload("issues", "labeled");
  const { number, title, body, state, url: html_url } = issue;
  return {
    name: "issues",
    payload: {
      ...payload,
      issue: { ...payload.issue, number, title, body, state, html_url, updated_at: getNextTimestamp() },
      label: { ...payload.label, name: label },
      sender: { ...payload.sender, ...toUser(login) },
    },
  };
}

/** Adds the routes for reviews, their inline comments and replies, and workflow dispatches. */
export function addReviewRoutes(github: EmulatedGitHub, { threads }: ReturnType<typeof addCommandRoutes>) {
  const reviews: (ReviewText & { submitted_at: string })[] = [];
  const comments: (ReviewText & { pull_request_review_id: number })[] = [];
  const replies: { in_reply_to_id: number; body: string }[] = [];
  const dispatches: { workflow: string; ref: string; inputs: Record<string, string> }[] = [];
  /** The node ids of the texts that were edited after their submission. */
  const editedNodeIds = new Set<string>();
  let lastId = 5_000_000_000;

  function addRoute(pattern: RegExp, getResponseBody: (id: string, body: string) => unknown) {
    github.addRoute(pattern, ({ method, url }, bytes, response) => {
      const { pathname } = new URL(url!, "http://host");
      const data = getResponseBody(pattern.exec(`${method} ${pathname}`)![1], bytes.toString());
      if (!data) return false;
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(data));
    });
  }

  addRoute(/^GET \S+\/reviews\/(\d+)$/, (id) => reviews.find((review) => review.id === Number(id)));
  addRoute(/^GET \S+\/reviews\/(\d+)\/comments$/, (id) =>
    comments.filter((comment) => comment.pull_request_review_id === Number(id)),
  );
  addRoute(/^GET \S+\/pulls\/comments\/(\d+)$/, (id) =>
    comments.find((comment) => comment.id === Number(id)),
  );
  addRoute(/^GET \S+\/pulls\/(\d+)\/comments$/, () => [...comments, ...replies]);
  addRoute(/^POST \S+\/comments\/(\d+)\/replies$/, (id, body) => ({
    id: replies.push({ in_reply_to_id: Number(id), body: JSON.parse(body).body }),
  }));
  addRoute(/^POST \S+\/actions\/workflows\/(.+)\/dispatches$/, (workflow, body) => ({
    workflow_run_id: dispatches.push({ workflow, ...JSON.parse(body) }),
  }));
  addRoute(/^POST \/api\/graphql$/, (_, body) => {
    if (!body.includes("node(id: $id)")) return false;
    const isEdited = editedNodeIds.has(JSON.parse(body).variables.id);
    return { data: { node: { lastEditedAt: isEdited ? getNextTimestamp() : null } } };
  });

  return {
    replies,
    dispatches,
    editedNodeIds,
    /** Submits a review, and returns the events that GitHub sends: the review's, then one for each inline comment. */
    submitReview(pullRequest: PullRequest, body: string, inline: InlineComment[] = [], login = "octocat") {
      const createText = (text: string) => ({
        id: ++lastId,
        node_id: `NODE_${lastId}`,
        body: text,
        user: toUser(login),
      });
      const reviewText = createText(body);
      const inlineComments = inline.map(({ path, line = 1, body: text }) => {
        const comment = {
          ...createText(text),
          created_at: getNextTimestamp(),
          pull_request_review_id: reviewText.id,
          pull_request_url: `${github.apiUrl}/repos/acme/app/pulls/${pullRequest.number}`,
        };
        comments.push(comment);
        threads.push({
          id: comment.id,
          path,
          line,
          comments: [[login, text, { createdAt: comment.created_at }]],
        });
        return comment;
      });
      const review = { ...reviewText, submitted_at: getNextTimestamp() };
      reviews.push(review);
      (pullRequest.reviews ??= []).push({ author: login, body, submittedAt: review.submitted_at });

      const pull = github.toPullRequestJson(pullRequest);
      const createEvent = (name: string, action: string, key: string, text: ReviewText) => {
        const payload = loadExamplePayload(name, action);
        const pull_request = { ...payload.pull_request, ...pull };
        // Like GitHub's merge commit, `sha` has the head's files.
        return {
          name,
          sha: pull.head.sha,
          text,
          payload: { ...payload, pull_request, [key]: { ...payload[key], ...text } },
        };
      };
      return [
        createEvent("pull_request_review", "submitted", "review", review),
        ...inlineComments.map((comment) =>
          createEvent("pull_request_review_comment", "created", "comment", comment),
        ),
      ];
    },
  };
}
