import type { Candidate } from "../core/candidate.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type {
  AgentOutcome,
  Finding,
  ApprovalRequest,
  StepTrigger,
  PublishOutcome,
  CheckOutcome,
  CommandOutcome,
} from "../core/outcome.ts";
import type { RunInput } from "../core/run-input.ts";
import type { ProvenanceEntry } from "../core/plan.ts";
import type { LimitChange, PlanFingerprint } from "../core/plan-fingerprint.ts";
import type { RunStatus } from "../core/status.ts";

/** The format version of the whole run directory. An incompatible change needs a new version and a migration. */
export const JOURNAL_VERSION = 1;

export interface CallCost {
  tokens: number;
  /** Null for a model with no price. */
  costUsd: number | null;
}

/** A repair round or an iteration: the steps that run again, and the trigger of each. */
export interface RepairRound {
  kind: "format" | "implementation";
  /** Equal for the same failure on the same Candidate. */
  signature: string;
  steps: { stepId: string; occasion: StepTrigger }[];
  /** Iteration only: the summary of the previous iteration, and whether the next one is perturbed. */
  summary?: string;
  isPerturbed?: boolean;
}

/** The identifying fields of a signed request, without its files and text. */
export interface SignedRequestRecord {
  operationId: string;
  dispatchId: string;
  dispatchGeneration: number;
  requestDigest: string;
}

/** What a step's final event carries, under the key `work`, if the step may have changed files. */
export interface StepChanges {
  /** The run's Candidate, with the step's changes merged in. */
  candidate: Candidate;
  /** The paths that the step changed. */
  paths: string[];
  findings: Finding[];
}

export type JournalEvent =
  // Journals of 0.1.0 have only `planDigest` of the fingerprint.
  | ({
      type: "run_started";
      version: number;
      runId: string;
      task: string;
      planDigest: string;
      order?: RunInput;
      contractHash?: string;
    } & Partial<PlanFingerprint>)
  // The run continues under this fingerprint. `contractHash` stays the one that it started with.
  | ({ type: "limits_raised"; contractHash: string; raised: LimitChange[] } & PlanFingerprint)
  // An earlier attempt left no trusted journal, so the budget counts as spent.
  | { type: "history_lost"; cause: string }
  // A new process continues the run. The steps that were running are interrupted.
  | { type: "resumed" }
  | { type: "checked_out"; start: Candidate; facts: ProvenanceEntry[] }
  | { type: "repair_started"; repair: RepairRound }
  | { type: "step_started"; stepId: string; tree: string }
  // Written before the request is sent, so that a crash can only overstate the cost.
  | { type: "call_admitted"; call: number; stepId: string; worstCase: CallCost; isRetry: boolean }
  | { type: "call_settled"; call: number; charge: CallCost }
  // The role continues with its model at index `position`, where 0 is the primary model.
  | { type: "model_replaced"; roleId: string; position: number; cause: string }
  // The step restarts from its initial tree, with the next role of its cascade.
  | { type: "provider_failed"; stepId: string; roleId: string; cause: string }
  // The repository's instruction files that are about to be added to a conversation.
  | { type: "instructions_used"; paths: string[] }
  | { type: "held"; hold: ApprovalRequest }
  // The files of a running task step after `calls` tool calls of this round.
  // `omitted` describes the files that `tree` lacks, if the save is incomplete.
  | { type: "work_saved"; stepId: string; tree: string; calls: number; omitted?: string[] }
  | {
      type: "agent_finished";
      stepId: string;
      /** Set if provider routing selected the role. */
      roleId?: string;
      outcome: AgentOutcome;
      /** Null if the step could change no file. */
      work: StepChanges | null;
    }
  // `work` is null if the step kept no files.
  | { type: "command_finished"; stepId: string; outcome: CommandOutcome; work: StepChanges | null }
  | { type: "gate_requested"; stepId: string; tree: string; request: SignedRequestRecord }
  | { type: "check_finished"; stepId: string; verdict: CheckOutcome }
  // `digest` may be a prefix.
  | { type: "approved"; digest: string; by: string }
  | { type: "publication_requested"; request: SignedRequestRecord }
  | { type: "publication_settled"; publication: PublishOutcome }
  | { type: "halted"; stepId: string | null; diagnostic: Diagnostic }
  | { type: "run_finished"; status: RunStatus };

/** An event with its time, in milliseconds since the epoch. */
export type JournalEntry = JournalEvent & { at: number };
