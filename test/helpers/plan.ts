import { compileTestParameters } from "../../src/checks/kinds/command.ts";
import { DEFAULT_LIMIT_NAMES } from "../../src/config/resolve/budgets.ts";
import {
  DEFAULT_CHECKOUT,
  type Check,
  type CheckStep,
  type Plan,
  type TaskStep,
} from "../../src/core/plan.ts";
import type { Role } from "../../src/core/role.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../../src/core/runtime.ts";

export const PLATFORM = process.arch === "arm64" ? "linux/arm64" : "linux/amd64";
export const DOCKER_SOCKET = (process.env.DOCKER_HOST ?? "unix:///var/run/docker.sock").replace(
  "unix://",
  "",
);

export function createRuntime(overrides: Partial<Runtime> = {}): Runtime {
  return { ...DEFAULT_RUNTIME, dockerSocket: DOCKER_SOCKET, platform: PLATFORM, ...overrides };
}

export function createRole(overrides: Partial<Role> = {}): Role {
  return {
    id: "builder",
    model: {
      provider: "scripted",
      id: "scripted-1",
      api: "openai-completions",
      baseUrl: "http://127.0.0.1:9",
      credentialRef: null,
      thinking: "off",
      reasoning: false,
      contextWindow: 200_000,
      maxTokens: 8192,
      price: null,
      authHeader: false,
      headers: {},
    },
    fallbacks: [],
    tools: ["read", "write", "edit", "bash"],
    context: {
      mode: "proven_bound",
      workingWindowCeiling: 98_304,
      maxRequestBytes: 65_536,
      serviceMargin: 32_768,
      toolReserve: 16_384,
      maxOutputTokens: 1024,
    },
    mcp: null,
    ...overrides,
  };
}

export function createTaskStep(id: string, overrides: Partial<TaskStep> = {}): TaskStep {
  const base = { id, dependsOn: [], phase: null, runtimeId: "default" };
  return {
    kind: "task",
    ...base,
    roleId: "builder",
    prompt: `Do ${id}.`,
    onRepair: "continue",
    ...overrides,
  };
}

/** Returns a command check with the default parameters. */
export function createCommand(command: Check<"command">["command"], timeoutMs = 60_000): Check<"command"> {
  return { kind: "command", command, timeoutMs, ...compileTestParameters({}) };
}

export function createCheckStep(id: string, check: Check, overrides: Partial<CheckStep> = {}): CheckStep {
  const base = { id, dependsOn: ["author"], phase: null, runtimeId: "default" };
  return { kind: "check", ...base, checkId: id, check, required: true, repairedBy: ["author"], ...overrides };
}

export function createPlan(overrides: Partial<Plan> = {}): Plan {
  return {
    name: "example",
    goal: "Make the example work.",
    contractHash: "c".repeat(64),
    taskHash: "d".repeat(64),
    target: { repository: "acme/app", baseRevision: "main", sourceRevision: "v1" },
    scope: { writable: ["src"], protected: [], guardsCommands: false, guardsInlineTests: false },
    checkout: DEFAULT_CHECKOUT,
    readsRepositoryInstructions: true,
    iteration: null,
    skipIfPassing: false,
    instructions: [],
    roles: [createRole()],
    runtimes: [createRuntime()],
    phases: [],
    steps: [createTaskStep("author")],
    budgets: {
      wallTimeMs: 600_000,
      drainReserveMs: 120_000,
      totalTokens: 1_000_000,
      maxCostUsd: null,
      maxModelCalls: 20,
      maxConcurrency: 1,
      maxFormatRepairs: 1,
      maxImplementationRepairs: 2,
      maxTransportRetries: 1,
      enforcement: { wallTime: "hard_admission", tokens: "hard_admission" },
    },
    stop: { maxAttempts: 4, repeatFailureLimit: 2 },
    limitNames: DEFAULT_LIMIT_NAMES,
    submissionPath: null,
    publication: null,
    provenance: [],
    ...overrides,
  };
}
