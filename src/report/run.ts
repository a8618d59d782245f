import type { RunResult } from "../core/result.ts";
import { formatLimitChanges } from "../core/plan-fingerprint.ts";
import { parseIssueTaskName } from "../core/run-input.ts";
import type { RunStatus } from "../core/status.ts";
import { truncateMiddle, pluralize } from "../util/text.ts";
import { buildCommandBlocks, buildCommandOutputBlocks } from "./commands.ts";
import { buildDiagnosticBlocks } from "./diagnostics.ts";
import { parseCodeSpans, type ReportBlock, type ReportInline, type ReportLine } from "./document.ts";
import {
  buildChangedFilesBlocks,
  buildCheckOutputBlocks,
  buildCheckTable,
  buildDescriptionBlocks,
  buildEditedTestsBlocks,
  buildSummaryBlocks,
} from "./evidence.ts";
import { buildNextStepBlocks, type ReportAudience } from "./next-step.ts";
import { buildRemovedTestsBlocks, buildTestHeadlineBlocks } from "./tests.ts";
import { buildUsageBlocks } from "./usage.ts";

const HEADLINES: Record<RunStatus, string> = {
  completed: "✅ Verified",
  no_change: "✅ Checks passed with no change",
  blocked: "⛔ Blocked",
  failed: "❌ Failed",
  exhausted: "❌ Stopped at a limit",
  expired: "❌ Timed out",
  cancelled: "⛔ Cancelled",
  reconcile_required: "❓ Outcome unknown",
};

const LAST_ATTEMPT_LABELS: Record<RunStatus, string> = {
  completed: "passed",
  no_change: "passed",
  blocked: "blocked",
  failed: "failed",
  exhausted: "stopped at a limit",
  expired: "timed out",
  cancelled: "cancelled",
  reconcile_required: "outcome unknown",
};

/**
 * Returns the report of a run. `logUrl` links to the job's log, and is null if the output is only in the run
 * directory.
 */
export function buildRunReport(
  result: RunResult,
  logUrl: string | null,
  audience: ReportAudience = logUrl === null ? "cli" : "workflow",
): ReportBlock[] {
  if (result.isHistoryLost && !result.candidate) return buildHistoryLostReport(result, audience);
  const approvalHeadline =
    result.hold &&
    (result.hold.subject === "publication" && !hasModelClaim(result)
      ? "⏸️ Verified, and waiting for approval"
      : "⏸️ Waiting for approval");
  // If the agent changed nothing, its explanation is the run's result.
  const isSummaryFirst = result.status === "no_change" && result.files.length === 0;
  const wasSkipped = result.publication?.state === "needless" && !hasCheckRun(result);
  return [
    {
      kind: "title",
      text: `${approvalHeadline ?? getHeadline(result)}: ${formatTaskName(result.task)}`,
    },
    ...buildTestHeadlineBlocks(result),
    buildOutcomeParagraph(result, logUrl),
    ...buildRemovedTestsBlocks(result),
    ...buildEditedTestsBlocks(result),
    ...buildRaisedLimitsNote(result),
    ...buildDiagnosticBlocks(result.diagnostics.filter(({ code }) => code !== "APPROVAL_REQUIRED")),
    ...buildCheckpointBlocks(result),
    ...buildNextStepBlocks(result, audience),
    ...buildGoalBlocks(result),
    ...(isSummaryFirst ? buildSummaryBlocks(result, "paragraph") : []),
    ...(wasSkipped ? [] : buildCheckTable(result)),
    ...buildCheckOutputBlocks(result, logUrl),
    ...buildAttemptTable(result),
    ...buildCommandBlocks(result),
    ...buildCommandOutputBlocks(result),
    ...buildChangedFilesBlocks(result),
    ...(isSummaryFirst ? [] : buildSummaryBlocks(result)),
    ...buildDescriptionBlocks(result),
    ...(result.isHistoryLost || result.isVerifyOnly ? [] : buildUsageBlocks(result)),
    buildProvenanceBlock(result),
  ];
}

function formatTaskName(task: string): string {
  const { name, issueNumber } = parseIssueTaskName(task);
  return issueNumber === null ? name : `${name}, for issue ${issueNumber}`;
}

function getHeadline(result: RunResult): string {
  if (result.isVerifyOnly && result.status === "no_change") return HEADLINES.completed;
  if (result.status === "no_change" && result.publication?.state === "needless")
    return "➖ Nothing to publish";
  const isClaimed = result.status === "completed" && hasModelClaim(result);
  return isClaimed ? "⚠️ Completed on the model's claim" : HEADLINES[result.status];
}

function hasCheckRun({ checks }: Pick<RunResult, "checks">): boolean {
  return checks.some(({ status }) => status !== "not_run");
}

function hasModelClaim({ checks }: RunResult): boolean {
  return checks.some(
    ({ required, status, evidence }) => required && status === "passed" && evidence === "model_claim",
  );
}

