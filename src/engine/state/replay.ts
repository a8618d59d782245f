import type { Candidate } from "../../core/candidate.ts";
import type { DiagnosticCode, Diagnostic } from "../../core/diagnostic.ts";
import type {
  AgentOutcome,
  Finding,
  ApprovalRequest,
  StepTrigger,
  PublishOutcome,
  CheckOutcome,
  CommandOutcome,
} from "../../core/outcome.ts";
import type { JournalEntry, RepairRound, StepChanges } from "../../journal/entry.ts";

export interface AgentStepRecord {
  outcome: AgentOutcome;
  /** The tree that the step started from. */
  tree: string;
  /** Every role that provider routing has run for the step. */
  roleIds: string[];
  /** How many times the step has completed. */
  revisionCount: number;
}

/** What a step of any kind has changed. */
interface StepChangeRecord {
  /** Every path that the step has changed, in any attempt. */
  paths: string[];
  /** Unresolved findings from applying the step's changes, such as a merge conflict. */
  findings: Finding[];
}

/** The last saved files of an agent step that has not ended. */
export interface StepSnapshot {
  /** The tree against which `tree` is merged. */
  baseTree: string;
  tree: string;
  toolCallCount: number;
}

/** The state of a run, derived from its journal alone. */
export interface RunState {
  /** Null until the base is checked out. */
  candidate: Candidate | null;
  /** The initial tree of each running step, by step id. */
  running: Map<string, string>;
  /** Steps that must run again, for a repair or after an interruption, by step id. */
  pendingRetries: Map<string, StepTrigger>;
  agents: Map<string, AgentStepRecord>;
  changesByStep: Map<string, StepChangeRecord>;
  /** The last outcome of each command step, by step id. */
  commandOutcomes: Map<string, CommandOutcome>;
  /** The id of a step for each time that one has ended after working on files, in order. */
  workOrder: string[];
  /** Commands that a checkpoint has held for approval. */
  approvalRequests: ApprovalRequest[];
  /** How many times each agent step has ended, or restarted with another role. */
  roundCounts: Map<string, number>;
  stepSnapshots: Map<string, StepSnapshot>;
  /** By step id, and then by tree. */
  checkOutcomes: Map<string, Map<string, CheckOutcome>>;
  repairs: RepairRound[];
  halt: Diagnostic | null;
  /** True if the engine itself has halted or ended the run since an agent last finished. */
  hasEngineStopped: boolean;
  approvals: { digest: string; by: string }[];
  publication: PublishOutcome | null;
  /** Why the run's earlier history is unknown, or null if it is known. */
  historyLossReason: string | null;
}

/** Only a higher limit clears these. */
const LIMIT_HALTS: DiagnosticCode[] = ["BUDGET_EXHAUSTED", "DEADLINE"];

/** Resuming does not clear these, on any machine and with any credential. */
const FINAL_HALTS: DiagnosticCode[] = [
  ...LIMIT_HALTS,
  "SECRET_EXPOSED",
  "CONTEXT_LIMIT",
  "SUBMISSION_AMBIGUOUS",
];

export function isFinalHalt(halt: Diagnostic | null): boolean {
  return halt !== null && FINAL_HALTS.includes(halt.code);
}

export function isLimitHalt(halt: Diagnostic | null): boolean {
  return halt !== null && LIMIT_HALTS.includes(halt.code);
}

/** Returns who approved `fullDigest` or a prefix of it, or null. */
export function findApprover({ approvals }: RunState, fullDigest: string): string | null {
  return approvals.find(({ digest }) => fullDigest.startsWith(digest))?.by ?? null;
}

