import { truncateCommandOutput, truncateMiddle, pluralize, truncateEnd } from "../util/text.ts";
import { getCheckLogPath, type CheckResult, type RunResult } from "../core/result.ts";
import type { TestEvidence } from "../core/test-evidence.ts";
import { isTestPath } from "../core/test-paths.ts";
import { parseCodeSpans, type ReportBlock, type ReportLine } from "./document.ts";
import { buildTestDetailBlocks } from "./tests.ts";

// The blocks on checks and changed files that the run report, the pull request body and the review share.

const EVIDENCE_LABELS: Record<CheckResult["evidence"], string> = {
  local_execution: "local execution",
  external_service: "signed verdict",
  model_opinion: "a model's opinion",
  model_claim: "the model's claim",
};

const BASIS_LABELS: Record<TestEvidence["basis"], string> = {
  tests: ", test by test",
  totals: ", test totals",
  exit_code: ", exit code only",
};

const STATUS_ICONS: Record<CheckResult["status"], string> = {
  passed: "✅",
  failed: "❌",
  blocked: "⛔",
  not_run: "➖",
};

const MAX_LISTED_FILES = 50;
/** The limit for the combined output of all checks. */
const MAX_OUTPUT_CHARACTERS = 16_000;

/** Warns of edited or deleted test files, since they weaken the evidence of a passed check. */
export function buildEditedTestsBlocks(result: RunResult): ReportBlock[] {
  const testFiles = result.files.filter(
    ({ path, change }) => change !== "added" && isTestPath(path) && !result.extendedTestPaths.includes(path),
  );
  if (testFiles.length === 0) return [];
  return [
    { kind: "paragraph", line: ["⚠️ ", { strong: "Tests were edited or deleted:" }] },
    buildFileList(testFiles),
  ];
}

export function buildCheckTable(result: RunResult): ReportBlock[] {
  const rows = result.checks.map(({ id, status, required, evidence, testEvidence, summary }) => [
    (status === "passed" ? evidence !== "model_claim" : required) ? STATUS_ICONS[status] : "⚠️",
    { code: id },
    status.replace("_", " ") + (required ? "" : " (advisory)"),
    status === "not_run"
      ? "none"
      : EVIDENCE_LABELS[evidence] + (testEvidence ? BASIS_LABELS[testEvidence.basis] : ""),
    parseCodeSpans(truncateMiddle(summary, 400)),
  ]);
  return [
    { kind: "table", header: ["", "Check", "Result", "Evidence", "Observed"], rows },
    ...buildTestDetailBlocks(result),
  ];
}

export function buildCheckOutputBlocks(result: RunResult, logUrl: string | null): ReportBlock[] {
  const checksWithOutput = result.checks.filter(({ detail }) => detail.trim());
  return checksWithOutput.map(({ id, status, detail }): ReportBlock => {
    const maxLength = Math.min(
      status === "passed" ? 800 : 6000,
      Math.floor(MAX_OUTPUT_CHARACTERS / checksWithOutput.length),
    );
    const blocks: ReportBlock[] = [{ kind: "output", text: truncateCommandOutput(detail, maxLength) }];
    const logLink = logUrl ? [", and in ", { link: logUrl, label: "the job's log" }] : [];
    if (detail.length > maxLength) {
      const file = { code: getCheckLogPath(id, result.candidate?.tree ?? "") };
      blocks.push({
        kind: "paragraph",
        line: ["More output is in ", file, " in the run directory", ...logLink, "."],
      });
    }
    return { kind: "fold", label: `Output of ${id}${status === "failed" ? ", which failed" : ""}`, blocks };
  });
}

export function buildChangedFilesBlocks(result: RunResult): ReportBlock[] {
  if (result.files.length === 0) return [];
  return [
    { kind: "heading", text: `${pluralize(result.files.length, "file")} changed` },
    buildFileList(result.files),
  ];
}

/** With `labelKind: "paragraph"`, the blocks that follow do not appear to belong to the summary. */
export function buildSummaryBlocks(
  { summaries, attempts, diagnostics }: RunResult,
  labelKind: "heading" | "paragraph" = "heading",
): ReportBlock[] {
  const subject = attempts.some(({ kind }) => kind === "implementation") ? "last summary" : "summary";
  const isShownInError = (summary: string): boolean =>
    diagnostics.some(({ code, message }) => code === "AGENT_BLOCKED" && message.endsWith(summary));
  return summaries
    .filter(({ summary }) => summary.trim() && !isShownInError(summary))
    .flatMap(({ stepId, summary }): ReportBlock[] => {
      const text = `The agent's ${subject}${summaries.length > 1 ? ` in step "${stepId}"` : ""} (not verified)`;
      return [
        labelKind === "heading" ? { kind: labelKind, text } : { kind: labelKind, line: `${text}:` },
        { kind: "quote", text: truncateMiddle(summary, 2000) },
      ];
    });
}

/** Shows the agent's title and body while no pull request has them. */
export function buildDescriptionBlocks({ description, publication, files }: RunResult): ReportBlock[] {
  const text = [description.title, description.body].filter(Boolean).join("\n\n");
  if (!text || files.length === 0 || publication?.state === "confirmed") return [];
  const blocks: ReportBlock[] = [{ kind: "output", text: truncateEnd(text, 6000) }];
  return [{ kind: "fold", label: "The agent's title and description (not verified)", blocks }];
}

function buildFileList(files: RunResult["files"]): ReportBlock {
  const items = files
    .slice(0, MAX_LISTED_FILES)
    .map(({ path, change }): ReportLine => [{ code: path }, ` (${change})`]);
  return {
    kind: "list",
    items:
      files.length > MAX_LISTED_FILES ? [...items, `and ${files.length - MAX_LISTED_FILES} more`] : items,
  };
}
