import { DiagnosticError } from "../core/diagnostic.ts";
import type { CommandRole } from "../core/iteration.ts";
import { KIB, LIMITS } from "../core/limits.ts";
import type { CompactStep } from "../core/plan.ts";
import { quoteShellWord } from "../util/shell.ts";
import { runWithRustRegex } from "../util/rust-regex.ts";
import { truncateMiddle, pluralize } from "../util/text.ts";
import type { CallCost } from "../journal/entry.ts";
import { NEW_PROCESS_GROUP } from "../sandbox/processes.ts";
import { OUTPUT_DIRECTORY } from "../sandbox/restrictions.ts";
import { getCommandCredentialRef } from "../vault/vault.ts";
import {
  logStepProgress,
  type AgentStepContext,
  type CommandProvider,
  type StepOptions,
} from "./step-context.ts";
import { Transcript, type AgentPrompt } from "./context/transcript.ts";
import { buildBasePrompt, getPromptInputs, appendPromptInputs } from "./prompt.ts";
import { createStepTimeoutError } from "./limits/time-limit.ts";
import { getShell } from "./tools/container.ts";

/** Linux limits one argument to 128 KiB. */
const MAX_PROMPT_BYTES = { argument: 120 * KIB, stdin: 512 * KIB };
const DEFAULT_TIMEOUT_MS = 3_600_000;
const READ_TIMEOUT_MS = 10_000;
const MIN_TIMEOUT_MS = 1000;
const NOT_RUNNABLE_EXIT_CODES = [126, 127];

