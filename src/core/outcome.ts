import type { Diagnostic } from "./diagnostic.ts";
import type { TestComparison, TestEvidence } from "./test-evidence.ts";

export type EvidenceLevel = "local_execution" | "external_service";

/** The outcome of one check on one tree. */
export interface CheckOutcome {
  status: "passed" | "failed" | "blocked";
  /** A reason code such as `outside_scope`. Null if and only if `status` is `passed`. */
  reason: string | null;
  /** One line for the report, with the remedy if `status` is `blocked`. */
  summary: string;
  /** Input for a repair, such as a command's output. */
  detail?: string;
  /** Replaces `detail` in a repair's prompt, if it is more specific. */
  finding?: string;
  tests?: TestComparison;
  testEvidence?: TestEvidence;
  /** The test files to which the Candidate only adds tests. */
  extendedTestPaths?: string[];
  /** The files that caused the failure, if the check can identify them. */
  paths?: string[];
  /** The values that a script wrote to `metrics.json`. */
  metrics?: Record<string, number>;
  /** True if the verdict rests on a value that an agent wrote, which no check measured. */
  isModelClaim?: boolean;
  /** A gate's signed decision. */
  signed?: { status: "approved" | "denied" | "expired"; expiresAtMs: number };
}

/** The outcome of one execution of a command step. */
export interface CommandOutcome {
  /**
   * `failed` is a finding for an agent. `failed_on_base` is a failure that the change did not cause, and blocks
   * nothing. `blocked` ends the run, and `resume` runs the step again.
   */
  status: "passed" | "failed" | "failed_on_base" | "blocked";
  /** A reason code such as `timed_out`. Null if and only if `status` is `passed`. */
  reason: string | null;
  summary: string;
  /** The commands' output. */
  detail: string;
  /** The files whose edits joined the Candidate. */
  changedPaths: string[];
  /** The files whose edits the change caused, and which were discarded because the scope forbids them. */
  outOfScopePaths: string[];
}

/** The reason code for a gate that may have received its request, and did not respond. */
export const GATE_UNKNOWN_REASON = "gate_unknown";

/** A problem that an agent is asked to fix. */
export interface Finding {
  /** The id of the check or step that reported the finding. */
  source: string;
  reason: string;
  text: string;
}

/** What an agent wrote about the whole change. `body` is Markdown. Neither is sanitised. */
export interface ChangeDescription {
  title?: string;
  body?: string;
}

/** The description of a run's change, from all its submissions. */
export interface RunDescription extends ChangeDescription {
  /** The summary of each task step's first pass. A repair's summary describes only the repair. */
  firstSummaries: string[];
}

/** How an agent step ended. For a review, `failed` requests a repair. */
export type AgentOutcome =
  | ({ status: "completed" | "no_change" | "failed" | "blocked"; summary: string } & ChangeDescription)
  | ({ status: "malformed"; problem: string } & ChangeDescription)
  | { status: "halted"; diagnostic: Diagnostic };

/** Why an agent step is running. */
export type StepTrigger =
  { kind: "start" } | { kind: "implementation"; findings: Finding[] } | { kind: "format"; problem: string };

/** What a person must approve before the run continues. */
export interface ApprovalRequest {
  subject: "start" | "command" | "publication";
  /** Identifies the request. For a publication, this is the Candidate's digest. */
  digest: string;
  /** The checkpoints that caused the request. */
  items: string[];
}

export type PublishOutcome =
  // `url` is null if the endpoint omits it. `isUpdate` is null if the outcome came from a lookup.
  | { state: "confirmed"; url: string | null; isUpdate: boolean | null; caveat: string | null }
  /** An existing pull request of the task makes a new one unnecessary. */
  | { state: "needless"; url: string; reason: string }
  | { state: "not_executed"; reason: string }
  | { state: "unknown"; operationId: string; reason: string };

export interface ModelUsage {
  modelCalls: number;
  transportRetries: number;
  /** Reported usage, and the worst case of each call that reported none. */
  totalTokens: number;
  /** Null if any call was to a model with no price. */
  costUsd: number | null;
}
