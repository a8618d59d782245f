import type { StepSnapshots } from "../../agent/step-context.ts";
import { getErrorMessage } from "../../core/diagnostic.ts";
import { truncateMiddle } from "../../util/text.ts";
import type { ContainerSession } from "../../workspace/container-session.ts";
import type { WorkTreeSnapshot } from "../../workspace/overlay/snapshot.ts";
import type { RunContext } from "../context.ts";
import { revertFilesWithSecrets } from "./change-filters.ts";
import type { StepSnapshot } from "../state/replay.ts";

const MAX_OMITTED_LINES = 20;
const MAX_OMITTED_LINE_LENGTH = 300;

/** Saves a task step's files between its turns. */
export class StepSnapshotWriter implements StepSnapshots {
  readonly restoredCallCount: number;
  readonly omittedFiles: readonly string[];
  readonly #context: RunContext;
  readonly #stepId: string;
  readonly #session: ContainerSession;
  /** The entries of `omittedFiles` that the transcript may not mention yet. */
  #unreportedOmissions: readonly string[];
  #secretFreeTree: string;
  #pendingSave: Promise<unknown> = Promise.resolve();
  #finalCallCount: number | null = null;

  constructor(
    context: RunContext,
    stepId: string,
    session: ContainerSession,
    restoredSnapshot: StepSnapshot | undefined,
  ) {
    this.restoredCallCount = restoredSnapshot?.toolCallCount ?? 0;
    const entry = context.journal.entries
      .filter((event) => event.type === "work_saved")
      .findLast((event) => event.stepId === stepId);
    const isRestored =
      entry?.tree === restoredSnapshot?.tree && entry?.calls === restoredSnapshot?.toolCallCount;
    this.omittedFiles = (isRestored && entry?.omitted) || [];
    this.#unreportedOmissions = this.omittedFiles;
    this.#context = context;
    this.#stepId = stepId;
    this.#session = session;
    this.#secretFreeTree = restoredSnapshot?.tree ?? context.store.base.tree;
  }

  saveSnapshot(callCount: number): void {
    const { plan, progress } = this.#context;
    this.#unreportedOmissions = [];
    const pendingSnapshot = this.#session.takeSnapshot(plan.submissionPath);
    // The previous save ends first, even if this one fails.
    this.#pendingSave = Promise.allSettled([pendingSnapshot, this.#pendingSave])
      .then(async () => this.#storeSnapshot(await pendingSnapshot, callCount))
      // No work is lost: a resumed step replays more of its calls instead.
      .catch((error: unknown) =>
        progress.logLine(`The files of ${this.#stepId} were not saved: ${getErrorMessage(error)}`),
      );
  }

  recordFinalCallCount(callCount: number): void {
    this.#finalCallCount = callCount;
  }

  /**
   * Waits for pending saves. Returns the call count that the container's files reflect, or null if the step stopped
   * before its replay finished.
   */
  async flushSnapshots(): Promise<number | null> {
    await this.#pendingSave;
    return this.#finalCallCount;
  }

  /**
   * Journals that `tree`, which is already stored, has the files after `callCount` tool calls, except the rejected
   * ones.
   */
  recordSnapshot(tree: string, callCount: number, rejectionMessages: readonly string[]): void {
    const { journal, vault } = this.#context;
    const lines = [...this.#unreportedOmissions, ...rejectionMessages];
    const omitted = lines
      .slice(0, MAX_OMITTED_LINES)
      .map((line) => truncateMiddle(vault.redactText(line), MAX_OMITTED_LINE_LENGTH));
    if (lines.length > omitted.length) omitted.push(`and ${lines.length - omitted.length} more`);
    journal.append({
      type: "work_saved",
      stepId: this.#stepId,
      tree,
      calls: callCount,
      ...(omitted.length > 0 && { omitted }),
    });
  }

  async #storeSnapshot(
    { candidate: { tree }, rejectionMessages }: WorkTreeSnapshot,
    callCount: number,
  ): Promise<void> {
    const { candidateStore } = this.#context;
    if ((await revertFilesWithSecrets(this.#context, this.#secretFreeTree, tree)).exposure) return;
    this.#secretFreeTree = tree;
    await candidateStore.packfiles.saveTree(tree);
    this.#context.forceAbortSignal.throwIfAborted();
    this.recordSnapshot(tree, callCount, rejectionMessages);
  }
}
