import { mkdir, mkdtemp, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Candidate } from "../core/candidate.ts";
import { createDiskFullError } from "../core/diagnostic.ts";
import { MIB } from "../core/limits.ts";
import type { ProgressLogger } from "../util/progress-logger.ts";
import type { Runtime } from "../core/runtime.ts";
import { watchCommand, type ContainerCommandResult } from "../sandbox/command.ts";
import { runHostTool } from "../sandbox/host-tool.ts";
import {
  buildShellArgs,
  type ContainerRequest,
  type OverlayMount,
  type Sandbox,
} from "../sandbox/sandbox.ts";
import { chownToSandboxUser } from "../sandbox/user.ts";
import type { CredentialVault } from "../vault/vault.ts";
import type { BaseCheckout } from "./clone.ts";
import type { CandidateCommitCache } from "./overlay/candidate-commit.ts";
import { hasDiskSpace } from "./overlay/disk-space.ts";
import { MergedLayers, OverlayLayer, type OverlayLayers } from "./overlay/layer.ts";
import { materializeCandidate } from "./overlay/materialize.ts";
import {
  createSnapshot,
  listTrackedChanges,
  WorkTreeScanner,
  type WorkTreeSnapshot,
} from "./overlay/snapshot.ts";

/** The sibling of the work tree that holds a command's instrumentation. */
export const INSTRUMENTATION_DIRECTORY_NAME = "instrumentation";

export interface ExecutionContext {
  runtime: Runtime;
  /** False if no check runs a command in this runtime, so that no check outcome depends on setup. */
  hasCommandChecks?: boolean;
  sandbox: Sandbox;
  checkout: BaseCheckout;
  /** One for each runtime, so that a Candidate's files are newer than the output of its setup on the base commit. */
  commits: CandidateCommitCache;
  scratch: string;
  vault: CredentialVault;
  progress: ProgressLogger;
  signal: AbortSignal;
}

export interface ContainerCommand {
  /** The prefix of the command's lines in the log. Null keeps them out of the log. */
  label: string | null;
  line: string;
  timeoutMs: number;
  /** A file in the work tree, of at most 1 MiB, to read after the command exits. */
  outputFilePath?: string;
  instrumentation?: CommandInstrumentation;
}

/** Files and shell lines that observe a command from inside its container. */
export interface CommandInstrumentation {
  /** Executable files, by path relative to the instrumentation directory. */
  files: Record<string, string>;
  /** Shell lines that run before the command. */
  preamble: string[];
}

export interface CommandExecution extends ContainerCommandResult {
  /** The tracked files that the command changed. */
  changes: string[];
  /** Returns the Candidate with `changes` applied. */
  getResult: () => Promise<Candidate>;
  /** Snapshots the work tree, with its new files but without the file at `excludedPath`. */
  takeSnapshot: (excludedPath: string | null) => Promise<WorkTreeSnapshot>;
  /** The content of `outputFilePath`, if the command wrote that file. */
  outputFileContent: Buffer | null;
  /** The files that the command wrote to the work tree, and those of the Candidate. */
  workTree: OverlayLayer;
  /** The instrumentation directory. */
  records: OverlayLayer;
  /**
   * Runs `command` in a new container on the files that this one left, so that its build output is reused. After
   * that, `getResult`, `workTree` and `records` describe the new execution.
   */
  continueWith: (command: ContainerCommand) => Promise<CommandExecution>;
}

/** Creates a writable layer that holds `start` as uncommitted changes, above `setupLayers` (top first). */
export async function createAgentLayers(
  context: ExecutionContext,
  start: Candidate,
  setupLayers: readonly OverlayLayer[],
): Promise<OverlayLayers> {
  const upper = await OverlayLayer.create(context.scratch);
  await materializeCandidate(context.checkout.store, start, upper);
  return stackLayers(context, start, upper, setupLayers);
}

/** Like `createAgentLayers`, but `start` is committed, as in a clean clone. For checks and setup. */
export async function createCommandLayers(
  context: ExecutionContext,
  start: Candidate,
  setupLayers: readonly OverlayLayer[],
): Promise<OverlayLayers> {
  const upper = await OverlayLayer.create(context.scratch);
  if (start.changes.length === 0) return stackLayers(context, start, upper, setupLayers);
  const { files, gitLayer } = await context.commits.getCommit(start);
  await runHostTool("cp", ["-a", "--", `${files.workTree}/.`, upper.workTree]);
  // If setup ran on this commit, its own changes to `.git` stay above the commit's.
  const lowerLayers = setupLayers.includes(gitLayer) ? setupLayers : [gitLayer, ...setupLayers];
  return { ...(await stackLayers(context, start, upper, lowerLayers)), startFiles: files };
}

