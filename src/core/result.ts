import type { Diagnostic } from "./diagnostic.ts";
import type {
  CommandOutcome,
  EvidenceLevel,
  ApprovalRequest,
  PublishOutcome,
  ModelUsage,
  CheckOutcome,
} from "./outcome.ts";
import type { Budgets, ProvenanceEntry, StopRules } from "./plan.ts";
import type { LimitChange } from "./plan-fingerprint.ts";
import type { RunStatus } from "./status.ts";
import type { TestComparison, TestEvidence } from "./test-evidence.ts";

/** The content of `result.json`, from which the report is built. */
export interface RunResult {
  status: RunStatus;
  runId: string;
  runDirectory: string;
  /** The path of `candidate.patch`, or null if there is no change or it could not be written. */
  patch: string | null;
  task: string;
  goal: string;
  /** If true, the other fields omit what earlier attempts did and spent. */
  isHistoryLost: boolean;
  externalEffects: "none" | "confirmed" | "unknown";
  /** The pull request that the run opened or updated, or the existing one that made a new one unnecessary. */
  pullRequestUrl: string | null;
  publication: PublishOutcome | null;
  /** False if the config or the operator has turned publishing off. */
  isToPublish: boolean;
  /** True if the run only checked a given commit, as `verify` does. */
  isVerifyOnly: boolean;
  /** The command that continues the run under its current config, or null. */
  next: "resume" | "reconcile" | "approve" | null;
  /** True if the run stopped at a limit, so that `resume` continues it once the limit is raised. */
  isAtLimit: boolean;
  hold: ApprovalRequest | null;
  /** Whether each goal is met on the final Candidate. Empty unless the Plan iterates and has agent steps. */
  goals: { id: string; holds: boolean }[];
  diagnostics: Diagnostic[];
  /** Null if the run ended before its checkout. */
  candidate: { baseCommit: string; tree: string; digest: string } | null;
  /** The outcomes on the final Candidate only. */
  checks: CheckResult[];
  /** The last execution of each command step. Absent if the Plan has none. */
  commands?: CommandResult[];
  files: { path: string; change: "added" | "modified" | "deleted" }[];
  /** The modified test files in which tests were only added. */
  extendedTestPaths: string[];
  /** The agents' summaries, which are not evidence. */
  summaries: { stepId: string; summary: string }[];
  /** The agents' title and body for the whole change, as submitted. They are not evidence either. */
  description: { title: string | null; body: string | null };
  attempts: RunAttempt[];
  usage: ModelUsage & { wallTimeMs: number; formatRepairs: number; implementationRepairs: number };
  limits: Budgets & StopRules;
  /** The limits that a `resume` raised, in order. */
  raisedLimits: LimitChange[];
  provenance: ProvenanceEntry[];
}

export interface CheckResult {
  id: string;
  status: CheckOutcome["status"] | "not_run";
  reason: string | null;
  required: boolean;
  evidence: EvidenceLevel | "model_opinion" | "model_claim";
  summary: string;
  detail: string;
  /** Set if the check's tests were read one by one. */
  tests?: TestComparison;
  /** Set for a command that ran to its end. */
  testEvidence?: TestEvidence;
}

export interface CommandResult extends Omit<CommandOutcome, "status"> {
  id: string;
  lines: string[];
  status: CommandOutcome["status"] | "not_run";
  /** The files of the final change that the step edited, in any attempt. */
  changedPaths: string[];
}

export interface RunAttempt {
  kind: "first" | "format" | "implementation";
  /** The findings that caused the next attempt. Empty for the last attempt. */
  faults: { source: string; summary: string }[];
}

/** Returns the path of the full output of a command step's last execution, relative to the run directory. */
export function getCommandLogPath(stepId: string): string {
  return `commands/${stepId}.log`;
}

/** Returns the path of a check's full output, relative to the run directory. */
export function getCheckLogPath(checkId: string, tree: string): string {
  return `checks/${checkId}-${tree.slice(0, 12)}.log`;
}
