import { createReadStream, readFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import {
  isError,
  toDiagnostic,
  getErrorMessage,
  DiagnosticError,
  createWarningDiagnostic,
  type Diagnostic,
} from "../../core/diagnostic.ts";
import { KIB, LIMITS } from "../../core/limits.ts";
import type { Plan } from "../../core/plan.ts";
import type { RunResult } from "../../core/result.ts";
import { getExitCode, getStatusForCode, RECEIPT_PATH } from "../../core/status.ts";
import type { RunMode } from "../../engine/context.ts";
import { RunDirectory } from "../../engine/run-directory.ts";
import { CancellationHandler } from "../../engine/process-handlers.ts";
import { cleanUpScratch } from "../../sandbox/cleanup.ts";
import { resolveGitHubCredentials } from "../../github/resolve-credentials.ts";
import { parseRunId, generateRunId } from "../../core/run-id.ts";
import { runPlan } from "../../engine/run.ts";
import { readStreamWithLimit } from "../../net/body.ts";
import { formatPatchInstructions } from "../../report/patch.ts";
import { buildRunReport } from "../../report/run.ts";
import { renderTerminalText } from "../../report/terminal.ts";
import { createScratch, findScratchDirectories } from "../../sandbox/scratch.ts";
import { createDockerState } from "../../sandbox/docker-state.ts";
import { RepositoryClone } from "../../workspace/clone.ts";
import { createLocalSource, findRepositoryRoot, type LocalSource } from "../../workspace/sources/local.ts";
import { loadCliConfig, type CliConfigOptions } from "../load-config.ts";
import { getRunRoot, openStoredRun, type RunLocation } from "../stored-run.ts";
import type { Terminal } from "../terminal.ts";
import { resolveVerificationRange } from "../verification-range.ts";
import { toVerificationPlan } from "../../plan/queries.ts";

export interface RunCommandOptions extends CliConfigOptions, RunLocation {
  repo: string;
  /** For `reconcile`. */
  receipt?: string;
  wait?: boolean;
  /** For `resume`. */
  approve?: string | true;
  /** For `verify`: the commit to check, and the revision to compare it with. */
  head?: string;
  base?: string;
}

/** Executes `run`, `resume` or `reconcile`, or `verify` if `options.head` is set. */
export async function executeRunCommand(
  options: RunCommandOptions,
  terminal: Terminal,
  kind: RunMode["kind"] = "run",
): Promise<number> {
  return startCliRun(options, terminal, kind).catch((error: unknown) =>
    printRunRejection([toDiagnostic(error)], terminal),
  );
}

function printRunRejection(diagnostics: Diagnostic[], terminal: Terminal): number {
  terminal.printResult(createRejectedRunResult(diagnostics), "", diagnostics);
  return getExitCode(diagnostics);
}

async function startCliRun(
  options: RunCommandOptions,
  terminal: Terminal,
  kind: RunMode["kind"],
): Promise<number> {
  const { env } = process;
  const { vault } = terminal;
  const {
    GITHUB_TOKEN: token = "",
    GITHUB_APP_ID: appId = "",
    GITHUB_APP_PRIVATE_KEY: appPrivateKey = "",
  } = env;
  const github = resolveGitHubCredentials(
    { apiUrl: env.GITHUB_API_URL || "https://api.github.com", token, appId, appPrivateKey },
    vault,
  );
  const runId = parseRunId(options.runId ?? generateRunId());
  if (kind !== "run") openStoredRun(options, vault);
  const runMode: RunMode =
    kind === "run"
      ? { kind }
      : {
          kind,
          receipt: await readReceiptFile(options.receipt),
          approval: options.approve
            ? {
                digest: options.approve === true ? null : options.approve,
                approver: env.USER ?? "the operator",
              }
            : null,
          shouldWait: options.wait ?? false,
          historyLossReason: null,
        };
  const credentials =
    kind === "reconcile" || options.approve
      ? "no_model"
      : options.head === undefined
        ? "required"
        : "skipped";
  const { plan, diagnostics } = await loadCliConfig(options, credentials, terminal);
  if (!plan) return printRunRejection(diagnostics, terminal);

  using cancellation = new CancellationHandler();
  const root = await findRepositoryRoot(options.repo, env);
  const source = createLocalSource(root, env, cancellation.signal);
  if (kind === "run" && (await source.hasUncommittedChanges())) {
    diagnostics.push(
      createWarningDiagnostic(
        "TARGET_MISMATCH",
        "The clone has uncommitted changes, which were left out. Commit them to include them in the run.",
      ),
    );
  }
  const runRoot = getRunRoot(options);
  const directory = new RunDirectory(runRoot, runId, vault);
  const dockerState = createDockerState();
  const staleDirectories = findScratchDirectories(tmpdir(), directory.path);
  if (staleDirectories.length > 0) {
    // A killed process may have left the disk full. The lock proves that it no longer runs.
    using resources = new DisposableStack();
    resources.use(await directory.acquireLock());
    await Promise.all(staleDirectories.map((path) => cleanUpScratch(path, { dockerState })));
  }
  const scratch = await createScratch(tmpdir(), directory.path);
  try {
    const result = await runPlan({
      ...(await resolvePlanAndHead(plan, options, source)),
      runMode,
      runId,
      runRoot,
      vault,
      github,
      warnings: diagnostics,
      clone: await RepositoryClone.create(scratch, source),
      host: { scratch, env, privateDirectories: [root, runRoot, homedir()], dockerState },
      progress: terminal,
      cancellation: cancellation.signal,
      logUrl: null,
    });
    const internalErrors = result.diagnostics.filter(({ stack }) => stack);
    terminal.printResult(
      result,
      formatRunOutput(result, options.head === undefined ? root : null),
      internalErrors,
    );
    return cancellation.getExitCode(result);
  } finally {
    terminal.printDiagnostics(
      await cleanUpScratch(scratch, { dockerState, cancellation: cancellation.signal }),
    );
  }
}

async function readReceiptFile(file: string | undefined): Promise<Buffer | null> {
  if (file === undefined) return null;
  try {
    const bytes = await readStreamWithLimit(createReadStream(file), LIMITS.receiptBytes);
    if (!bytes) throw new Error(`the file is larger than ${LIMITS.receiptBytes / KIB} KiB`);
    return bytes;
  } catch (error) {
    throw new DiagnosticError(
      "EVIDENCE_UNAVAILABLE",
      `Cannot read the receipt: ${getErrorMessage(error)}. Check --receipt.`,
      { file, path: RECEIPT_PATH },
    );
  }
}

/** `verify` checks the diff between `head` and its merge base, as a pull request would show it. */
async function resolvePlanAndHead(
  plan: Plan,
  { head, base }: RunCommandOptions,
  source: LocalSource,
): Promise<{ plan: Plan; head: string | null }> {
  if (head === undefined) return { plan, head: null };
  const { baseCommit, headCommit } = await resolveVerificationRange(plan, { base, head }, source);
  return { plan: toVerificationPlan(plan, baseCommit), head: headCommit };
}

/** `root` is the clone in which to apply an unpublished change, or null to omit those instructions. */
function formatRunOutput(result: RunResult, root: string | null): string {
  const report = `\n${renderTerminalText(buildRunReport(result, null))}\nRun directory: ${result.runDirectory}\n`;
  const { patch, externalEffects } = result;
  return root && patch && externalEffects === "none"
    ? `${report}\n${formatPatchInstructions(readFileSync(patch, "utf8"), patch, root)}`
    : report;
}

/** Returns the `--json` output for a rejected request. It has the main keys of a `RunResult`, so that a script reads both. */
function createRejectedRunResult(diagnostics: Diagnostic[]): object {
  const status = getStatusForCode(diagnostics.find(isError)?.code ?? "INTERNAL_ERROR");
  const usage = { modelCalls: 0, totalTokens: 0, costUsd: 0 };
  return { status, externalEffects: "none", pullRequestUrl: null, diagnostics, checks: [], usage };
}