export function replayJournal(journal: readonly JournalEntry[]): RunState {
  const state: RunState = {
    candidate: null,
    running: new Map(),
    pendingRetries: new Map(),
    agents: new Map(),
    changesByStep: new Map(),
    commandOutcomes: new Map(),
    workOrder: [],
    approvalRequests: [],
    roundCounts: new Map(),
    stepSnapshots: new Map(),
    historyLossReason: null,
    approvals: [],
    checkOutcomes: new Map(),
    repairs: [],
    halt: null,
    hasEngineStopped: false,
    publication: null,
  };
  for (const entry of journal) {
    applyEntry(state, entry);
    // The final event of any kind of step may carry changes.
    if ("work" in entry && entry.work) applyStepChanges(state, entry.stepId, entry.work);
  }
  return state;
}

function applyEntry(state: RunState, entry: JournalEntry): void {
  switch (entry.type) {
    case "history_lost":
      state.historyLossReason = entry.cause;
      state.candidate = null;
      break;
    case "resumed":
      applyResumed(state, entry.at);
      break;
    case "checked_out":
      state.candidate = entry.start;
      break;
    case "repair_started":
      state.repairs.push(entry.repair);
      for (const { stepId, occasion: trigger } of entry.repair.steps)
        state.pendingRetries.set(stepId, trigger);
      break;
    case "step_started":
      state.running.set(entry.stepId, entry.tree);
      break;
    case "call_admitted": {
      // The conversation now refers to this tree, so a resumed step needs it even if other steps have merged since.
      const tree = state.running.get(entry.stepId);
      if (tree && !state.stepSnapshots.has(entry.stepId))
        state.stepSnapshots.set(entry.stepId, { baseTree: tree, tree, toolCallCount: 0 });
      break;
    }
    case "work_saved": {
      const { stepId, tree, calls } = entry;
      const baseTree = state.stepSnapshots.get(stepId)?.baseTree ?? state.running.get(stepId) ?? "";
      state.stepSnapshots.set(stepId, { baseTree, tree, toolCallCount: calls });
      break;
    }
    case "provider_failed":
      endRound(state, entry.stepId);
      break;
    case "held":
      state.approvalRequests.push(entry.hold);
      break;
    case "limits_raised":
      if (isLimitHalt(state.halt)) state.halt = null;
      break;
    case "run_finished":
      state.hasEngineStopped = true;
      break;
    case "agent_finished":
      state.hasEngineStopped = false;
      applyAgentFinished(state, entry);
      break;
    case "command_finished":
      state.commandOutcomes.set(entry.stepId, entry.outcome);
      if (!entry.work) state.workOrder.push(entry.stepId);
      clearFindings(state, entry.stepId);
      endStep(state, entry.stepId);
      break;
    case "check_finished": {
      const byTree = state.checkOutcomes.get(entry.stepId) ?? new Map<string, CheckOutcome>();
      state.checkOutcomes.set(entry.stepId, byTree.set(endStep(state, entry.stepId), entry.verdict));
      break;
    }
    case "approved":
      state.approvals.push(entry);
      break;
    case "publication_requested":
      state.publication = {
        state: "unknown",
        operationId: entry.request.operationId,
        reason: "No answer was recorded.",
      };
      break;
    case "publication_settled":
      state.publication = entry.publication;
      break;
    case "halted":
      if (entry.stepId !== null) interruptStep(state, entry.stepId);
      state.hasEngineStopped = true;
      recordHalt(state, entry.diagnostic);
      break;
    default:
  }
}

function applyStepChanges(
  state: RunState,
  stepId: string,
  { candidate, paths, findings }: StepChanges,
): void {
  const previous = state.changesByStep.get(stepId);
  state.candidate = candidate;
  state.workOrder.push(stepId);
  state.changesByStep.set(stepId, {
    paths: [...(previous?.paths ?? []), ...paths],
    findings: [...(previous?.findings ?? []), ...findings],
  });
}

function clearFindings({ changesByStep }: RunState, stepId: string): void {
  const record = changesByStep.get(stepId);
  if (record) record.findings = [];
}

