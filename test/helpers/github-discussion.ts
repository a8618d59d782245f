import type { EditHistory, EmulatorState, PullRequest } from "./github-api.ts";
import { getThread, listComments } from "./github-issues.ts";

const PAGE_SIZE = 100;

function toTextNode(text: EditHistory & { author: string | null; body: string; isMinimized?: boolean }) {
  const { author, body, createdAt, lastEditedAt = null, isMinimized = false } = text;
  const __typename = author?.endsWith("[bot]") ? "Bot" : "User";
  return {
    body,
    createdAt,
    lastEditedAt,
    isMinimized,
    authorAssociation: author === "octocat" ? "MEMBER" : "NONE",
    author: author && { __typename, login: author.replace("[bot]", "") },
  };
}

function buildPullRequestFields({ git, owner }: EmulatorState, pull: PullRequest, repo: string) {
  const messages = git.tryRun(
    "log",
    "--reverse",
    "-z",
    "--format=%B",
    `${pull.base}..refs/pull/${pull.number}/head`,
  );
  const closingReferences = pull.body.matchAll(/\b(?:closes|fixes) (\S*)#(\d+)/gi);
  return {
    reviews: {
      nodes: (pull.reviews ?? []).map(({ submittedAt, ...review }) => ({
        ...toTextNode({ ...review, createdAt: pull.createdAt }),
        submittedAt,
      })),
    },
    closingIssuesReferences: {
      nodes: [...closingReferences].map(([, repository, number]) => ({
        number: Number(number),
        repository: { nameWithOwner: repository || `${owner}/${repo}` },
      })),
    },
    commits: { nodes: messages ? [{ commit: { message: messages.split("\0")[0] } }] : [] },
  };
}

/** Answers the GraphQL query `issueOrPullRequest` for the account `viewer`. */
export function queryDiscussion(
  emulator: EmulatorState,
  { variables }: { variables: { repo: string; number: number; since: string; before: string | null } },
  viewer: string,
) {
  const thread = getThread(emulator, variables.number);
  const comments = listComments(emulator, thread.number);
  const end = Number(variables.before ?? comments.length);
  const start = Math.max(0, end - PAGE_SIZE);
  const issueOrPullRequest = {
    ...toTextNode(thread),
    title: thread.title,
    viewerDidAuthor: thread.author === viewer,
    renames: { nodes: (thread.renames ?? []).filter(({ createdAt }) => createdAt >= variables.since) },
    comments: {
      nodes: comments.slice(start, end).map(toTextNode),
      pageInfo: { hasPreviousPage: start > 0, startCursor: String(start) },
    },
    ...("head" in thread && buildPullRequestFields(emulator, thread as PullRequest, variables.repo)),
  };
  return { data: { repository: { issueOrPullRequest } } };
}