async function stackLayers(
  { checkout }: ExecutionContext,
  start: Candidate,
  upper: OverlayLayer,
  setupLayers: readonly OverlayLayer[],
): Promise<OverlayLayers> {
  await chownToSandboxUser(upper.root);
  const setup = setupLayers.length > 0 ? new MergedLayers(setupLayers) : null;
  return {
    store: checkout.store,
    base: checkout.base,
    externalContent: checkout.externalContent,
    setup,
    upper,
    start,
  };
}

export function createOverlayMount({ base, externalContent, setup, upper }: OverlayLayers): OverlayMount {
  const lower = [...(setup?.layers ?? []), externalContent?.layer, base].flatMap(
    (layer) => layer?.root ?? [],
  );
  return { lower, upper: upper.root };
}

/** Runs `command` in a new container on `layers`. */
export async function executeCommand(
  context: ExecutionContext,
  layers: OverlayLayers,
  { label, line, timeoutMs, outputFilePath, instrumentation }: ContainerCommand,
  access: Pick<ContainerRequest, "network" | "env">,
): Promise<CommandExecution> {
  const { sandbox, vault, progress, signal, scratch } = context;
  const records = layers.upper.openSibling(INSTRUMENTATION_DIRECTORY_NAME);
  if (instrumentation) await writeInstrumentation(records.workTree, instrumentation.files);
  // The preamble shares the command's first line, so that the shell's messages keep their line numbers.
  const container = await sandbox.startContainer({
    overlay: createOverlayMount(layers),
    args: buildShellArgs([...(instrumentation?.preamble ?? []), line].join("; ")),
    ...access,
  });
  try {
    const onLine = (text: string): void => {
      if (label !== null) progress.logLine(`${label} | ${text}`);
    };
    const result = await watchCommand(container, { timeoutMs, signal, vault, onLine });
    const changes = await listTrackedChanges(layers);
    const isOutputReadable =
      outputFilePath !== undefined && (layers.upper.stat(outputFilePath)?.size ?? Infinity) <= MIB;
    const getResult = (): Promise<Candidate> => applyChanges(layers, changes);
    return {
      ...result,
      changes,
      getResult,
      takeSnapshot: (excludedPath) => takeSnapshot(layers, excludedPath),
      outputFileContent: isOutputReadable ? layers.upper.read(outputFilePath) : null,
      workTree: layers.upper,
      records,
      async continueWith(command): Promise<CommandExecution> {
        // An overlay's upper layer must not be mounted twice.
        await container.remove();
        layers.upper.clearCache();
        // Moving it away follows no symlink that the command left in its place.
        if (records.stat("."))
          await rename(records.workTree, join(await mkdtemp(join(scratch, "used-")), "records"));
        return executeCommand(context, layers, command, access);
      },
    };
  } finally {
    sandbox.releaseContainer(container);
  }
}

async function takeSnapshot(layers: OverlayLayers, excludedPath: string | null): Promise<WorkTreeSnapshot> {
  const scan = await new WorkTreeScanner(layers).scan(excludedPath);
  // Storing the files would fill the volume, and the journal may be on it.
  if (!hasDiskSpace(layers.upper, scan.accepted))
    throw createDiskFullError(`${dirname(layers.upper.root)} has no space for the changed files`);
  return createSnapshot(layers, scan);
}

async function writeInstrumentation(directory: string, files: Record<string, string>): Promise<void> {
  await mkdir(directory);
  await Promise.all(
    Object.entries(files).map(async ([path, content]) => {
      await mkdir(dirname(join(directory, path)), { recursive: true });
      await writeFile(join(directory, path), content, { mode: 0o755 });
    }),
  );
  await chownToSandboxUser(directory);
}

async function applyChanges({ store, upper, start }: OverlayLayers, paths: string[]): Promise<Candidate> {
  const entries = await store.addFiles(
    start.tree,
    upper.workTree,
    paths.filter((path) => upper.hasFile(path)),
  );
  const edits = paths.map((path) => ({ path, after: entries.get(path) ?? null }));
  return store.createCandidate(await store.editTree(start.tree, edits));
}