function applyAgentFinished(
  state: RunState,
  { stepId, roleId, outcome, work }: JournalEntry & { type: "agent_finished" },
): void {
  const previous = state.agents.get(stepId);
  const triggerKind = state.pendingRetries.get(stepId)?.kind;
  // The previous findings are cleared only by an attempt that received them, and ran to its end without failing.
  const wasInterrupted = previous?.outcome.status === "halted" && state.stepSnapshots.has(stepId);
  const clearsFindings = work
    ? !wasInterrupted && outcome.status !== "failed"
    : outcome.status === "halted" && triggerKind !== "format" && !wasInterrupted;
  if (clearsFindings) clearFindings(state, stepId);
  state.agents.set(stepId, {
    outcome,
    tree: triggerKind === "format" && previous ? previous.tree : (state.running.get(stepId) ?? ""),
    roleIds: [...(previous?.roleIds ?? []), ...(roleId ? [roleId] : [])],
    revisionCount: (previous?.revisionCount ?? 0) + Number(outcome.status === "completed"),
  });

  if (outcome.status === "halted") {
    const saved = state.stepSnapshots.get(stepId);
    // The saved tree is merged into the Candidate now, so only later changes remain to be merged.
    if (saved && work) saved.baseTree = saved.tree;
    interruptStep(state, stepId);
    recordHalt(state, outcome.diagnostic);
    return;
  }
  // A failed check runs again even if the repair changed nothing, since it may be flaky.
  if (triggerKind === "implementation") deleteCheckOutcomes(state, ({ status }) => status === "failed");
  endRound(state, stepId);
  endStep(state, stepId);
}

function endRound({ roundCounts, stepSnapshots }: RunState, stepId: string): void {
  roundCounts.set(stepId, (roundCounts.get(stepId) ?? 0) + 1);
  stepSnapshots.delete(stepId);
}

/** Keeps the first halt, unless it is a checkpoint or a later one is harder to clear. */
function recordHalt(state: RunState, diagnostic: Diagnostic): void {
  const getRank = (halt: Diagnostic): number => (isLimitHalt(halt) ? 1 : isFinalHalt(halt) ? 2 : 0);
  if (!state.halt || state.halt.code === "APPROVAL_REQUIRED" || getRank(diagnostic) > getRank(state.halt))
    state.halt = diagnostic;
}

/** Clears the state that applied only to the previous process: running steps, transient failures and expired verdicts. */
function applyResumed(state: RunState, now: number): void {
  for (const stepId of state.running.keys()) interruptStep(state, stepId);
  if (!isFinalHalt(state.halt)) state.halt = null;
  if (state.publication?.state === "not_executed") state.publication = null;
  for (const [stepId, { status }] of state.commandOutcomes)
    if (status === "blocked") state.commandOutcomes.delete(stepId);
  deleteCheckOutcomes(
    state,
    ({ status, signed }) =>
      status === "blocked" || (signed?.status === "approved" && signed.expiresAtMs <= now),
  );
}

/** A step with saved work gets a pending retry, which runs even if that work is out of scope. Any other becomes ready again. */
function interruptStep(state: RunState, stepId: string): void {
  state.running.delete(stepId);
  const hasSavedWork =
    state.stepSnapshots.has(stepId) || state.agents.get(stepId)?.outcome.status === "halted";
  if (hasSavedWork && !state.pendingRetries.has(stepId)) state.pendingRetries.set(stepId, { kind: "start" });
}

function deleteCheckOutcomes(
  { checkOutcomes }: RunState,
  isInvalid: (outcome: CheckOutcome) => boolean,
): void {
  for (const byTree of checkOutcomes.values()) {
    for (const [tree, outcome] of byTree) if (isInvalid(outcome)) byTree.delete(tree);
  }
}

/** Returns the tree that the step started from. */
function endStep({ running, pendingRetries }: RunState, stepId: string): string {
  const tree = running.get(stepId) ?? "";
  running.delete(stepId);
  pendingRetries.delete(stepId);
  return tree;
}
