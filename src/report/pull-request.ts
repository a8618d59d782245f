import type { RunDescription } from "../core/outcome.ts";
import type { RunInput } from "../core/run-input.ts";
import type { RunResult } from "../core/result.ts";
import { formatSection } from "../publish/github/description.ts";
import { truncateEnd } from "../util/text.ts";
import { renderAgentMarkdown } from "./agent-markdown.ts";
import { buildCommandBlocks } from "./commands.ts";
import { parseCodeSpans, type ReportBlock } from "./document.ts";
import { buildCheckTable, buildEditedTestsBlocks } from "./evidence.ts";
import { renderMarkdown } from "./markdown.ts";
import { buildRemovedTestsBlocks, buildTestHeadlineBlocks } from "./tests.ts";

const MAX_SUMMARY_LENGTH = 2000;
const MAX_GOAL_LENGTH = 2000;
/** The part of GitHub's limit that a list of tests leaves to the other sections. */
const TEST_LIST_RESERVED_LENGTH = 57_000;

export interface PullRequestBodyOptions {
  description: RunDescription;
  issue: RunInput["issue"];
  closesIssue: boolean;
  isRevision: boolean;
  /** The pull request's repository, as `owner/name`. */
  repository: string;
}

/** Includes the evidence that a reviewer needs, in case the report cannot be posted as a comment. */
export function renderPullRequestBody(result: RunResult, options: PullRequestBodyOptions): string {
  const { body, firstSummaries } = options.description;
  const agentText = renderAgentMarkdown(
    body ?? firstSummaries.map((summary) => truncateEnd(summary, MAX_SUMMARY_LENGTH)).join("\n\n"),
  );
  const goalBlocks: ReportBlock[] = [
    {
      kind: "paragraph",
      line: [{ strong: "Goal:" }, " ", ...parseCodeSpans(truncateEnd(result.goal, MAX_GOAL_LENGTH))],
    },
  ];
  const head = [
    ...renderTestList("removed-tests", buildRemovedTestsBlocks(result)),
    // The agent's body or the issue says more than the goal, which is the same for every run of the task.
    options.issue ? renderIssueLine(options.issue, options) : !body && renderMarkdown(goalBlocks).trim(),
    agentText && "_The agent's description, which no check has verified:_",
    agentText && formatSection("change", agentText),
  ].filter(Boolean);
  const tail = renderTestList("edited-tests", buildEditedTestsBlocks(result));
  const evidence = renderMarkdown(
    buildEvidenceBlocks(result, options),
    [...head, ...tail].join("\n\n").length,
  );
  return `${[...head, formatSection("evidence", evidence), ...tail].join("\n\n")}\n`;
}

function renderTestList(name: "removed-tests" | "edited-tests", blocks: ReportBlock[]): string[] {
  return blocks.length > 0 ? [formatSection(name, renderMarkdown(blocks, TEST_LIST_RESERVED_LENGTH))] : [];
}

/** Only the config can make the line a closing one, because a model must not decide that an issue is resolved. */
function renderIssueLine(
  { number, url }: NonNullable<RunInput["issue"]>,
  { closesIssue, repository }: PullRequestBodyOptions,
): string {
  if (!closesIssue) {
    const line = ["Requested in ", { link: url, label: `issue ${number}` }, "."];
    return renderMarkdown([{ kind: "paragraph", line }]).trim();
  }
  // A managed task may publish to another repository than the issue's.
  const [, issueRepository = repository] = /\/([\w.-]+\/[\w.-]+)\/issues\/\d+$/.exec(url) ?? [];
  return `Closes ${issueRepository.toLowerCase() === repository.toLowerCase() ? "" : issueRepository}#${number}`;
}

/** A revision replaces exactly these blocks, so they hold everything that is true of one tree only. */
function buildEvidenceBlocks(result: RunResult, { isRevision }: PullRequestBodyOptions): ReportBlock[] {
  const { tree = "", baseCommit = "" } = result.candidate ?? {};
  return [
    { kind: "title", text: "Checked by Loopwright" },
    ...(isRevision ? [buildRevisionNote(baseCommit)] : []),
    ...buildTestHeadlineBlocks(result),
    ...buildCheckTable(result),
    ...buildCommandBlocks(result),
    { kind: "paragraph", line: ["Run ", { code: result.runId }, " checked tree ", { code: tree }, "."] },
  ];
}

/** Without this, the counts of a revision would read as those of the whole pull request. */
function buildRevisionNote(baseCommit: string): ReportBlock {
  return {
    kind: "paragraph",
    line: [
      "The checks ran on the whole tree after a revision of commit ",
      { code: baseCommit.slice(0, 12) },
      ". The base below is that commit, so the counts of files and tests cover only the revision.",
    ],
  };
}
