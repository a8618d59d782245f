import type { BudgetTracker } from "../budget/tracker.ts";
import type { Baselines } from "../checks/command/command-run.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { RunIdentity } from "../core/identity.ts";
import type { Plan } from "../core/plan.ts";
import type { RunInput } from "../core/run-input.ts";
import type { GitHubCredentials } from "../github/credentials.ts";
import type { Journal } from "../journal/journal.ts";
import type { SandboxHost } from "../sandbox/sandbox.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { BaseCheckout, RepositoryClone } from "../workspace/clone.ts";
import type { ContainerRunner } from "../workspace/container-runner.ts";
import type { GitObjectStore } from "../workspace/git/object-store.ts";
import type { TargetFileReader } from "../workspace/target-files.ts";
import type { CandidateStore } from "./candidate-store.ts";
import type { RunDeadline } from "./deadline.ts";
import type { RunDirectory } from "./run-directory.ts";
import type { LinesResult } from "./steps/command-result.ts";

export interface RunApproval {
  /** A digest or its prefix. Null approves whichever request is pending. */
  digest: string | null;
  approver: string;
}

/** `resume` continues a stored run. `reconcile` does too, but calls no model and never repeats a publication. */
export interface RecoveryMode {
  kind: "resume" | "reconcile";
  /** A signed gate verdict or publication receipt that the operator supplies. */
  receipt: Buffer | null;
  approval: RunApproval | null;
  /** Whether to poll until the outcome of a pending publication is known. */
  shouldWait: boolean;
  /** Why the run's journal is unavailable, or null if it is available. */
  historyLossReason: string | null;
}

export type RunMode = { kind: "run" } | RecoveryMode;

/** The input of `runPlan`, which the action, the CLI and the pull request review each build. */
export interface RunRequest {
  runMode: RunMode;
  plan: Plan;
  runId: string;
  /** The parent of the run directory. */
  runRoot: string;
  /** Ignored for a stored run, which keeps the input that it started with. */
  runInput?: RunInput;
  /** The warnings from loading `plan`. */
  warnings: Diagnostic[];
  clone: RepositoryClone;
  /** A commit whose tree is the initial Candidate. Null starts from the base commit's tree. */
  head: string | null;
  host: Omit<SandboxHost, "signal">;
  github: GitHubCredentials | null;
  vault: CredentialVault;
  progress: ProgressLogger;
  cancellation: AbortSignal;
  /** The job log that the report links to. */
  logUrl: string | null;
  /** A pull request on which the caller posts the report itself. */
  reportedPullRequestUrl?: string;
}

/** A request whose run directory this process has locked. Steps append to `warnings`. */
export interface LockedRun extends RunRequest {
  runInput: RunInput;
  directory: RunDirectory;
  journal: Journal;
  /** True if the run only verifies a given commit. Such a run is never resumed. */
  isVerifyOnly: boolean;
  /** Aborts a grace period after `cancellation`, so that a request or a snapshot in progress can finish. */
  forceAbortSignal: AbortSignal;
}

/** A locked run whose base commit is checked out. All of its steps share this. */
export interface RunContext extends LockedRun {
  identity: RunIdentity;
  deadline: RunDeadline;
  budgetTracker: BudgetTracker;
  store: GitObjectStore;
  upstreamTree: BaseCheckout["upstreamTree"];
  readTargetFile: TargetFileReader | null;
  candidateStore: CandidateStore;
  baselines: Baselines;
  /** The result of each command step's lines on the base commit, by step id. */
  commandBaselines: Map<string, Promise<LinesResult>>;
  getContainerRunner: (runtimeId: string) => Promise<ContainerRunner>;
}
