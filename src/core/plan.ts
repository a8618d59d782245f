import type { IterationRules, IterationStepOptions } from "./iteration.ts";
import type { Role } from "./role.ts";
import type { Runtime } from "./runtime.ts";
import type { Scope } from "./scope.ts";
import type { IssueTriggers } from "./triggers.ts";

/**
 * A task as plain data. Every config format compiles to a Plan, and the engine does not know the source format.
 * A Plan refers to credentials by name and never contains one.
 */
export interface Plan {
  name: string;
  goal: string;
  /** SHA-256 of the interpolated task. Signed messages are bound to it. */
  contractHash: string;
  /** The same hash without the limits, which `resume` may raise. */
  taskHash: string;
  target: Target;
  checkout: CheckoutOptions;
  scope: Scope;
  instructions: Instruction[];
  /** Whether agents also get the target branch's `AGENTS.md` or `CLAUDE.md`. Their text is not part of the Plan. */
  readsRepositoryInstructions: boolean;
  roles: Role[];
  runtimes: Runtime[];
  phases: Phase[];
  /** In dependency order. */
  steps: Step[];
  budgets: Budgets;
  stop: StopRules;
  /** The config key that sets each limit, for messages. */
  limitNames: LimitNames;
  /** Selects the iteration strategy. Null selects the repair strategy. */
  iteration: IterationRules | null;
  /** Runs the command steps and the checks first, and starts no task step if they pass. */
  skipIfPassing: boolean;
  /** A file to which an agent may write its submission. It is never part of a Candidate. */
  submissionPath: string | null;
  publication: PublicationTarget | null;
  /** Absent if the config format has no such triggers. */
  triggers?: IssueTriggers;
  /** The sources of the Plan, for the report. */
  provenance: ProvenanceEntry[];
}

export interface ProvenanceEntry {
  label: string;
  value: string;
}

export interface Target {
  /** `owner/name` */
  repository: string;
  /** The commit, tag or branch to check out. */
  baseRevision: string;
  /** The revision that the task syncs from. Unless it is empty, it is recorded and shown to the agent. */
  sourceRevision: string;
  /** The branch that the change is for, even if publishing is off. Absent if the config names none. */
  branch?: string | undefined;
}

export interface CheckoutOptions {
  /** How many commits of history the agent can see. 0 is all. */
  depth: number;
  submodules: boolean;
  lfs: boolean;
}

export const DEFAULT_CHECKOUT: CheckoutOptions = { depth: 10, submodules: false, lfs: false };

/** Pinned text for the prompt of every agent step. */
export interface Instruction {
  id: string;
  kind: "instruction" | "skill" | "document";
  text: string;
}

/** A group of steps that opens once the phases in `after` are complete. Unlike `dependsOn`, it passes no output. */
export interface Phase {
  id: string;
  guideline: string;
  after: string[];
  /** The ids of the iteration goals that must be met for the phase to be complete. */
  goals?: string[];
}

export type Step = AgentStep | CommandStep | CheckStep;
/** A step that a role runs, and that may call a model. */
export type AgentStep = TaskStep | ReviewStep | CompactStep | AdvisorStep;
/** A step whose outcome applies to one tree, and is invalidated when the tree changes. */
export type VerificationStep = ReviewStep | CheckStep;

interface StepBase {
  id: string;
  /** The steps that must be satisfied first. An agent step gets their summaries. */
  dependsOn: string[];
  phase: string | null;
  runtimeId: string;
}

interface VerificationStepBase {
  /** If false, the step is advisory: its outcome is reported and blocks nothing. */
  required: boolean;
  /** The task steps that repair a failure. */
  repairedBy: string[];
}

export interface TaskStep extends StepBase {
  kind: "task";
  roleId: string;
  prompt: string;
  /** Whether a repair continues the step's conversation or starts a new one. */
  onRepair: "continue" | "fresh";
  node?: IterationStepOptions;
}

/** Sees the diff and cannot write. Its verdict is a model's opinion, never evidence. */
export interface ReviewStep extends StepBase, VerificationStepBase {
  kind: "review";
  roleId: string;
  prompt: string;
  node?: IterationStepOptions;
}

/** Compacts the conversations of the agent steps that it depends on, and outputs the summary. */
export interface CompactStep extends StepBase {
  kind: "compact";
  roleId: string;
}

/** Runs between two iterations if `IterationRules` names it, and changes no file. The engine writes its prompt. */
export interface AdvisorStep extends StepBase {
  kind: "consult";
  roleId: string;
  node: IterationStepOptions;
}

