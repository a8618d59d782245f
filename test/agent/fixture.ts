import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentStepContext } from "../../src/agent/step-context.ts";
import { runAgentStep } from "../../src/agent/run-step.ts";
import { BudgetTracker } from "../../src/budget/tracker.ts";
import { computeUsage } from "../../src/budget/usage.ts";
import type { DiagnosticCode } from "../../src/core/diagnostic.ts";
import type { AgentStep, Budgets, Plan } from "../../src/core/plan.ts";
import type { ContextBounds, Model, Role } from "../../src/core/role.ts";
import { resolveStepOptions } from "../../src/engine/steps/step-options.ts";
import { Journal } from "../../src/journal/journal.ts";
import type { Shell } from "../../src/sandbox/shell.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { expect } from "vitest";
import {
  done,
  startScriptedModel,
  type RecordedModelRequest,
  type ModelScript,
  type ScriptedTurn,
} from "../helpers/model.ts";
import { createPlan, createRole } from "../helpers/plan.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

export const MODEL_API_KEY = "key-7f3a9c1e5b2d4806";

export interface AgentFixtureOptions {
  model?: Partial<Model>;
  context?: Partial<ContextBounds>;
  role?: Partial<Role>;
  budgets?: Partial<Budgets>;
  plan?: Partial<Plan>;
  shell?: Shell;
}

/** Starts a run with a scripted model, whose agent steps the test runs individually. */
export async function startAgentFixture(script: ModelScript, options: AgentFixtureOptions = {}) {
  const stack = new AsyncDisposableStack();
  const model = stack.use(await startScriptedModel(script));
  const directory = stack.use(createTempDirectory()).path;
  const vault = new CredentialVault();
  vault.bindCredential("model-key", "provider", MODEL_API_KEY);
  const journal = stack.use(new Journal(join(directory, "journal.jsonl"), vault));
  const role = createRole({
    model: { ...createRole().model, baseUrl: model.url, credentialRef: "model-key", ...options.model },
    context: { ...createRole().context, ...options.context },
    ...options.role,
  });
  const plan = createPlan({
    roles: [role],
    budgets: { ...createPlan().budgets, ...options.budgets },
    ...options.plan,
  });
  const budgetTracker = new BudgetTracker(journal, plan);
  const logLines: string[] = [];
  const completedStepIds: string[] = [];
  const { signal } = new AbortController();
  const readRunFile = (name: string) => readFileSync(join(directory, name), "utf8");

  return {
    requests: model.requests,
    vault,
    journal,
    logLines,
    readRunFile,
    getUsage: () => computeUsage(journal.entries),
    runStep: ({ step = plan.steps[0] as AgentStep, ...overrides }: Partial<AgentStepContext> = {}) =>
      runAgentStep({
        plan,
        step,
        options: resolveStepOptions(plan, step),
        trigger: { kind: "start" },
        round: completedStepIds.filter((id) => id === step.id).length,
        snapshots: null,
        inputSections: [],
        engineSections: [],
        inputs: [],
        diff: null,
        shell: options.shell ?? null,
        transcriptDirectory: directory,
        journal,
        budgetTracker,
        vault,
        progress: { startSection: () => {}, logLine: (line) => void logLines.push(line) },
        signal,
        stopSchedulingSignal: signal,
        getAgentTimeLeftMs: () => Infinity,
        validateCheckDefinition: () => Promise.resolve(null),
        ...overrides,
      }).finally(() => completedStepIds.push(step.id)),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

/** Returns the tool results in `request`, which must use `openai-completions`. */
export function parseToolResults(request: RecordedModelRequest | undefined): string[] {
  const { messages } = JSON.parse(request?.text ?? "") as { messages: { role: string; content: string }[] };
  return messages.filter(({ role }) => role === "tool").map(({ content }) => content);
}

/** Returns the result that the model receives for the single tool call of `turn`. */
export async function getToolResult(turn: ScriptedTurn, options: AgentFixtureOptions) {
  await using run = await startAgentFixture([turn, done()], options);
  expect(await run.runStep()).toMatchObject({ status: "completed" });
  return parseToolResults(run.requests[1])[0] ?? "";
}

export function matchHaltedOutcome(code: DiagnosticCode, message: string | RegExp = "") {
  return { status: "halted", diagnostic: { code, message: expect.stringMatching(message) } };
}

export async function runShell(shell: Shell, script: string) {
  const { output } = await shell.run(script, { timeoutMs: 30_000, signal: new AbortController().signal });
  return output.toString("latin1");
}

export const isCompaction = ({ text }: RecordedModelRequest) => text.includes("You summarise");