interface ProviderOutput {
  /** Null if the program timed out. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  oomMessage: string | null;
}

/**
 * Runs the provider's program in the step's container and returns its stdout. Throws PROVIDER_UNAVAILABLE if it
 * fails.
 */
export async function runCommandProvider(
  stepContext: AgentStepContext,
  provider: CommandProvider,
): Promise<string> {
  const { role } = provider;
  const { step, options, round, snapshots, budgetTracker, vault, signal, stopSchedulingSignal } = stepContext;
  // A judge is part of the verification, so it may use the time that is reserved for the checks.
  const getTimeLeftMs = (): number => (step.kind === "task" ? stepContext.getAgentTimeLeftMs() : Infinity);
  if (getTimeLeftMs() < MIN_TIMEOUT_MS)
    throw new DiagnosticError("DEADLINE", describeWallTimeLimit(stepContext, role, "was not started"));
  const prompt = buildCommandPrompt(stepContext, role);
  const transcript = new Transcript(stepContext.transcriptDirectory, step.id, vault);
  transcript.append({ type: "start", prompt, round });

  // The program's usage is unknown in advance. It starts if its prompt fits the budget, and is charged afterwards.
  const promptLength = prompt.system.length + prompt.opening.length;
  const request = {
    stepId: step.id,
    worstCase: computeCommandCost(role, Math.ceil(promptLength / 4)),
    isRetry: false,
  };
  const reservation = await budgetTracker.reserveCall(
    request,
    AbortSignal.any([signal, stopSchedulingSignal]),
    options.tokenLimit,
  );
  logStepProgress(stepContext, `call ${reservation.callNumber}, to ${role.id}`);
  snapshots?.recordFinalCallCount(0);
  const configuredTimeoutMs = getTimeoutMs(role, options);
  const timeoutMs = Math.min(configuredTimeoutMs, getTimeLeftMs());
  const { exitCode, stdout, stderr, oomMessage } = await executeProvider(
    stepContext,
    provider,
    prompt,
    timeoutMs,
  ).catch((error: unknown) => {
    reservation.recordCost(null);
    throw error;
  });
  const estimatedTokens = NOT_RUNNABLE_EXIT_CODES.includes(exitCode ?? 0)
    ? 0
    : Math.ceil((promptLength + stdout.length) / 4);
  reservation.recordCost(
    computeCommandCost(role, (await parseReportedTokens(role, [stdout, stderr])) ?? estimatedTokens),
  );
  transcript.append({ type: "output", stdout, stderr });
  if (exitCode === 0) return stdout;
  if (exitCode === null && !oomMessage && timeoutMs < configuredTimeoutMs) {
    // NODE_LIMIT ends only the step, so its files are kept and the checks decide the outcome.
    const outcome = `was killed after ${pluralize(Math.round(timeoutMs / 1000), "second")}`;
    throw new DiagnosticError("NODE_LIMIT", describeWallTimeLimit(stepContext, role, outcome));
  }
  if (exitCode === null && !oomMessage && configuredTimeoutMs === options.timeLimit?.max)
    throw createStepTimeoutError(step.id, options.timeLimit);

  const failure =
    exitCode === null
      ? `did not end within ${pluralize(configuredTimeoutMs / 1000, "second")}`
      : `exited with ${exitCode}`;
  const installRemedy =
    exitCode === 127 ? " Install the program on the runner, or add its directory to `mounts`." : "";
  const remedy = oomMessage ? ` ${oomMessage}` : installRemedy;
  throw new DiagnosticError(
    "PROVIDER_UNAVAILABLE",
    `\`${role.argv[0] ?? ""}\` ${failure}.${remedy} ${truncateMiddle(stderr.trim(), 400)}`.trim(),
  );
}

function describeWallTimeLimit({ plan }: AgentStepContext, { argv }: CommandRole, outcome: string): string {
  return `\`${argv[0] ?? ""}\` ${outcome}, because the remaining wall time is reserved for the checks. Raise ${plan.limitNames.wallTimeMs}.`;
}

/** The step's time limit is applied as the program's timeout, so that the usage it has printed is still read. */
function getTimeoutMs({ timeoutMs }: CommandRole, { timeLimit }: StepOptions): number {
  return Math.min(timeoutMs ?? timeLimit?.max ?? DEFAULT_TIMEOUT_MS, timeLimit?.max ?? Infinity);
}

function buildCommandPrompt(stepContext: AgentStepContext, { argv }: CommandRole): AgentPrompt {
  const basePrompt = buildBasePrompt(
    stepContext.plan,
    stepContext.step as Exclude<AgentStepContext["step"], CompactStep>,
    stepContext.options,
  );
  const maxBytes = argv.some((word) => word.includes("{prompt}"))
    ? MAX_PROMPT_BYTES.argument
    : MAX_PROMPT_BYTES.stdin;
  const { system, opening } = appendPromptInputs(
    basePrompt,
    getPromptInputs(stepContext),
    maxBytes - Buffer.byteLength(basePrompt.system + basePrompt.opening),
  );
  const removeNul = (text: string): string => text.replaceAll("\0", "");
  // Without a `{system}` placeholder, the system prompt is prepended so that the program still gets the constraints.
  return argv.some((word) => word.includes("{system}"))
    ? { system: removeNul(system), opening: removeNul(opening) }
    : { system: "", opening: removeNul(`${system}\n\n${opening}`) };
}

async function executeProvider(
  stepContext: AgentStepContext,
  { role, tier }: CommandProvider,
  { system, opening }: AgentPrompt,
  timeoutMs: number,
): Promise<ProviderOutput> {
  const { step, options, vault, signal, reclaimDiskSpace } = stepContext;
  const values: Record<string, string> = {
    prompt: opening,
    system,
    model: role.model,
    tier,
    node: step.id,
  };
  // Substituted in one pass, so that a placeholder inside a prompt is not expanded.
  const argv = role.argv.map((word) =>
    word.replace(/\{(prompt|system|model|tier|node)\}/g, (_, name: string) => values[name] ?? ""),
  );
  const exports = role.variables.map(
    (name) => `export ${name}=${quoteShellWord(vault.getSecret(getCommandCredentialRef(name), "command"))}\n`,
  );
  const stdin = `${OUTPUT_DIRECTORY}/stdin`;
  const stdout = `${OUTPUT_DIRECTORY}/stdout`;
  const stderr = `${OUTPUT_DIRECTORY}/stderr`;
  const script = `${exports.join("")}cd ${quoteShellWord(`./${options.workingDirectory}`)} || exit
printf %s ${quoteShellWord(role.promptOnStdin ? opening : "")} >${stdin}
${NEW_PROCESS_GROUP} /bin/sh -c 'exec "$@"' sh ${argv.map(quoteShellWord).join(" ")} <${stdin} >${stdout} 2>${stderr}`;

  const shell = getShell(stepContext);
  const { exitCode, hasTimedOut, oomMessage } = await shell.runCommand(script, { timeoutMs, signal });
  // A program prints its result and usage last, so the tail is kept. The start of a truncated tail is dropped, since
  // it could hold part of a secret.
  const maxBytes = LIMITS.commandOutputBytes;
  const readOutput = async (file: string): Promise<string> => {
    const { output } = await shell.run(`tail -c ${maxBytes} ${file} 2>/dev/null || :`, {
      timeoutMs: READ_TIMEOUT_MS,
      signal,
    });
    return vault.redactText(output.toString()).slice(output.length < maxBytes ? 0 : 16 * KIB);
  };
  const outputs = { stdout: await readOutput(stdout), stderr: await readOutput(stderr) };
  await reclaimDiskSpace?.();
  return { exitCode: hasTimedOut ? null : exitCode, ...outputs, oomMessage };
}

async function parseReportedTokens({ usagePattern }: CommandRole, outputs: string[]): Promise<number | null> {
  if (usagePattern === null) return null;
  const captures = await runWithRustRegex(usagePattern, (regex) =>
    outputs.map((text) => regex.captures(text)?.get[1]?.value.replace(/[,_]/g, "") ?? ""),
  );
  const digits = captures.find((capture) => /^\d{1,15}$/.test(capture));
  return digits === undefined ? null : Number(digits);
}

function computeCommandCost({ costPerThousandTokensUsd: rate }: CommandRole, tokens: number): CallCost {
  return { tokens, costUsd: rate === null ? null : (tokens / 1000) * rate };
}
