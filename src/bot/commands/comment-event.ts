import type { CommandEvent, EventIssue, EventUser } from "./command-event.ts";

/** The start of every comment that Loopwright writes. */
export const OWN_COMMENT_PREFIX = "<!-- loopwright";

/** The parts of an `issue_comment` event that the bot reads. */
export interface IssueCommentEvent {
  action?: string;
  issue: EventIssue;
  comment: { id: number; body: string | null; created_at: string; user: EventUser };
}

/** The parts that the events `issue_comment`, `pull_request_review` and `pull_request_review_comment` share. */
interface TextEvent {
  action?: string;
  comment?: { body: string | null; user: EventUser };
  review?: { body: string | null; user: EventUser };
}

/**
 * Returns the reason to ignore the comment or review, or null if it may be a command. Needs no Markdown parser and
 * no API call, and rejects most comments.
 */
export function getIgnoreReason({ action, review, comment = review }: TextEvent): string | null {
  if (!comment?.body || !/\/loopwright/i.test(comment.body)) return "The comment contains no command.";
  if (action !== (review ? "submitted" : "created"))
    return "Only a new comment is a command, since others can edit one.";
  if (comment.user?.type !== "User") return "Only a person's comment is a command.";
  // With a personal access token, Loopwright's own comments have the type "User" too.
  return comment.body.startsWith(OWN_COMMENT_PREFIX) ? "The comment is Loopwright's own." : null;
}

export function toCommandEvent({ issue, comment }: IssueCommentEvent): CommandEvent {
  return { issue, id: String(comment.id), login: comment.user?.login ?? "", time: comment.created_at };
}
