import type { Diagnostic } from "../../core/diagnostic.ts";
import { KIB } from "../../core/limits.ts";
import type { RunInput } from "../../core/run-input.ts";
import { sanitizeForTerminal } from "../../report/sanitize.ts";
import { createOmissionHandler, type CollectedContext } from "../context/collected-context.ts";
import { confineToSection } from "../context/quote.ts";
import {
  AUTHORED_TEXT_FIELDS,
  filterWriters,
  getPersonLogin,
  isUnchangedSince,
  type AuthoredText,
  type TriggeringEvent,
} from "../context/trust.ts";
import type { ReviewThreadReference } from "./addressed-threads.ts";
import type { CommandRepository } from "./command-repository.ts";
import { extractVisibleMarkdown } from "./visible-markdown.ts";

type PromptSections = RunInput["material"];

const FEEDBACK_LIMITS = { jobs: 5, logCharacters: 8000, logBufferBytes: 1024 * KIB, threadPages: 10 };

/** A failed command is no feedback on the code. */
const COMMAND_EVENTS = new Set(["issue_comment", "pull_request_review", "pull_request_review_comment"]);

const REVIEW_THREADS_QUERY = `query($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { isResolved isOutdated path line startLine diffSide comments(first: 100) { nodes { fullDatabaseId isMinimized ${AUTHORED_TEXT_FIELDS} } } }
  } } }
}`;

interface ReviewThreadsPage {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: {
    isResolved: boolean;
    isOutdated: boolean;
    path: string;
    line: number | null;
    startLine: number | null;
    diffSide: "LEFT" | "RIGHT";
    comments: { nodes: (AuthoredText & { fullDatabaseId: string; isMinimized: boolean })[] };
  }[];
}

/**
 * Returns prompt sections for the failed jobs of `head` and the unresolved review comments that
 * precede `event`. An unreadable source is omitted with a warning.
 */
export async function collectPullRequestFeedback(
  repository: CommandRepository,
  pullNumber: number,
  head: string,
  event: TriggeringEvent,
): Promise<CollectedContext & { threads: ReviewThreadReference[] }> {
  const warnings: Diagnostic[] = [];
  let threads: ReviewThreadReference[] = [];
  const sectionGroups = await Promise.all([
    readReviewComments(repository, pullNumber, event)
      .then((result) => {
        threads = result.threads;
        return result.sections;
      })
      .catch(createOmissionHandler(warnings, "the review comments", "pull-requests: read")),
    listFailedJobs(repository, head)
      .then((jobs) =>
        Promise.all(
          jobs.map(({ id, name }) =>
            readJobLogTail(repository, id, name).catch(
              createOmissionHandler(warnings, `the log of ${name}`, "actions: read"),
            ),
          ),
        ),
      )
      .catch(createOmissionHandler(warnings, "the logs of failed jobs", "actions: read")),
  ]);
  return { promptSections: sectionGroups.flat(2), threads, warnings };
}

async function readReviewComments(
  repository: CommandRepository,
  pullNumber: number,
  event: TriggeringEvent,
): Promise<{ sections: PromptSections; threads: ReviewThreadReference[] }> {
  const sections: PromptSections = [];
  const threads: ReviewThreadReference[] = [];
  let after: string | null = null;
  for (let page = 1; page <= FEEDBACK_LIMITS.threadPages; page++) {
    const response: { repository: { pullRequest: { reviewThreads: ReviewThreadsPage } } } =
      await repository.github.graphql(REVIEW_THREADS_QUERY, {
        ...repository.name,
        number: pullNumber,
        after,
      });
    const { nodes, pageInfo } = response.repository.pullRequest.reviewThreads;
    for (const { path, line, startLine, diffSide, isOutdated, comments } of nodes.filter(
      ({ isResolved }) => !isResolved,
    )) {
      const commentTexts: string[] = [];
      for (const comment of comments.nodes) {
        const login = getPersonLogin(comment);
        if (login === null || comment.isMinimized || !isUnchangedSince(comment, event)) continue;
        if ((await filterWriters(repository, [login])).has(login))
          commentTexts.push(`${login}: ${extractVisibleMarkdown(comment.body, { keepsBareTags: true })}`);
      }
      const location = `${JSON.stringify(path)}${line ? `, line ${line}` : ""}${isOutdated ? " (since changed)" : ""}`;
      if (commentTexts.length === 0) continue;
      const id = Number(comments.nodes[0]?.fullDatabaseId);
      sections.push({
        title: `Unresolved review comment on ${location} (thread ${id})`,
        text: commentTexts.join("\n\n"),
      });
      // A line on the left side of the diff is not in the head.
      const isInHead = line !== null && !isOutdated && diffSide !== "LEFT";
      threads.push({ id, path, lines: isInHead ? [startLine ?? line, line] : null });
    }
    if (!pageInfo.hasNextPage) break;
    after = pageInfo.endCursor;
  }
  return { sections, threads };
}

async function listFailedJobs(
  { github, api, name }: CommandRepository,
  head_sha: string,
): Promise<{ id: number; name: string }[]> {
  const runs = await github.paginate(api.actions.listWorkflowRunsForRepo, {
    ...name,
    head_sha,
    per_page: 100,
  });
  const jobs = [];
  // Runs are listed newest first, and only the newest of each workflow is relevant. A run in progress can
  // have failed jobs.
  for (const [run] of Map.groupBy(runs, ({ workflow_id, event }) => `${workflow_id} ${event}`).values()) {
    if (
      !run ||
      run.conclusion === "success" ||
      COMMAND_EVENTS.has(run.event) ||
      jobs.length >= FEEDBACK_LIMITS.jobs
    )
      continue;
    const runJobs = await github.paginate(api.actions.listJobsForWorkflowRun, {
      ...name,
      run_id: run.id,
      per_page: 100,
    });
    jobs.push(...runJobs.filter(({ conclusion }) => conclusion === "failure" || conclusion === "timed_out"));
  }
  return jobs.slice(0, FEEDBACK_LIMITS.jobs);
}

/** Returns the log's lines up to the last error. Only the runner's cleanup output follows that. */
async function readJobLogTail(
  { api, name, vault }: CommandRepository,
  job_id: number,
  jobName: string,
): Promise<PromptSections> {
  const { data } = await api.actions.downloadJobLogsForWorkflowRun({
    ...name,
    job_id,
    request: { parseSuccessResponseBody: false },
  });
  let tail = Buffer.alloc(0);
  for await (const chunk of data as AsyncIterable<Uint8Array>)
    tail = Buffer.concat([tail, chunk]).subarray(-FEEDBACK_LIMITS.logBufferBytes);
  const log = sanitizeForTerminal(vault.redactText(tail.toString()).replace(/^\uFEFF?\d{4}-\S+Z /gm, ""));
  const end = log.indexOf("\n", log.lastIndexOf("##[error]"));
  const text = (log.includes("##[error]") && end > 0 ? log.slice(0, end) : log)
    .slice(-FEEDBACK_LIMITS.logCharacters)
    .toWellFormed();
  return [
    { title: `End of the log of the failed job ${JSON.stringify(jobName)}`, text: confineToSection(text) },
  ];
}
