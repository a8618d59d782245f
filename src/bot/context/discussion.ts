import type { RepositoryClient } from "../../github/client.ts";
import { AUTHORED_TEXT_FIELDS, type AuthoredText, type TriggeringEvent } from "./trust.ts";

export interface DiscussionComment extends AuthoredText {
  isMinimized: boolean;
  authorAssociation: string;
}

/** An issue or pull request with its comments. */
export interface Discussion extends AuthoredText {
  /** The title at the time of the triggering event. */
  title: string;
  /** True if the token's own account wrote the description. */
  viewerDidAuthor: boolean;
  /** Oldest first. A pull request's include the summaries of its reviews. */
  comments: DiscussionComment[];
  /** The issues that a pull request closes, in any repository. */
  closingIssues: { number: number; repository: { nameWithOwner: string } }[];
  firstCommitMessage: string;
}

interface DiscussionPage extends AuthoredText, Pick<Discussion, "title" | "viewerDidAuthor"> {
  renames: { nodes: { previousTitle: string }[] };
  comments: {
    nodes: DiscussionComment[];
    pageInfo: { hasPreviousPage: boolean; startCursor: string | null };
  };
  reviews?: { nodes: (DiscussionComment & { submittedAt: string | null })[] };
  closingIssuesReferences?: { nodes: (Discussion["closingIssues"][number] | null)[] } | null;
  commits?: { nodes: { commit: { message: string } }[] };
}

const MAX_PAGE_COUNT = 5;
const COMMENT_FIELDS = `${AUTHORED_TEXT_FIELDS} isMinimized authorAssociation`;
const SHARED_FIELDS = `title viewerDidAuthor ${AUTHORED_TEXT_FIELDS}
  renames: timelineItems(itemTypes: [RENAMED_TITLE_EVENT], since: $since, first: 1) {
    nodes { ... on RenamedTitleEvent { previousTitle } }
  }
  comments(last: 100, before: $before) { pageInfo { hasPreviousPage startCursor } nodes { ${COMMENT_FIELDS} } }`;
// REST has neither the time of a description's last edit, nor whether a comment is hidden.
const DISCUSSION_QUERY = `query($owner: String!, $repo: String!, $number: Int!, $since: DateTime!, $before: String) {
  repository(owner: $owner, name: $repo) { issueOrPullRequest(number: $number) {
    ... on Issue { ${SHARED_FIELDS} }
    ... on PullRequest { ${SHARED_FIELDS}
      reviews(last: 100) { nodes { submittedAt ${COMMENT_FIELDS} } }
      closingIssuesReferences(first: 10) { nodes { number repository { nameWithOwner } } }
      commits(first: 1) { nodes { commit { message } } }
    }
  } }
}`;

/** Reads the issue or pull request `number` with its newest comments, in one request for each 100 comments. */
export async function fetchDiscussion(
  { github, name }: RepositoryClient,
  number: number,
  event: TriggeringEvent,
): Promise<Discussion> {
  const fetchPage = async (before: string | null): Promise<DiscussionPage> =>
    (
      await github.graphql<{ repository: { issueOrPullRequest: DiscussionPage } }>(DISCUSSION_QUERY, {
        ...name,
        number,
        since: event.time,
        before,
      })
    ).repository.issueOrPullRequest;
  const { renames, comments, reviews, closingIssuesReferences, commits, ...fields } = await fetchPage(null);
  let { nodes, pageInfo } = comments;
  for (let pageCount = 1; pageInfo.hasPreviousPage && pageCount < MAX_PAGE_COUNT; pageCount++) {
    const earlier = (await fetchPage(pageInfo.startCursor)).comments;
    nodes = [...earlier.nodes, ...nodes];
    pageInfo = earlier.pageInfo;
  }
  // A review is private until it is submitted.
  const reviewSummaries = (reviews?.nodes ?? []).flatMap(({ submittedAt, ...review }) =>
    submittedAt ? { ...review, createdAt: submittedAt } : [],
  );
  return {
    ...fields,
    title: renames.nodes[0]?.previousTitle ?? fields.title,
    comments: [...nodes, ...reviewSummaries].sort(
      (a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt),
    ),
    closingIssues: (closingIssuesReferences?.nodes ?? []).filter((issue) => issue !== null),
    firstCommitMessage: commits?.nodes[0]?.commit.message ?? "",
  };
}
