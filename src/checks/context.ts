import type { Candidate, CandidateContent } from "../core/candidate.ts";
import type { RunIdentity } from "../core/identity.ts";
import type { AgentOutcome, CheckOutcome } from "../core/outcome.ts";
import type { CheckStep, Plan } from "../core/plan.ts";
import type { Journal } from "../journal/journal.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { ContainerRunner } from "../workspace/container-runner.ts";
import type { GitObjectStore } from "../workspace/git/object-store.ts";
import type { Baselines } from "./command/command-run.ts";

// The input of a check, and constructors for its outcome.

/** The input that every kind of check receives. */
export interface CheckContext {
  plan: Plan;
  step: CheckStep;
  identity: RunIdentity;
  candidate: Candidate;
  loadContent: () => Promise<CandidateContent>;
  journal: Journal;
  vault: CredentialVault;
  progress: ProgressLogger;
  /** Aborted at the deadline or on cancellation, with a DiagnosticError as its reason. */
  signal: AbortSignal;
  store: GitObjectStore;
  /** For a revision, the tree from which the pull request branched. Otherwise null. */
  upstreamTree: string | null;
  /** The results of the steps in `step.dependsOn`, for `candidate`. */
  dependencyResults: {
    id: string;
    checkOutcome?: CheckOutcome;
    outcome?: AgentOutcome;
    roleIds?: string[];
  }[];
  getContainerRunner: () => Promise<ContainerRunner>;
  /** Shared by every execution of every check of the run. */
  baselines: Baselines;
  /** Returns the run's remaining wall time, which may be negative. */
  getTimeLeftMs: () => number;
}

export type CheckOutcomeDetails = Pick<CheckOutcome, "detail" | "paths" | "metrics">;

export function createPassedOutcome(summary: string, details?: CheckOutcomeDetails): CheckOutcome {
  return { status: "passed", reason: null, summary, ...details };
}

export function createFailedOutcome(
  reason: string,
  summary: string,
  details?: CheckOutcomeDetails,
): CheckOutcome {
  return { status: "failed", reason, summary, ...details };
}

/** Returns the outcome of a check that could not run, for a cause that no repair can fix. */
export function createBlockedOutcome(
  reason: string,
  summary: string,
  details?: CheckOutcomeDetails,
): CheckOutcome {
  return { status: "blocked", reason, summary, ...details };
}
