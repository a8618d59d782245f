import type { PromptSection } from "../../core/run-input.ts";
import { pluralize, truncateMiddle } from "../../util/text.ts";
import type { CommandRepository } from "../commands/command-repository.ts";
import { extractVisibleMarkdown } from "../commands/visible-markdown.ts";
import type { Discussion, DiscussionComment } from "./discussion.ts";
import { quoteLines } from "./quote.ts";
import { filterWriters, getPersonLogin, isUnchangedSince, type TriggeringEvent } from "./trust.ts";

const COMMENT_LIMITS = { totalCharacters: 24_000, commentCharacters: 6000, permissionLookups: 30 };
/** The authors who are most likely to have write access. A private member can have any association. */
const LIKELY_WRITER_ASSOCIATIONS = [["OWNER", "MEMBER", "COLLABORATOR"], ["CONTRIBUTOR"]];
/** A comment that has nothing but a command with its task name or digest. */
const BARE_COMMAND_PATTERN = /^\/loopwright(\s+\S+){0,2}$/i;

type PersonComment = DiscussionComment & { login: string };

/**
 * Returns a section with the comments of people with write access and, if a person started the run, of the
 * discussion's author. `subject` names the discussion in the section's title.
 */
export async function buildCommentSections(
  repository: CommandRepository,
  discussion: Discussion,
  subject: string,
  event: TriggeringEvent,
): Promise<PromptSection[]> {
  const comments = discussion.comments.flatMap((comment) => {
    const login = getPersonLogin(comment);
    const hasContent = comment.body.trim() !== "" && !isCommandOnly(comment, event);
    return login && hasContent && !comment.isMinimized && isUnchangedSince(comment, event)
      ? { ...comment, login }
      : [];
  });
  const writers = await filterWriters(repository, selectLoginsToLookUp(comments));
  const writerComments = comments.filter(({ login }) => writers.has(login));
  const authorComments = comments.filter(
    ({ login, createdAt }) =>
      event.isByPerson &&
      login === discussion.author?.login &&
      !writers.has(login) &&
      // A comment of the event's own second may be a reaction to the event.
      Date.parse(createdAt) < Date.parse(event.time),
  );

  const entries = new Map<PersonComment, string>();
  let remainingCharacters = COMMENT_LIMITS.totalCharacters;
  let omittedCount = 0;
  // A maintainer's decision outranks the author's details, and a later comment an earlier one.
  for (const comment of [...writerComments.toReversed(), ...authorComments.toReversed()]) {
    const entry =
      remainingCharacters > 0 ? formatComment(repository, comment, writers.has(comment.login)) : null;
    if (entry === null || entry.length > remainingCharacters) omittedCount += 1;
    else if (entry) {
      entries.set(comment, entry);
      remainingCharacters -= entry.length;
    }
  }
  const texts = comments.flatMap((comment) => entries.get(comment) ?? []);
  if (omittedCount > 0) texts.push(`[${pluralize(omittedCount, "comment")} omitted]`);
  return texts.length > 0
    ? [{ title: `Comments on ${subject}, oldest first`, text: texts.join("\n\n") }]
    : [];
}

/** The triggering command's guidance has its own section. */
function isCommandOnly({ body, createdAt }: DiscussionComment, event: TriggeringEvent): boolean {
  const isTrigger = Date.parse(createdAt) === Date.parse(event.time) && /^\s*\/loopwright\s/i.test(body);
  return isTrigger || BARE_COMMAND_PATTERN.test(body.trim());
}

/** Bounds the requests for a discussion with hundreds of participants. */
function selectLoginsToLookUp(comments: PersonComment[]): string[] {
  const newestFirst = comments.toReversed();
  const likelyWriters = LIKELY_WRITER_ASSOCIATIONS.flatMap((associations) =>
    newestFirst.filter(({ authorAssociation }) => associations.includes(authorAssociation)),
  );
  const logins = new Set([...likelyWriters, ...newestFirst].map(({ login }) => login));
  return [...logins].slice(0, COMMENT_LIMITS.permissionLookups);
}

/** Returns an empty string if the comment has no visible text, and null if parsing the comment timed out. */
function formatComment(
  { vault }: CommandRepository,
  { login, body, createdAt }: PersonComment,
  isWriter: boolean,
): string | null {
  let text: string;
  try {
    text = vault.redactText(extractVisibleMarkdown(body, { keepsBareTags: isWriter }));
  } catch {
    return null;
  }
  // Every line is quoted, so that a comment cannot imitate the attribution of another.
  const quotedText = quoteLines(truncateMiddle(text, COMMENT_LIMITS.commentCharacters));
  return (
    text && `${login} (${isWriter ? "maintainer" : "author"}), ${createdAt.slice(0, 10)}:\n${quotedText}`
  );
}
