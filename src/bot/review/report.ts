import { isError } from "../../core/diagnostic.ts";
import { pluralize, findWordBoundary } from "../../util/text.ts";
import { buildCheckOutputBlocks, buildCheckTable, buildEditedTestsBlocks } from "../../report/evidence.ts";
import { buildDiagnosticBlocks, buildDiagnosticTable } from "../../report/diagnostics.ts";
import {
  parseCodeSpans,
  type ReportBlock,
  type ReportInline,
  type ReportLine,
} from "../../report/document.ts";
import { buildRemovedTestsBlocks, buildTestHeadlineBlocks } from "../../report/tests.ts";
import type { PermissionChange } from "../permission-diff/compare.ts";
import type { ConfigReview } from "./configs.ts";
import { collectReviewDiagnostics, isReviewEmpty, type ChangeReview } from "./review.ts";

export const FAILURE_MARK = "❌";
const MAX_GRAPH_STEPS = 40;
const MAX_LISTED_VALUES = 20;
const MAX_VALUE_CHARACTERS = 100;

export interface ReviewReportOptions {
  logUrl: string | null;
  /** True if the report that this one replaces had errors. */
  hadErrors: boolean;
}

export function buildReviewReport(
  review: ChangeReview,
  { logUrl, hadErrors }: ReviewReportOptions,
): ReportBlock[] {
  const isFixed = hadErrors && !collectReviewDiagnostics(review).some(isError);
  const logLink: ReportInline[] =
    logUrl === null ? [] : [" ", { link: logUrl, label: "The job's log" }, " has the details."];
  return [
    { kind: "title", text: formatHeadline(review) },
    ...(review.verification ? buildTestHeadlineBlocks(review.verification.result) : []),
    {
      kind: "paragraph",
      line: [
        "Loopwright reviewed commit ",
        { code: review.head.slice(0, 7) },
        ".",
        isFixed ? " The problems that it reported earlier are fixed." : "",
        ...(isReviewEmpty(review) ? [" It changes no task."] : logLink),
      ],
    },
    ...buildDiagnosticBlocks(review.diagnostics),
    ...buildVerificationBlocks(review, logUrl),
    ...review.configs.flatMap(buildConfigBlocks),
  ];
}

function formatHeadline(review: ChangeReview): string {
  const { configs, verification, diagnostics } = review;
  const errorCount = configs.flatMap((config) => config.diagnostics).filter(isError).length;
  const changes = configs.flatMap(({ permissionDiff }) => permissionDiff?.changes ?? []);
  const widens = changes.some(({ effect }) => effect === "widens");
  const status = verification?.result.status;
  const hasPassed = status === "completed" || status === "no_change";
  const hasFailed = verification?.result.checks.some((check) => check.required && check.status === "failed");
  const isUnverified = diagnostics.length > 0 || (verification !== null && !hasPassed && !hasFailed);
  const isUncompared = configs.some(({ permissionDiff }) => permissionDiff === null) && errorCount === 0;
  const findings = [
    errorCount > 0 && pluralize(errorCount, "config error"),
    hasFailed && "a required check failed",
    isUnverified && "not verified",
    hasPassed && "scope and checks passed",
    widens && "the agent has more permissions",
    isUncompared && "permissions not compared",
  ].filter((finding) => typeof finding === "string");
  if (configs.length > 0 && errorCount === 0 && !widens && !isUncompared) {
    const isDocumentOnly = configs.some(({ permissionDiff }) => permissionDiff?.against === "document");
    findings.push(
      `${isDocumentOnly ? "no errors in a partial validation" : "valid config"}, and the agent has no new permissions`,
    );
  }
  const mark = collectReviewDiagnostics(review).some(isError)
    ? FAILURE_MARK
    : widens || isUnverified || isUncompared
      ? "⚠️"
      : "✅";
  return `${mark} ${(findings.join("; ") || "nothing to report").replace(/^./, (letter) => letter.toUpperCase())}`;
}

function buildVerificationBlocks({ verification }: ChangeReview, logUrl: string | null): ReportBlock[] {
  if (!verification) return [];
  const { path, isOwn, result } = verification;
  const prefix = isOwn ? "Verified against the task that opened it, " : "Verified against the task ";
  return [
    {
      kind: "paragraph",
      line: [prefix, { code: result.task }, ", as defined on the target branch in ", { code: path }, "."],
    },
    ...buildRemovedTestsBlocks(result),
    ...buildEditedTestsBlocks(result),
    // The check table already shows which check failed.
    ...buildDiagnosticBlocks(result.diagnostics.filter(({ code }) => code !== "VERIFICATION_FAILED")),
    ...buildCheckTable(result),
    ...buildCheckOutputBlocks(result, logUrl),
  ];
}

