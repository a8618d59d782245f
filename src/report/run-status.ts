import type { RunStatusSummary } from "../core/status-summary.ts";
import { formatLimitChanges } from "../core/plan-fingerprint.ts";
import { truncateMiddle, pluralize } from "../util/text.ts";
import type { JournalEntry } from "../journal/entry.ts";
import type { ReportBlock, ReportLine } from "./document.ts";
import { formatCost } from "./usage.ts";

const NEXT_COMMAND_BY_STATUS: Partial<Record<RunStatusSummary["status"], string>> = {
  interrupted: "resume",
  cancelled: "resume",
  reconcile_required: "reconcile",
};

export function buildRunStatusReport(summary: RunStatusSummary): ReportBlock[] {
  const { runId, task, status, pullRequestUrl, open, candidate, steps, usage, halt } = summary;
  const fields = {
    Task: task,
    "Pull request": pullRequestUrl,
    Change: candidate && `${pluralize(candidate.files, "file")} on ${candidate.baseCommit.slice(0, 12)}`,
    Steps: steps.map(({ id, state }) => `${id} ${state}`).join(", "),
    Spent: `${pluralize(usage.modelCalls, "model call")}, ${pluralize(usage.totalTokens, "token")}, ${formatCost(usage.costUsd)}, ${Math.round(usage.wallTimeMs / 1000)} s`,
    Unanswered: open.map(({ kind }) => `a ${kind} request`).join(", "),
    "Stopped by": halt?.message,
    "Last entry": summary.updatedAt,
    Next: NEXT_COMMAND_BY_STATUS[status] && `loopwright ${NEXT_COMMAND_BY_STATUS[status]}`,
  };
  const items = Object.entries(fields).flatMap(([label, value]): ReportLine[] =>
    value ? [`${label}: ${value}`] : [],
  );
  return [
    { kind: "title", text: `${runId}: ${status.replace("_", " ")}` },
    { kind: "list", items },
  ];
}

/** Returns a table with one row for each journal entry. */
export function buildJournalTimeline(journal: readonly JournalEntry[]): ReportBlock[] {
  const rows = journal.map((entry) => [
    new Date(entry.at).toISOString(),
    entry.type,
    "stepId" in entry ? (entry.stepId ?? "") : "",
    truncateMiddle(summarizeEntry(entry), 120),
  ]);
  return [
    { kind: "heading", text: "Journal" },
    { kind: "table", header: ["Time", "Event", "Step", ""], rows },
  ];
}

function summarizeEntry(entry: JournalEntry): string {
  switch (entry.type) {
    case "history_lost":
    case "model_replaced":
    case "provider_failed":
      return entry.cause;
    case "checked_out":
      return entry.start.baseCommit;
    case "repair_started":
      return entry.repair.kind;
    case "step_started":
    case "work_saved":
      return `tree ${entry.tree.slice(0, 12)}`;
    case "call_admitted":
      return `call ${entry.call}, at most ${pluralize(entry.worstCase.tokens, "token")}`;
    case "call_settled":
      return `call ${entry.call}, ${pluralize(entry.charge.tokens, "token")}`;
    case "agent_finished":
      return entry.outcome.status;
    case "gate_requested":
    case "publication_requested":
      return `dispatch ${entry.request.dispatchGeneration}`;
    case "check_finished":
      return `${entry.verdict.status}: ${entry.verdict.summary}`;
    case "command_finished":
      return `${entry.outcome.status}: ${entry.outcome.summary}`;
    case "instructions_used":
      return entry.paths.join(", ");
    case "held":
      return entry.hold.items.join(" ");
    case "approved":
      return `${entry.digest} by ${entry.by}`;
    case "publication_settled":
      return entry.publication.state;
    case "halted":
      return entry.diagnostic.code;
    case "limits_raised":
      return formatLimitChanges(entry.raised);
    case "run_finished":
      return entry.status;
    case "run_started":
    case "resumed":
      return "";
  }
}
