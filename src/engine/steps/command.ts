import { isDeepStrictEqual } from "node:util";
import { describeNetworkNeed } from "../../checks/command/messages.ts";
import { checkScope } from "../../checks/scope/run.ts";
import type { Candidate, FileChange } from "../../core/candidate.ts";
import { LIMITS } from "../../core/limits.ts";
import type { CommandOutcome } from "../../core/outcome.ts";
import { getById, type CommandStep } from "../../core/plan.ts";
import { getCommandLogPath } from "../../core/result.ts";
import type { StepChanges } from "../../journal/entry.ts";
import { formatList, pluralize } from "../../util/text.ts";
import type { WorkTreeSnapshot } from "../../workspace/overlay/snapshot.ts";
import type { RunContext } from "../context.ts";
import { applyChanges } from "./apply-changes.ts";
import { executeLines, isSameFailure } from "./command-execution.ts";
import type { LinesFailure, LinesResult } from "./command-result.ts";
import { truncateOutcomeText } from "./outcome-text.ts";

/** The outcome of a command step, and the files to merge into the Candidate. A step that fails keeps no files. */
type CommandEvaluation = Pick<CommandOutcome, "status" | "reason" | "summary" | "detail"> &
  Partial<Pick<CommandOutcome, "outOfScopePaths">> & { snapshot?: WorkTreeSnapshot };

/** Runs the lines of `step` on `candidate`, merges their edits into the run's Candidate, and journals the step's end. */
export async function executeCommandStep(
  context: RunContext,
  step: CommandStep,
  candidate: Candidate,
): Promise<void> {
  const { directory, journal, vault, progress } = context;
  const result = await executeLines(context, step, candidate);
  const { snapshot, ...evaluation } = await (step.timing === "before"
    ? evaluateBeforeStep(context, step, result)
    : evaluateAfterStep(context, step, candidate, result));
  context.forceAbortSignal.throwIfAborted();

  const recordEnd = (work: StepChanges | null): void => {
    const { summary, detail, ...outcome } = vault.redactData({ outOfScopePaths: [], ...evaluation });
    const text = truncateOutcomeText(summary, detail);
    if (detail) directory.writeFile(getCommandLogPath(step.id), detail);
    journal.append({
      type: "command_finished",
      stepId: step.id,
      outcome: { ...outcome, ...text, changedPaths: work?.paths ?? [] },
      work,
    });
    progress.logLine(`${step.id}: ${text.summary}`);
  };
  if (!snapshot) {
    recordEnd(null);
    return;
  }
  const output = { stepId: step.id, baseTree: candidate.tree, snapshot, protectedGlobs: [] };
  await applyChanges(context, output, ({ work, secretExposure }) => {
    // The halt is journalled first, so that a crash between the two events cannot drop it.
    if (secretExposure) journal.append({ type: "halted", stepId: null, diagnostic: secretExposure });
    recordEnd(work);
  });
}

/** The edits of such a step are what the task asks for, so the step fails unless all of them can be kept and checked. */
async function evaluateBeforeStep(
  context: RunContext,
  step: CommandStep,
  result: LinesResult,
): Promise<CommandEvaluation> {
  const { plan, store } = context;
  const block = (reason: string, summary: string, detail = result.output): CommandEvaluation => ({
    status: "blocked",
    reason,
    summary,
    detail,
  });
  if (result.state === "failed") {
    const networkNote = getById(plan.runtimes, step.runtimeId).network ? "" : " It ran without network.";
    return block(getFailureReason(result), result.summary + networkNote);
  }
  const { candidate, rejectionMessages, sizeLimitMessage } = result.snapshot;
  const scopeOutcome = await checkScope(plan, candidate, store);
  if (scopeOutcome.paths)
    return block(
      "outside_scope",
      `The commands changed files that are out of scope: ${formatList(scopeOutcome.paths)}. ` +
        "Make them writable and not protected in the task's scope, have git ignore them, or change the commands so that they do not write them.",
      `${result.output}\n${scopeOutcome.detail ?? ""}`.trimStart(),
    );
  const remedy = "Have git ignore the files, or change the commands so that they do not write them.";
  if (rejectionMessages.length > 0)
    return block(
      "files_refused",
      `Some files cannot be kept: ${formatList(rejectionMessages, 3)}. ${remedy}`,
    );
  if (sizeLimitMessage) return block("too_large", `${sizeLimitMessage} ${remedy}`);

  // This also gives the agent the dependencies of the new manifests.
  const dependencies = await (await context.getContainerRunner(step.runtimeId)).getDependencies(candidate);
  if (dependencies.state === "needs_network")
    return block(
      "setup_needs_network",
      describeNetworkNeed("The commands changed", dependencies.manifests, plan),
    );
  const summary = `${describeSuccess(step)}.`;
  return { status: "passed", reason: null, summary, detail: result.output, snapshot: result.snapshot };
}

