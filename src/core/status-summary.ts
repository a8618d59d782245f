import type { Diagnostic } from "./diagnostic.ts";
import type { ModelUsage } from "./outcome.ts";
import type { RunStatus } from "./status.ts";

/** The output of `status`, derived from the journal alone. */
export interface RunStatusSummary {
  runId: string;
  task: string;
  /** `interrupted` is a run whose process died. */
  status: RunStatus | "running" | "interrupted";
  externalEffects: "none" | "confirmed" | "unknown";
  pullRequestUrl: string | null;
  /** Signed requests whose outcome is unknown. */
  open: { kind: "gate" | "publication"; request: object }[];
  candidate: { baseCommit: string; tree: string; digest: string; files: number } | null;
  /** The steps that have started. A check's state is its verdict on the current Candidate. */
  steps: { id: string; state: string }[];
  usage: ModelUsage & { wallTimeMs: number };
  /** The error that halted the run, or null if it is running or the scheduler ended it. */
  halt: Diagnostic | null;
  updatedAt: string;
}
