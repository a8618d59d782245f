import { getCommandLogPath, type CommandResult, type RunResult } from "../core/result.ts";
import { formatList, pluralize, truncateCommandOutput, truncateMiddle, truncateEnd } from "../util/text.ts";
import { parseCodeSpans, type ReportBlock, type ReportInline } from "./document.ts";

// The blocks on command steps that the run report and the pull request body share.

const STATUS_LABELS: Record<CommandResult["status"], [icon: string, label: string]> = {
  passed: ["✅", "passed"],
  failed: ["❌", "failed"],
  blocked: ["❌", "failed"],
  failed_on_base: ["⚠️", "failed, as on the base commit"],
  not_run: ["➖", "not run"],
};

const MAX_LINE_LENGTH = 120;
const MAX_OUTPUT_LENGTHS = { passed: 800, failed: 6000 };

/** Says which commands ran, what they changed, and whether they needed a model. Empty if the task has no commands. */
export function buildCommandBlocks({ commands = [], usage, isHistoryLost }: RunResult): ReportBlock[] {
  if (commands.length === 0) return [];
  const rows = commands.map((command) => {
    const [icon, label] = STATUS_LABELS[command.status];
    const lines = command.lines.flatMap((line, index) => [
      ...(index > 0 ? [", "] : []),
      { code: formatLine(line) },
    ]);
    return [
      command.outOfScopePaths.length > 0 ? "⚠️" : icon,
      { code: command.id },
      lines,
      label,
      describeResult(command),
    ];
  });
  const modelNote: ReportBlock[] =
    usage.modelCalls === 0 && !isHistoryLost ? [{ kind: "paragraph", line: "No model was called." }] : [];
  return [
    { kind: "heading", text: "Commands" },
    { kind: "table", header: ["", "Step", "Commands", "Result", "Observed"], rows },
    ...modelNote,
  ];
}

export function buildCommandOutputBlocks({ commands = [] }: RunResult): ReportBlock[] {
  return commands
    .filter(({ detail }) => detail.trim())
    .map(({ id, status, detail }): ReportBlock => {
      const maxLength = MAX_OUTPUT_LENGTHS[status === "passed" ? "passed" : "failed"];
      const blocks: ReportBlock[] = [{ kind: "output", text: truncateCommandOutput(detail, maxLength) }];
      if (detail.length > maxLength)
        blocks.push({
          kind: "paragraph",
          line: ["More output is in ", { code: getCommandLogPath(id) }, " in the run directory."],
        });
      return { kind: "fold", label: `Output of ${id}${status === "passed" ? "" : ", which failed"}`, blocks };
    });
}

function describeResult({ status, summary, changedPaths, outOfScopePaths }: CommandResult): ReportInline[] {
  const edits =
    changedPaths.length > 0
      ? `Changed ${pluralize(changedPaths.length, "file")}: ${formatList(changedPaths)}.`
      : "Changed no file.";
  const outOfScope = `Edits to ${formatList(outOfScopePaths)} were discarded, since they are out of scope. If they belong to the change, widen the task's scope.`;
  return [
    ...parseCodeSpans(truncateMiddle(summary, 600)),
    status === "passed" ? ` ${edits}` : "",
    outOfScopePaths.length > 0 ? ` ${outOfScope}` : "",
  ];
}

function formatLine(line: string): string {
  const [firstLine = "", ...otherLines] = line.trim().split("\n");
  return truncateEnd(otherLines.length > 0 ? `${firstLine} …` : firstLine, MAX_LINE_LENGTH);
}
