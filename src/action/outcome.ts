import { setOutput } from "@actions/core";
import { isError, type Diagnostic } from "../core/diagnostic.ts";
import { getExitCode, getStatusForCode, type RunStatus } from "../core/status.ts";
import { buildDiagnosticBlocks } from "../report/diagnostics.ts";
import type { ReportBlock } from "../report/document.ts";
import type { ActionLogger } from "./logger.ts";

/** The report of a step that started no run. */
export interface ActionOutcome {
  blocks: ReportBlock[];
  diagnostics: Diagnostic[];
  status?: RunStatus;
}

export function createOutcome(title: string, diagnostics: Diagnostic[]): ActionOutcome {
  return { blocks: [{ kind: "title", text: title }], diagnostics };
}

/**
 * Creates the outcome for a config that produced no Plan. A missing API key or grant does not make the config
 * invalid.
 */
export function createConfigErrorOutcome(subject: string, diagnostics: Diagnostic[]): ActionOutcome {
  const code = diagnostics.find(isError)?.code;
  const isConfigValid = code === "CAPABILITY_UNSUPPORTED" || code === "CONFIG_ENV_MISSING";
  return createOutcome(`❌ ${subject} ${isConfigValid ? "cannot be run" : "is not valid"}`, diagnostics);
}

export function buildOutcomeBlocks({ blocks, diagnostics }: ActionOutcome): ReportBlock[] {
  return [...blocks, ...buildDiagnosticBlocks(diagnostics)];
}

/** Writes the output `status`, the annotations and the job summary. Returns the step's exit code. */
export async function reportOutcome(log: ActionLogger, outcome: ActionOutcome): Promise<number> {
  const { diagnostics, status = "completed" } = outcome;
  const firstError = diagnostics.find(isError);
  setOutput("status", firstError ? getStatusForCode(firstError.code) : status);
  log.writeAnnotations(diagnostics);
  await log.writeReport(buildOutcomeBlocks(outcome));
  return getExitCode(diagnostics);
}

/** Logs `reason` for a step that has nothing to do, and returns exit code 0. */
export function skipEvent(log: ActionLogger, reason: string): number {
  log.logLine(reason);
  setOutput("status", "no_change");
  return 0;
}