/** Without a journal, the report can show only the state found on GitHub. */
function buildHistoryLostReport(result: RunResult, audience: ReportAudience): ReportBlock[] {
  const { status, task, publication, diagnostics } = result;
  const headline = status === "completed" ? "✅ Already published" : HEADLINES[status];
  const outcomeLine = publication?.state === "confirmed" ? describePublishOutcome(publication, []) : [];
  return [
    { kind: "title", text: `${headline}: ${formatTaskName(task)}` },
    {
      kind: "paragraph",
      line: ["The journal of the earlier attempt is unavailable, so no model was called. ", ...outcomeLine],
    },
    ...buildDiagnosticBlocks(diagnostics),
    ...buildNextStepBlocks(result, audience),
    buildProvenanceBlock(result),
  ];
}

function buildRaisedLimitsNote({ raisedLimits }: RunResult): ReportBlock[] {
  if (raisedLimits.length === 0) return [];
  return [
    {
      kind: "paragraph",
      line: `The run was resumed with raised limits: ${formatLimitChanges(raisedLimits)}.`,
    },
  ];
}

function buildCheckpointBlocks({ hold }: RunResult): ReportBlock[] {
  if (!hold?.items.length) return [];
  const introduction = {
    start: "Before any step starts, you are asked to approve:",
    command: "You are asked to approve:",
    publication: "No check can decide the following, so you are asked to approve the change with it in mind:",
  }[hold.subject];
  // Shows a command verbatim, with its line breaks.
  const [checkpoint = "", ...commandLines] = hold.items;
  return hold.subject === "command"
    ? [
        { kind: "paragraph", line: [introduction, " ", ...parseCodeSpans(checkpoint)] },
        { kind: "output", text: commandLines.join("\n") },
      ]
    : [
        { kind: "paragraph", line: introduction },
        { kind: "list", items: hold.items.map(parseCodeSpans) },
      ];
}

function buildGoalBlocks(result: RunResult): ReportBlock[] {
  const line = result.goals.flatMap(({ id, holds }) => [` ${holds ? "✅" : "❌"} `, { code: id }]);
  return line.length > 0 && result.attempts.length > 0
    ? [{ kind: "paragraph", line: ["Goals:", ...line] }]
    : [];
}

function buildOutcomeParagraph(
  { checks, patch, publication, isToPublish, isVerifyOnly }: RunResult,
  logUrl: string | null,
): ReportBlock {
  const requiredChecks = checks.filter((check) => check.required && check.evidence !== "model_opinion");
  const passedChecks = requiredChecks.filter(
    (check) => check.status === "passed" && check.evidence !== "model_claim",
  );
  const passCount = `${passedChecks.length} of ${pluralize(requiredChecks.length, "required check")} passed on exactly this tree. `;
  const checkSentence = hasCheckRun({ checks }) ? passCount : "No check ran. ";
  if (isVerifyOnly) return { kind: "paragraph", line: checkSentence.trim() };
  const patchLocation =
    logUrl === null
      ? ["as ", { code: "candidate.patch" }]
      : ["in ", { link: logUrl, label: "the job's log" }];
  const patchNote = patch === null ? [] : [" The change is kept ", ...patchLocation, "."];
  const outcomeLine = isToPublish
    ? describePublishOutcome(publication, patchNote)
    : ["Nothing was published, since publishing is off.", ...patchNote];
  return { kind: "paragraph", line: [checkSentence, ...outcomeLine] };
}

/** Appends `patchNote` unless the change is in a pull request. */
function describePublishOutcome(
  publication: RunResult["publication"],
  patchNote: ReportInline[],
): ReportInline[] {
  switch (publication?.state) {
    case "confirmed": {
      const [verb, label] = publication.isUpdate
        ? ["Updated ", "the pull request"]
        : [publication.isUpdate === null ? "The change is in " : "Opened ", "a pull request"];
      return [verb, publication.url === null ? label : { link: publication.url, label }, "."];
    }
    case "needless":
      return [
        "Nothing was published, because ",
        { link: publication.url, label: "an earlier pull request" },
        ` ${publication.reason}`,
        ...patchNote,
      ];
    case "unknown":
      return patchNote;
    default:
      return ["Nothing was published.", ...patchNote];
  }
}

function buildAttemptTable(result: RunResult): ReportBlock[] {
  if (result.attempts.length < 2) return [];
  const rows = result.attempts.map(({ kind, faults }, index) => [
    String(index + 1),
    kind === "first" ? "first pass" : `${kind} repair`,
    faults.length === 0
      ? result.hold
        ? "waiting for approval"
        : LAST_ATTEMPT_LABELS[result.status]
      : faults.flatMap(({ source, summary }) => [
          { code: source },
          ": ",
          ...parseCodeSpans(truncateMiddle(summary, 200)),
          " ",
        ]),
  ]);
  return [{ kind: "table", header: ["Attempt", "Kind", "Outcome"], rows }];
}

function buildProvenanceBlock({ runId, candidate, provenance }: RunResult): ReportBlock {
  const identity = {
    Run: runId,
    "Base commit": candidate?.baseCommit,
    Tree: candidate?.tree,
    "Candidate digest": candidate?.digest,
  };
  const items = [
    ...Object.entries(identity),
    ...provenance.map(({ label, value }) => [label, value] as const),
  ].flatMap(([label, value]): ReportLine[] => (value ? [[`${label}: `, { code: value }]] : []));
  return { kind: "fold", label: "Provenance", blocks: [{ kind: "list", items }] };
}