/**
 * Such a step serves the change, so whatever it also does on the base commit is no part of the change: neither a
 * failure, nor an edit to a file that the change does not touch.
 */
async function evaluateAfterStep(
  context: RunContext,
  step: CommandStep,
  start: Candidate,
  result: LinesResult,
): Promise<CommandEvaluation> {
  const { plan, store } = context;
  const detail = result.output;
  if (result.state === "failed") {
    const reason = getFailureReason(result);
    if (!isSameFailure(result, await getBaseline(context, step)))
      return { status: "failed", reason, summary: result.summary, detail };
    const summary = `${result.summary} The same happens on the base commit, so the change is checked without these commands' edits.`;
    return { status: "failed_on_base", reason, summary, detail };
  }

  const { candidate, rejectionMessages, sizeLimitMessage } = result.snapshot;
  const edits = await store.diffTrees(start.tree, candidate.tree);
  const unrelatedEdits = await findUnrelatedEdits(context, step, start, edits);
  const violations = new Set(edits.length > 0 ? (await checkScope(plan, candidate, store)).paths : []);
  const outOfScopeEdits = edits.filter((edit) => violations.has(edit.path) && !unrelatedEdits.has(edit));
  const discardedEdits = [...unrelatedEdits, ...outOfScopeEdits];
  const filtered =
    discardedEdits.length === 0
      ? candidate
      : await store.createCandidate(await store.revertChanges(candidate.tree, discardedEdits));
  const isTooLarge = sizeLimitMessage !== null && (await exceedsSizeLimits(context, filtered));
  const sentences = [
    `${describeSuccess(step)}.`,
    unrelatedEdits.size > 0 &&
      `Edits to ${pluralize(unrelatedEdits.size, "file")} were discarded, since the commands also make them on the base commit: ${formatList([...unrelatedEdits].map(({ path }) => path))}.`,
    rejectionMessages.length > 0 && `Some files could not be kept: ${formatList(rejectionMessages, 1)}.`,
  ];
  return {
    status: "passed",
    reason: null,
    summary: sentences.filter(Boolean).join(" "),
    detail,
    outOfScopePaths: outOfScopeEdits.map(({ path }) => path),
    // An agent cannot stop the commands from writing a rejected file, so that is no finding.
    snapshot: {
      candidate: filtered,
      rejectionMessages: [],
      sizeLimitMessage: isTooLarge ? sizeLimitMessage : null,
    },
  };
}

/** Returns the `edits` that rewrite a file which `start` has not changed, to the content that they give it on the base commit. */
async function findUnrelatedEdits(
  context: RunContext,
  step: CommandStep,
  start: Candidate,
  edits: FileChange[],
): Promise<Set<FileChange>> {
  const changedPaths = new Set(start.changes.map(({ path }) => path));
  const rewrites = edits.filter(({ path, before, after }) => before && after && !changedPaths.has(path));
  if (rewrites.length === 0) return new Set();
  const baseline = await getBaseline(context, step);
  // A formatter that fails at one file of the base commit has still rewritten the others.
  const { candidate } = baseline.state === "passed" ? baseline.snapshot : await baseline.takeSnapshot();
  const baselineEntries = new Map(candidate.changes.map(({ path, after }) => [path, after]));
  return new Set(rewrites.filter(({ path, after }) => isDeepStrictEqual(baselineEntries.get(path), after)));
}

function getBaseline(context: RunContext, step: CommandStep): Promise<LinesResult> {
  const { commandBaselines, store } = context;
  const baseline =
    commandBaselines.get(step.id) ?? executeLines(context, step, store.base, `${step.id} on the base commit`);
  commandBaselines.set(step.id, baseline);
  return baseline;
}

async function exceedsSizeLimits({ store }: RunContext, { changes }: Candidate): Promise<boolean> {
  if (changes.length > LIMITS.candidateFiles) return true;
  const contents = [...(await store.readChangedFiles(changes)).values()];
  return contents.reduce((byteCount, content) => byteCount + content.length, 0) > LIMITS.candidateBytes;
}

function getFailureReason({ exitCode }: LinesFailure): string {
  return exitCode === null ? "timed_out" : "command_failed";
}

function describeSuccess({ lines }: CommandStep): string {
  return `${pluralize(lines.length, "command")} exited with 0`;
}
