import { createWarningDiagnostic, type Diagnostic } from "../../core/diagnostic.ts";
import type { RunResult } from "../../core/result.ts";
import { formatGitHubError } from "../../github/errors.ts";
import { listPullRequestCommits } from "../../publish/github/pull-request.ts";
import { getTrailer } from "../../publish/github/trailers.ts";
import { type ReportBlock } from "../../report/document.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { truncateMiddle } from "../../util/text.ts";
import type { EventIssue } from "./command-event.ts";
import { OWN_COMMENT_PREFIX } from "./comment-event.ts";
import type { CommandRepository } from "./command-repository.ts";
import {
  findAddressedThreads,
  type AddressedThread,
  type ChangedFile,
  type ReviewThreadReference,
} from "./addressed-threads.ts";

const MAX_NOTE_LENGTH = 2000;

/**
 * Replies to each of `threads` that the run's pushed commit addresses, unless the run has replied there. Resolves no
 * thread. Returns a warning for each failure.
 */
export async function replyToAddressedThreads(
  repository: CommandRepository,
  { number: pullNumber, html_url: pullUrl }: EventIssue,
  threads: ReviewThreadReference[],
  { runId, publication, summaries }: RunResult,
): Promise<Diagnostic[]> {
  if (publication?.state !== "confirmed") return [];
  const { github, api, name, vault } = repository;
  const pull = { ...name, pull_number: pullNumber };
  const marker = `${OWN_COMMENT_PREFIX}:reply-${runId} -->`;
  const warnings: Diagnostic[] = [];
  const addWarning = (error: unknown): void => {
    const message = `The commit was pushed, but a review thread got no reply. ${formatGitHubError(error)} Check that the job has \`pull-requests: write\`, and re-run it.`;
    warnings.push(createWarningDiagnostic("COMMENT_FAILED", message));
  };
  try {
    const [commit, comments] = await Promise.all([
      fetchRunCommit(repository, pullNumber, runId),
      github.paginate(api.pulls.listReviewComments, { ...pull, per_page: 100 }),
    ]);
    if (!commit) return [];
    const answeredIds = new Set(
      comments.filter(({ body }) => body.startsWith(marker)).map(({ in_reply_to_id: id }) => id),
    );
    const summaryText = summaries.map(({ summary }) => summary).join("\n");
    for (const thread of findAddressedThreads(threads, summaryText, commit.files)) {
      if (answeredIds.has(thread.id)) continue;
      const body = `${marker}\n${vault.redactText(renderMarkdown(buildReply(thread, commit.sha, pullUrl)))}`;
      await api.pulls.createReplyForReviewComment({ ...pull, comment_id: thread.id, body }).catch(addWarning);
    }
  } catch (error) {
    addWarning(error);
  }
  return warnings.slice(0, 1);
}

interface RunCommit {
  sha: string;
  files: ChangedFile[];
}

/** Returns null if the pull request has no commit of the run, as after a force push. */
async function fetchRunCommit(
  repository: CommandRepository,
  pullNumber: number,
  runId: string,
): Promise<RunCommit | null> {
  const commits = await listPullRequestCommits(repository, pullNumber);
  const commit = commits.findLast((candidate) => getTrailer(candidate, "Run") === runId);
  if (!commit) return null;
  const { data } = await repository.api.repos.compareCommitsWithBasehead({
    ...repository.name,
    basehead: `${commit.parents[0]?.sha ?? ""}...${commit.sha}`,
  });
  return { sha: commit.sha, files: data.files ?? [] };
}

function buildReply({ note }: AddressedThread, sha: string, pullUrl: string): ReportBlock[] {
  const link = { link: `${pullUrl}/commits/${sha}`, label: sha.slice(0, 7) };
  if (note === null)
    return [
      {
        kind: "paragraph",
        line: ["Commit ", link, " changes the code at this comment. Check whether that settles it."],
      },
    ];
  return [
    { kind: "paragraph", line: ["The agent says that commit ", link, " addresses this:"] },
    { kind: "quote", text: truncateMiddle(note, MAX_NOTE_LENGTH) },
  ];
}
