import { computeDomainHash } from "../../../util/hash.ts";
import {
  DEFAULT_CHECKOUT,
  type Instruction,
  type Plan,
  type PublicationTarget,
  type Step,
} from "../../../core/plan.ts";
import type { Role } from "../../../core/role.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../../../core/runtime.ts";
import { addInlineTestGuard } from "../../../core/scope.ts";
import { pickCommonBudgets, DEFAULT_LIMIT_NAMES } from "../../resolve/budgets.ts";
import { compileLocalCheck } from "../../../checks/registry.ts";
import { compileSetup } from "../../resolve/setup.ts";
import type { LoadRequest } from "../../load-request.ts";
import { buildDefaultPublication, type ResolvedTarget } from "../../resolve/target.ts";
import { needsCommandGuard } from "../../../plan/queries.ts";
import { buildCommandsGoal, compileTaskpackCommands } from "./commands.ts";
import { DEFAULT_TASKPACK_LIMITS } from "./defaults.ts";
import type { Taskpack } from "./schema.ts";

const DEFAULT_PROMPTS = {
  author: "Reach the goal with the smallest sound change. Run the checks yourself before you end.",
  reviewer: "Judge whether the change reaches the goal soundly, and does not merely get round the checks.",
};

interface ResolvedTaskpack extends ResolvedTarget {
  roles: Role[];
  instructions: Instruction[];
}

/** Compiles a Taskpack that has no errors to a Plan. */
export function compileTaskpack(taskpack: Taskpack, resolved: ResolvedTaskpack, request: LoadRequest): Plan {
  const { metadata, spec } = taskpack;
  const { roles, instructions, target, targetBranch } = resolved;
  const limits = { ...DEFAULT_TASKPACK_LIMITS, ...spec.limits };
  const isPriced = roles.every(({ model, fallbacks }) => [model, ...fallbacks].every(({ price }) => price));
  const steps = compileSteps(spec);
  const contractHash = computeDomainHash("loopwright.dev/taskpack/v1alpha1", taskpack);
  return {
    name: metadata.name,
    goal:
      typeof spec.goal === "object"
        ? `${spec.goal.candidate}\nChange nothing, and end as no_change, if: ${spec.goal.noChange}`
        : (spec.goal ?? buildCommandsGoal(spec)),
    contractHash,
    taskHash: computeDomainHash("loopwright.dev/taskpack/v1alpha1", {
      ...taskpack,
      spec: { ...spec, limits: null },
    }),
    target,
    checkout: { ...DEFAULT_CHECKOUT, ...spec.checkout },
    scope: addInlineTestGuard(
      {
        writable: spec.scope.writable,
        protected: [...(spec.scope.protected ?? []), ...instructions.map(({ id }) => id)],
        guardsCommands: needsCommandGuard(steps),
      },
      spec.skipIfPassing,
    ),
    instructions,
    readsRepositoryInstructions: roles.length > 0,
    roles,
    runtimes: [compileRuntime(spec)],
    phases: [],
    steps,
    budgets: {
      ...pickCommonBudgets(limits),
      totalTokens: spec.limits?.totalTokens ?? (isPriced ? null : limits.totalTokens),
      maxCostUsd: isPriced ? limits.maxCostUsd : null,
      drainReserveMs: 0,
      enforcement: { wallTime: "hard_admission", tokens: "hard_admission" },
    },
    stop: { maxAttempts: limits.maxAttempts, repeatFailureLimit: 2 },
    limitNames: { ...DEFAULT_LIMIT_NAMES, setupInputs: "setup.rerunOn" },
    iteration: null,
    skipIfPassing: spec.skipIfPassing ?? spec.goal === undefined,
    submissionPath: null,
    publication: compilePublication(taskpack, targetBranch, request),
    triggers: { issue: spec.triggers?.issue ?? false, label: spec.triggers?.label ?? null },
    provenance: [{ label: "Taskpack", value: `sha256:${contractHash}` }],
  };
}

function compileSteps(spec: Taskpack["spec"]): Step[] {
  const { verification, models, roles = {} } = spec;
  const listIds = (steps: Step[]): string[] => steps.map(({ id }) => id);
  const common = { phase: null, runtimeId: DEFAULT_RUNTIME.id };
  const before = compileTaskpackCommands(spec, "before", { dependsOn: [], repairedBy: [] });
  const author: Step = {
    ...common,
    kind: "task",
    id: "author",
    roleId: "author",
    dependsOn: listIds(before),
    prompt: roles.author?.prompt ?? DEFAULT_PROMPTS.author,
    onRepair: "continue",
  };
  const authors = models ? [author] : [];
  const repairedBy = listIds(authors);
  const changeStepIds = listIds(models ? authors : before);
  const after = compileTaskpackCommands(spec, "after", { dependsOn: changeStepIds, repairedBy });
  const verificationFields = { ...common, dependsOn: [...changeStepIds, ...listIds(after)], repairedBy };
  const checks = verification.localChecks.map((check): Step => ({
    ...verificationFields,
    kind: "check",
    id: check.id,
    checkId: check.id,
    check: compileLocalCheck(check),
    required: check.required ?? true,
  }));
  const steps = [...before, ...authors, ...after, ...checks];
  if (roles.reviewer === undefined) return steps;
  const prompt = roles.reviewer?.prompt ?? DEFAULT_PROMPTS.reviewer;
  const dependsOn = listIds([author, ...after, ...checks]);
  return [
    ...steps,
    {
      ...verificationFields,
      kind: "review",
      id: "reviewer",
      roleId: "reviewer",
      dependsOn,
      prompt,
      required: true,
    },
  ];
}

function compileRuntime({ setup, sandbox = {} }: Taskpack["spec"]): Runtime {
  const {
    image,
    networkMode,
    env = {},
    memoryMb = DEFAULT_RUNTIME.memoryMiB,
    pids = DEFAULT_RUNTIME.processes,
  } = sandbox;
  return {
    ...DEFAULT_RUNTIME,
    image: image === undefined ? null : { reference: image, digest: image.split("@")[1] ?? null },
    setup: compileSetup(setup),
    network: networkMode === "bridge",
    env,
    memoryMiB: memoryMb,
    processes: pids,
  };
}

function compilePublication(
  { metadata, spec }: Taskpack,
  targetBranch: string,
  request: LoadRequest,
): PublicationTarget | null {
  const { mode, requireApproval: requiresApproval = false, ...overrides } = spec.publication ?? {};
  if (mode === "disabled") return null;
  const goal = typeof spec.goal === "object" ? spec.goal.candidate : (spec.goal ?? buildCommandsGoal(spec));
  return {
    ...buildDefaultPublication({ name: metadata.name, goal, targetBranch }, request),
    ...overrides,
    requiresApproval,
    targetBranch,
  };
}
