import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import { buildStatusSummary } from "../../engine/state/status-summary.ts";
import { buildRunStatusReport, buildJournalTimeline } from "../../report/run-status.ts";
import { renderTerminalText } from "../../report/terminal.ts";
import { openStoredRun, type RunLocation } from "../stored-run.ts";
import type { Terminal } from "../terminal.ts";

export interface StatusCommandOptions extends RunLocation {
  output?: string;
}

/** Executes `status`, or `inspect` if `includesJournal` is true. Both read only the run directory. */
export async function executeStatusCommand(
  options: StatusCommandOptions,
  terminal: Terminal,
  includesJournal: boolean,
): Promise<number> {
  const directory = openStoredRun(options, terminal.vault);
  const { entries, isLocked } = await directory.readJournal();
  const summary = buildStatusSummary(basename(directory.path), entries, isLocked);
  if (options.output !== undefined) copyRunDirectory(directory.path, options.output);
  const blocks = [
    ...buildRunStatusReport(summary),
    ...(includesJournal ? buildJournalTimeline(entries) : []),
  ];
  terminal.printResult(
    includesJournal ? { ...summary, journal: entries } : summary,
    renderTerminalText(blocks),
  );
  return 0;
}

function copyRunDirectory(source: string, destination: string): void {
  try {
    if (existsSync(destination) && readdirSync(destination).length > 0)
      throw new Error("the directory is not empty");
    cpSync(source, destination, { recursive: true });
  } catch (error) {
    throw new DiagnosticError(
      "CLI_USAGE",
      `Cannot copy the run to ${destination}: ${getErrorMessage(error)}. Give --output a new directory.`,
    );
  }
}
