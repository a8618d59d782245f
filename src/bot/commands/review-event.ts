import { DiagnosticError } from "../../core/diagnostic.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { formatGitHubError, ignoreNotFound } from "../../github/errors.ts";
import type { CommandEvent, EventIssue, EventUser } from "./command-event.ts";
import { parseCommentCommand } from "./parse.ts";

interface ReviewText {
  id: number;
  node_id: string;
  body: string | null;
  user: EventUser;
}

/** The parts of a `pull_request_review` or `pull_request_review_comment` event that the bot reads. */
export type ReviewEvent = { action?: string; pull_request: EventIssue } & (
  | { review: ReviewText & { submitted_at?: string }; comment?: undefined }
  | {
      comment: ReviewText & { pull_request_review_id: number | null; created_at: string };
      review?: undefined;
    }
);

const REVIEW_URL_PATTERN = /\/pull\/(\d+)#(pullrequestreview-|discussion_r)(\d+)$/;
const LAST_EDIT_QUERY = "query($id: ID!) { node(id: $id) { ... on Comment { lastEditedAt } } }";

export function getReviewText(event: ReviewEvent): ReviewText {
  return event.comment ?? event.review;
}

/** Returns the URL of the event's review or inline comment, which `fetchReviewEvent` accepts. */
export function buildReviewUrl({ pull_request, review, comment }: ReviewEvent): string {
  return `${pull_request.html_url}#${comment ? `discussion_r${comment.id}` : `pullrequestreview-${review.id}`}`;
}

/** Rebuilds the event of the review or inline comment at `url`, from the current state of `repository`. */
export async function fetchReviewEvent({ api, name }: RepositoryClient, url: string): Promise<ReviewEvent> {
  const [, pullNumber, kind, id] = REVIEW_URL_PATTERN.exec(url) ?? [];
  const createUsageError = (): DiagnosticError =>
    new DiagnosticError(
      "CLI_USAGE",
      "The input `review-url` is not the URL of a review or an inline comment in this repository. `mode: forward` sets it; leave it empty otherwise.",
    );
  if (!id) throw createUsageError();
  const pull = { ...name, pull_number: Number(pullNumber) };
  const [{ data: pull_request }, text] = await Promise.all([
    api.pulls.get(pull),
    kind === "discussion_r"
      ? api.pulls
          .getReviewComment({ ...name, comment_id: Number(id) })
          .then(({ data }) => ({ action: "created", comment: data }))
      : api.pulls
          .getReview({ ...pull, review_id: Number(id) })
          .then(({ data }) => ({ action: "submitted", review: data })),
  ]).catch(throwReadError);
  // An inline comment's id is not scoped by the pull request's number.
  if ("comment" in text && !text.comment.pull_request_url.endsWith(`/${pullNumber ?? ""}`))
    throw createUsageError();
  return { ...text, pull_request };
}

/** Returns true if the event's review or inline comment was edited after `time`, an ISO 8601 timestamp. */
export async function wasEditedAfter(
  { github }: RepositoryClient,
  event: ReviewEvent,
  time: string,
): Promise<boolean> {
  const { node } = await github
    .graphql<{ node: { lastEditedAt: string | null } }>(LAST_EDIT_QUERY, { id: getReviewText(event).node_id })
    .catch(throwReadError);
  return node.lastEditedAt !== null && Date.parse(node.lastEditedAt) > Date.parse(time);
}

/**
 * Returns the CommandEvent for `verb` in `event`, or null if another text of the same review has that command.
 * GitHub sends one event for a review's body and one for each inline comment. Their jobs need no coordination,
 * since each selects the same text: the body, or else the first inline comment.
 */
export async function resolveReviewCommand(
  repository: RepositoryClient,
  event: ReviewEvent,
  verb: string,
): Promise<CommandEvent | null> {
  const { pull_request: pullRequest, review, comment } = event;
  const { number, title, body, html_url } = pullRequest;
  const source = {
    issue: { number, title, body, html_url, pull_request: {} },
    login: getReviewText(event).user?.login ?? "",
  };
  if (!comment) return { ...source, id: `review-${review.id}`, time: review.submitted_at ?? "" };

  const parent = await fetchParentReview(repository, number, comment.pull_request_review_id);
  const earlierBodies = [
    parent?.body,
    ...(parent?.comments ?? []).map((text) => text.id < comment.id && text.body),
  ];
  const isSameCommand = (text: string): boolean =>
    normalizeVerb(parseCommentCommand(text)?.verb) === normalizeVerb(verb);
  if (earlierBodies.some((text) => text && isSameCommand(text))) return null;
  // An inline comment is created when it is drafted, so the rest of its review can be newer.
  const submittedAt = parent?.submittedAt ?? "";
  const time = Date.parse(submittedAt) > Date.parse(comment.created_at) ? submittedAt : comment.created_at;
  return { ...source, id: `review-comment-${comment.id}`, time };
}

/** On a pull request, `run` and `revise` both start a revision. */
function normalizeVerb(verb: string | undefined): string | undefined {
  return verb === "run" ? "revise" : verb;
}

/** Returns null if the review does not exist. */
async function fetchParentReview(
  { github, api, name }: RepositoryClient,
  pull_number: number,
  review_id: number | null,
): Promise<{ body: string; submittedAt?: string; comments: { id: number; body: string }[] } | null> {
  if (review_id === null) return null;
  const parameters = { ...name, pull_number, review_id };
  return Promise.all([
    api.pulls.getReview(parameters),
    github.paginate(api.pulls.listCommentsForReview, { ...parameters, per_page: 100 }),
  ])
    .then(([{ data }, comments]) => ({ body: data.body, submittedAt: data.submitted_at, comments }))
    .catch(ignoreNotFound)
    .catch(throwReadError);
}

function throwReadError(error: unknown): never {
  throw new DiagnosticError(
    "EVIDENCE_UNAVAILABLE",
    `Could not read the review, so nothing was done. ${formatGitHubError(error)} Check that the job has \`pull-requests: read\`, and give the command again.`,
  );
}
