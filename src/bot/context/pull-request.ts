import type { Diagnostic } from "../../core/diagnostic.ts";
import { parseIssueTaskName, type PromptSection } from "../../core/run-input.ts";
import { getTrailer } from "../../publish/github/trailers.ts";
import { truncateMiddle } from "../../util/text.ts";
import type { CommandRepository } from "../commands/command-repository.ts";
import { extractVisibleMarkdown, removeInvisibleCharacters } from "../commands/visible-markdown.ts";
import { createOmissionHandler, type CollectedContext } from "./collected-context.ts";
import { buildCommentSections } from "./comments.ts";
import { fetchDiffSections, type PullRequestRange } from "./diff.ts";
import { fetchDiscussion, type Discussion } from "./discussion.ts";
import { confineToSection } from "./quote.ts";
import { filterWriters, getPersonLogin, isUnchangedSince, type TriggeringEvent } from "./trust.ts";

const MAX_LINKED_ISSUE_COUNT = 3;
const MAX_DESCRIPTION_LENGTH = 16_000;

/**
 * Returns the prompt sections for a run on a pull request: its linked issues, title, description and comments at the
 * time of `event`, and its diff.
 */
export async function collectPullRequestContext(
  repository: CommandRepository,
  pull: PullRequestRange,
  event: TriggeringEvent,
): Promise<CollectedContext> {
  const warnings: Diagnostic[] = [];
  const readIssue = (number: number): Promise<PromptSection[]> =>
    fetchDiscussion(repository, number, event)
      .then((issue) => buildDiscussionSections(repository, issue, `linked issue ${number}`, event))
      .catch(createOmissionHandler(warnings, `the linked issue ${number}`, "issues: read"));
  const sectionGroups = await Promise.all([
    fetchDiscussion(repository, pull.pullNumber, event)
      .then((discussion) =>
        Promise.all([
          ...listLinkedIssues(repository, discussion, event).map(readIssue),
          buildDiscussionSections(repository, discussion, `pull request ${pull.pullNumber}`, event),
        ]),
      )
      .catch(createOmissionHandler(warnings, "the pull request's text", "pull-requests: read")),
    fetchDiffSections(repository, pull).catch(
      createOmissionHandler(warnings, "the pull request's diff", "contents: read"),
    ),
  ]);
  return { promptSections: sectionGroups.flat(2), warnings };
}

/** Returns the issue for which Loopwright opened `pull`, and the issues of this repository that `pull` closes. */
function listLinkedIssues({ name }: CommandRepository, pull: Discussion, event: TriggeringEvent): number[] {
  const { issueNumber } = parseIssueTaskName(getTrailer({ message: pull.firstCommitMessage }, "Task") ?? "");
  // A later edit of the description may have added a link. Another repository's issue may be private.
  const closedNumbers = (isUnchangedSince(pull, event) ? pull.closingIssues : [])
    .filter(
      ({ repository }) =>
        repository.nameWithOwner.toLowerCase() === `${name.owner}/${name.repo}`.toLowerCase(),
    )
    .map(({ number }) => number);
  return [...new Set([...(issueNumber ? [issueNumber] : []), ...closedNumbers])].slice(
    0,
    MAX_LINKED_ISSUE_COUNT,
  );
}

async function buildDiscussionSections(
  repository: CommandRepository,
  discussion: Discussion,
  subject: string,
  event: TriggeringEvent,
): Promise<PromptSection[]> {
  const login = getPersonLogin(discussion);
  const isReadable =
    event.isByPerson ||
    discussion.viewerDidAuthor ||
    (login !== null && (await filterWriters(repository, [login])).has(login));
  const commentSections = await buildCommentSections(repository, discussion, subject, event);
  if (!isReadable) return commentSections;
  const description = isUnchangedSince(discussion, event)
    ? truncateMiddle(
        repository.vault.redactText(extractVisibleMarkdown(discussion.body)),
        MAX_DESCRIPTION_LENGTH,
      )
    : "[The description is omitted, since it was edited after this run was requested.]";
  const text = `${removeInvisibleCharacters(discussion.title)}\n\n${description}`.trim();
  return [{ title: `The ${subject}`, text: confineToSection(text) }, ...commentSections];
}