/** Runs shell lines in the sandbox, and merges their edits into the Candidate. It calls no model. */
export interface CommandStep extends StepBase {
  kind: "command";
  /** Never empty. */
  lines: string[];
  /** The timeout of each line. */
  timeoutMs: number;
  /**
   * A `before` step runs once, and its failure ends the run. An `after` step works on the change of the steps that it
   * depends on, and runs again whenever one of them has.
   */
  timing: "before" | "after";
  /** The task steps that repair a failure. */
  repairedBy: string[];
}

export interface CheckStep extends StepBase, VerificationStepBase {
  kind: "check";
  checkId: string;
  check: Check;
}

/** The type of each kind of check, by its `kind`. Each file in checks/kinds/ adds its own by module augmentation. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface CheckKinds {}
export type CheckKind = keyof CheckKinds;
export type Check<K extends CheckKind = CheckKind> = CheckKinds[K];

/** An external service that signs a verdict on a Candidate. */
export interface Gate {
  gateId: string;
  endpoint: SignedEndpoint;
}

export interface SignedEndpoint {
  id: string;
  url: string;
  signingCredentialRef: string;
  authCredentialRef: string | null;
  timeoutMs: number;
}

export interface PublicationTarget {
  /** If null, the publisher runs in this process. */
  endpoint: SignedEndpoint | null;
  targetBranch: string;
  headBranchPrefix: string;
  /** May contain `{title}`, `{issue}`, and any of `TITLE_PLACEHOLDERS` as `${name}`. */
  titleTemplate: string;
  /** The value of `{title}` if neither an agent nor an issue supplies one. */
  defaultTitle: string;
  /** If true, the task's open pull request is updated, and a change whose pull request was closed is not published again. */
  followsUp: boolean;
  /** Holds a verified Candidate until a person approves it by its digest. */
  requiresApproval: boolean;
  /** If true, the pull request of a run on an issue has a line that closes the issue on merge. */
  closesIssue: boolean;
  draft: boolean;
  labels: string[];
  /** Logins, and teams as `org/team`. */
  reviewers: string[];
}

export const TITLE_PLACEHOLDERS = ["runId", "repository", "lockHash", "candidateDigest"] as const;

/** A hard limit is never exceeded. A soft limit is checked after the fact, and then stops further work. */
export type Enforcement = "hard_admission" | "soft_accounting";

export interface Budgets {
  wallTimeMs: number;
  /** The last part of `wallTimeMs`, reserved for stopping containers and saving state. */
  drainReserveMs: number;
  /** Null is no limit, which is the default wherever `maxCostUsd` is set. */
  totalTokens: number | null;
  /** Always hard. Null unless every model has a price. */
  maxCostUsd: number | null;
  maxModelCalls: number;
  maxConcurrency: number;
  maxFormatRepairs: number;
  maxImplementationRepairs: number;
  maxTransportRetries: number;
  /** The other budgets are counts that are known in advance, so hard and soft enforcement are equivalent. */
  enforcement: { wallTime: Enforcement; tokens: Enforcement };
}

export interface StopRules {
  /** Counts the first pass and every repair round. */
  maxAttempts: number;
  /** The run stops once the same failure has occurred this many times on the same Candidate. */
  repeatFailureLimit: number;
}

export type LimitKey =
  | Exclude<keyof Budgets, "drainReserveMs" | "enforcement">
  | keyof StopRules
  | keyof Pick<IterationRules, "maxRevisions" | "stallLimit">;

/** Limits of one step, role, gate or setup, which not every config format can set. */
type OptionalLimitKey =
  | "stepTokens"
  | "stepTimeMs"
  | "maxRequestBytes"
  | "workingWindowCeiling"
  | "contextMode"
  | "gatePollTimeMs"
  | "setupInputs";

/** An optional limit has no name if the Plan's config format cannot set it. */
export type LimitNames = Record<LimitKey, string> & Partial<Record<OptionalLimitKey, string>>;

/** The id of the check that guards every Candidate, whether or not the Plan lists it. */
export const SCOPE_CHECK_ID = "scope";

export function isAgentStep(step: Step): step is AgentStep {
  return "roleId" in step;
}

export function getIterationOptions(step: Step): IterationStepOptions | undefined {
  return "node" in step ? step.node : undefined;
}

/** Returns the item with `id`. The config compiler has validated every reference, so a missing item is a bug. */
export function getById<T extends { id: string }>(items: readonly T[], id: string): T {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new Error(`The Plan has no item with the id "${id}".`);
  return item;
}