const CONFIG_STATE_LABELS: Record<ConfigReview["state"], string> = {
  added: "is new",
  changed: "is changed",
  moved: "has moved here",
  deleted: "is deleted",
  affected: "uses a file that is changed",
};

function buildConfigBlocks(config: ConfigReview): ReportBlock[] {
  const { path, state, diagnostics, permissionDiff, steps } = config;
  const filterByEffect = (effect: PermissionChange["effect"]): PermissionChange[] =>
    permissionDiff?.changes.filter((change) => change.effect === effect) ?? [];
  const narrowings = filterByEffect("narrows");
  const graph: ReportBlock[] =
    steps.length > 0 && steps.length <= MAX_GRAPH_STEPS ? [{ kind: "graph", nodes: steps }] : [];
  const isGraphChanged = state === "added" || steps.some(({ isMarked }) => isMarked);
  const buildFold = (label: string, blocks: ReportBlock[]): ReportBlock[] =>
    blocks.length > 0 ? [{ kind: "fold", label, blocks }] : [];
  const note = getConfigNote(config);
  return [
    { kind: "heading", text: `${path} ${CONFIG_STATE_LABELS[state]}` },
    ...buildDiagnosticTable(diagnostics, path),
    ...(note ? [{ kind: "paragraph" as const, line: note }] : []),
    ...buildChangeTable("⚠️ More permissions", filterByEffect("widens")),
    ...buildChangeTable("Same permissions", filterByEffect("steers")),
    ...buildFold(
      state === "added" ? "Restrictions" : `Fewer permissions: ${pluralize(narrowings.length, "change")}`,
      buildChangeTable("Change", narrowings),
    ),
    ...(isGraphChanged ? graph : buildFold("Steps", graph)),
  ];
}

function getConfigNote({ state, permissionDiff, diagnostics }: ConfigReview): string | null {
  if (state === "deleted")
    return "The deleted config's task can no longer run, and no pull request is verified against the task's checks.";
  if (!permissionDiff) {
    return diagnostics.some(isError)
      ? "The agent's permissions are shown once the config is valid."
      : "The config produces no plan, so the agent's permissions were not compared. Read the diff.";
  }
  if (permissionDiff.against === "document")
    return "Only the file itself was compared, and not what it names in the registry.";
  if (permissionDiff.against === "nothing" && state !== "added")
    return "The earlier version produces no plan, so all of this counts as new.";
  return permissionDiff.changes.length === 0 ? "The agent's permissions are unchanged." : null;
}

function buildChangeTable(title: string, changes: PermissionChange[]): ReportBlock[] {
  if (changes.length === 0) return [];
  const hasBefore = changes.some(({ before }) => before.length > 0);
  const rows = changes.map(({ description, before, after }) => {
    const differenceIndex =
      before.length === 1 && after.length === 1 ? findFirstDifferenceIndex(before.join(), after.join()) : 0;
    return [
      parseCodeSpans(description),
      ...(hasBefore ? [formatValueList(before, differenceIndex)] : []),
      formatValueList(after, differenceIndex),
    ];
  });
  return [{ kind: "table", header: [title, ...(hasBefore ? ["Before"] : []), "After"], rows }];
}

function findFirstDifferenceIndex(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}

/** A long value is shown as an excerpt that starts shortly before `differenceIndex`. */
function formatValueList(values: string[], differenceIndex: number): ReportLine {
  const inlines = values.slice(0, MAX_LISTED_VALUES).flatMap((text, index): ReportInline[] => {
    const start =
      text.length > MAX_VALUE_CHARACTERS
        ? findWordBoundary(text, Math.max(0, differenceIndex - MAX_VALUE_CHARACTERS / 4), -1)
        : 0;
    const end = findWordBoundary(text, start + MAX_VALUE_CHARACTERS, 1);
    const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
    return [index > 0 ? ", " : "", { code: excerpt }];
  });
  return values.length > MAX_LISTED_VALUES
    ? [...inlines, ` and ${values.length - MAX_LISTED_VALUES} more`]
    : inlines;
}
