import { computeDomainHash } from "../../../util/hash.ts";
import {
  isAgentStep,
  getById,
  DEFAULT_CHECKOUT,
  type Instruction,
  type Plan,
  type PublicationTarget,
} from "../../../core/plan.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../../../core/runtime.ts";
import { addInlineTestGuard } from "../../../core/scope.ts";
import { pickCommonBudgets, DEFAULT_LIMIT_NAMES } from "../../resolve/budgets.ts";
import type { LoadRequest } from "../../load-request.ts";
import { needsCommandGuard } from "../../../plan/queries.ts";
import { CONTEXT_LIMIT_NAMES } from "./model.ts";
import type { ControllerConfig } from "./controller-schema.ts";
import { getRuntimeExtensions } from "./digests.ts";
import type { BoundStep } from "./handlers.ts";
import type { RuntimeProfile } from "./profile-schema.ts";
import type { TrustedRegistry } from "./registry-schema.ts";
import type { BoundRole } from "./roles.ts";
import { compileBoundSteps } from "./steps.ts";
import { getDefaultPullRequestNaming } from "../../resolve/target.ts";

export interface ControllerBindings {
  roles: BoundRole[];
  steps: BoundStep[];
  instructions: Instruction[];
}

/** Compiles a config and a registry that have no errors to a Plan. */
export function compileController(
  { spec }: ControllerConfig,
  registry: TrustedRegistry,
  bindings: ControllerBindings,
  request: LoadRequest,
): Plan {
  const { task, controls } = spec;
  const { goal, taskpack, target, scope, budgets, acceptance, trustedContext } = task.spec;
  const steps = compileBoundSteps(bindings.steps, bindings.roles, acceptance.required, registry.spec);
  const pinnedPaths =
    request.registry && "secret" in request.registry ? trustedContext.resources.map(({ path }) => path) : [];
  const contractHash = computeDomainHash("loopwright.dev/task-contract/v1alpha1", task);

  return {
    name: taskpack,
    goal,
    contractHash,
    taskHash: computeDomainHash("loopwright.dev/task-contract/v1alpha1", {
      ...task,
      spec: { ...task.spec, budgets: null },
    }),
    target: {
      repository: target.repository,
      baseRevision: target.baseRevision,
      sourceRevision: target.sourceRevision,
      branch: spec.publication?.mode === "pull_request" ? spec.publication.targetBranch : undefined,
    },
    scope: addInlineTestGuard({
      writable: scope.writable,
      protected: [...new Set([...scope.protected, ...pinnedPaths])],
      guardsCommands: needsCommandGuard(steps),
    }),
    checkout: DEFAULT_CHECKOUT,
    readsRepositoryInstructions: false,
    iteration: null,
    skipIfPassing: bindings.steps.some(
      ({ handler }) => handler.kind === "command" && handler.parameters.skipIfPassing,
    ),
    instructions: bindings.instructions,
    roles: bindings.roles
      .map(({ role }) => role)
      .filter(({ id }) => steps.some((step) => isAgentStep(step) && step.roleId === id)),
    runtimes: registry.spec.runtimeProfiles
      .filter(({ id }) => steps.some((step) => step.runtimeId === id))
      .map(compileRuntime),
    phases: [],
    steps,
    budgets: {
      ...pickCommonBudgets(budgets),
      maxCostUsd: null,
      drainReserveMs: controls.drainReserveMs,
      enforcement: { wallTime: budgets.enforcement.wallTime, tokens: budgets.enforcement.tokens },
    },
    stop: { maxAttempts: controls.maxAttempts, repeatFailureLimit: controls.repeatFailureLimit },
    limitNames: {
      ...DEFAULT_LIMIT_NAMES,
      ...CONTEXT_LIMIT_NAMES,
      gatePollTimeMs: "maxPollMs",
      setupInputs: "setup.rerunOn",
    },
    submissionPath: controls.submission.path,
    publication: compilePublication(spec, registry),
    provenance: [
      { label: "Registry", value: `${spec.registry.name}, sha256:${spec.registry.digest.hex}` },
      { label: "Task contract", value: `sha256:${contractHash}` },
    ],
  };
}

function compileRuntime(profile: RuntimeProfile): Runtime {
  const { id, dockerSocket, dockerExecutable, image, identity } = profile;
  const { mounts, setup } = getRuntimeExtensions(profile);
  return {
    ...DEFAULT_RUNTIME,
    id,
    dockerSocket,
    dockerExecutable,
    setup,
    platform: identity.profile,
    image: image === undefined ? null : { reference: image, digest: identity.imageDigest },
    mounts,
  };
}

function compilePublication(
  { publication, task }: ControllerConfig["spec"],
  { spec }: TrustedRegistry,
): PublicationTarget | null {
  if (publication?.mode !== "pull_request") return null;
  const { endpointRef, targetBranch, headBranchPrefix, titleTemplate } = publication;
  return {
    endpoint: getById(spec.publicationEndpoints ?? [], endpointRef),
    targetBranch,
    headBranchPrefix,
    titleTemplate,
    defaultTitle: getDefaultPullRequestNaming(task.spec.taskpack, task.spec.goal).defaultTitle,
    requiresApproval: publication.requireApproval ?? false,
    followsUp: false,
    closesIssue: publication.closesIssue ?? false,
    draft: false,
    labels: [],
    reviewers: [],
  };
}
