import { truncateEnd } from "../util/text.ts";
import type { StepLimit } from "../budget/limits.ts";
import type { BudgetTracker } from "../budget/tracker.ts";
import type { PromptSection } from "../core/run-input.ts";
import type { ChangeDescription, StepTrigger } from "../core/outcome.ts";
import type { AgentStep, Plan } from "../core/plan.ts";
import type { CommandRole } from "../core/iteration.ts";
import type { Role } from "../core/role.ts";
import type { Scope } from "../core/scope.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import type { Journal } from "../journal/journal.ts";
import type { Shell } from "../sandbox/shell.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { TargetFileReader } from "../workspace/target-files.ts";

const MAX_PROGRESS_LINE_LENGTH = 160;

/** Saves a task step's files so that another process can resume it. Counts are of the round's completed tool calls. */
export interface StepSnapshots {
  /** The number of calls that the container's initial files reflect. */
  restoredCallCount: number;
  /** The files that the restored snapshot lacks, each with the reason. */
  omittedFiles: readonly string[];
  /** Starts saving the current files. The next tool call waits until they have been read. */
  saveSnapshot(callCount: number): void;
  /** Records that the container's files reflect `callCount` calls. Until then they may lack part of the round. */
  recordFinalCallCount(callCount: number): void;
}

/** A program that does the step's work in its container. `tier` fills the `{tier}` placeholder. */
export interface CommandProvider {
  kind: "command";
  role: CommandRole;
  tier: string;
}

/** The built-in agent with a role's models, or a program. */
export type StepProvider = { kind: "model"; role: Role } | CommandProvider;

/** Patterns that the `bash` tool matches against each command. */
export interface CommandPolicy {
  forbidden: readonly string[];
  /** A matching command stops the run until a person approves it. */
  checkpoints: readonly string[];
}

/** How a step runs. The engine resolves these once, so that the agent is independent of the scheduling strategy. */
export interface StepOptions {
  provider: StepProvider;
  /** Relative to the repository's root. Empty for the root. */
  workingDirectory: string;
  /** Whether the step ends with a JSON submission or with a free-text report. */
  resultFormat: "submission" | "report";
  /** The Plan's scope, with the step's own protected paths. */
  scope: Scope;
  /** Over the whole run. */
  tokenLimit: StepLimit | null;
  /** In milliseconds, for each run of the step. */
  timeLimit: StepLimit | null;
  commandPolicy: CommandPolicy;
}

/** The inputs and dependencies of one run of an agent step. */
export interface AgentStepContext {
  plan: Plan;
  step: AgentStep;
  options: StepOptions;
  trigger: StepTrigger;
  /**
   * The number of rounds that the step has completed. If the transcript already has this round, the step resumes it.
   */
  round: number;
  snapshots: StepSnapshots | null;
  /** Prompt sections from the run's input, such as an issue's text. */
  inputSections: PromptSection[];
  /** Prompt sections from the engine about the run so far. */
  engineSections: PromptSection[];
  /** The results of the steps in `dependsOn` and, on the step's first run, the failed checks. */
  inputs: { stepId: string; summary: string }[];
  /** The title and body that the run has so far. Set for a task step. */
  description?: ChangeDescription;
  /** The Candidate as a patch, for a review. */
  diff: string | null;
  /** The step's container. Null for a model's format repair, compaction or advisor step. */
  shell: Shell | null;
  /** Frees space if a command filled the disk, and returns a notice for the model. Returns null otherwise. */
  reclaimDiskSpace?: () => Promise<string | null>;
  /** Absent or null if the target branch is unavailable. */
  readTargetFile?: TargetFileReader | null;
  /** The directory of the `<step id>.jsonl` transcripts, from which a repair continues the conversation. */
  transcriptDirectory: string;
  journal: Journal;
  budgetTracker: BudgetTracker;
  vault: CredentialVault;
  progress: ProgressLogger;
  /** Aborted, with a DiagnosticError as its reason, when work in flight must end. */
  signal: AbortSignal;
  /** Aborted when no new work may start. Under a soft wall time, `signal` is not aborted with it. */
  stopSchedulingSignal: AbortSignal;
  /** The wall time that agents may still use, which excludes the time reserved for the checks. May be negative. */
  getAgentTimeLeftMs: () => number;
  /** Returns the reason why `path` is protected if the file defines a check, and otherwise null. */
  validateCheckDefinition: (path: string) => Promise<string | null>;
}

/** Logs `text` as one redacted, truncated line that starts with the step's id. */
export function logStepProgress({ step, vault, progress }: AgentStepContext, text: string): void {
  const line = vault.redactText(text).replace(/\s+/g, " ").trim();
  progress.logLine(`${step.id}: ${truncateEnd(line, MAX_PROGRESS_LINE_LENGTH)}`);
}
