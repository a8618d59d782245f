import type { Plan, PublicationTarget } from "../../core/plan.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../../core/runtime.ts";
import {
  createExactEntry,
  createGrantEntry,
  createGuardEntry,
  ignoreField,
  createLevelEntry,
  createSettingRule,
  applyPermissionRules,
  createTextEntry,
  createInformationalEntry,
  type PermissionRules,
  type PermissionEntry,
  createSignedEndpointRules,
} from "../../core/permission-entries.ts";
import {
  BUDGET_RULES,
  createLimitRule,
  SCOPE_FIELD_RULES,
  STOP_FIELD_RULES,
  TARGET_RULES,
} from "./scope-and-limits.ts";
import { buildConstraintEntries, buildIterationEntries } from "./iteration.ts";
import { buildRoleEntries } from "./role.ts";
import { buildStepEntries } from "./step.ts";

/** Returns the entries of `plan` in the order in which the report shows them. */
export function buildPlanEntries(plan: Plan): PermissionEntry[] {
  return applyPermissionRules(plan, {
    scope: (scope) => applyPermissionRules(scope, SCOPE_FIELD_RULES),
    steps: (steps) => [...steps.flatMap(buildStepEntries), ...buildConstraintEntries(steps)],
    iteration: (iteration) => [
      createExactEntry("Scheduling strategy", iteration ? "iterations" : "repairs"),
      ...(iteration ? buildIterationEntries(iteration) : []),
    ],
    roles: (roles) => roles.flatMap(buildRoleEntries),
    runtimes: (runtimes) => runtimes.flatMap(buildRuntimeEntries),
    budgets: (budgets) => applyPermissionRules(budgets, BUDGET_RULES),
    stop: (stop) => applyPermissionRules(stop, STOP_FIELD_RULES),
    limitNames: ignoreField,
    taskHash: ignoreField,
    publication: (publication) => (publication ? applyPermissionRules(publication, PUBLICATION_RULES) : []),
    triggers: (triggers) =>
      triggers
        ? applyPermissionRules(triggers, {
            issue: (isEnabled) =>
              createGrantEntry("Trigger", [isEnabled && "an unnamed command on an issue"]),
            label: (label) => createGrantEntry("Label that starts the task", [label]),
          })
        : [],
    target: (target) => applyPermissionRules(target, TARGET_RULES),
    checkout: (checkout) =>
      applyPermissionRules(checkout, {
        depth: (depth) =>
          createLevelEntry("Visible history", depth || Infinity, depth ? String(depth) : "all"),
        submodules: (isEnabled) => createGrantEntry("Fetched content", [isEnabled && "submodules"]),
        lfs: (isEnabled) => createGrantEntry("Fetched content", [isEnabled && "Git LFS"]),
      }),
    skipIfPassing: (isEnabled) => createExactEntry("`skipIfPassing`", isEnabled),
    submissionPath: (path) => createExactEntry("Submission file", path),
    // A task's open and closed pull requests are found by its name.
    name: (name) => createExactEntry("Name of the task", name),
    goal: (goal) => createInformationalEntry("Goal", goal),
    instructions: (instructions) => [
      createInformationalEntry(
        "List of instructions",
        instructions.map(({ id }) => id),
      ),
      ...instructions.flatMap((instruction) =>
        applyPermissionRules(instruction, {
          id: ignoreField,
          kind: (kind) => createInformationalEntry(`Kind of instruction \`${instruction.id}\``, kind),
          text: (text) => createTextEntry(`Instruction \`${instruction.id}\``, text),
        }),
      ),
    ],
    readsRepositoryInstructions: (isEnabled) => createInformationalEntry("Use of `AGENTS.md`", isEnabled),
    phases: (phases) => [
      createInformationalEntry(
        "List of phases",
        phases.map(({ id }) => id),
      ),
      ...phases.flatMap((phase) =>
        applyPermissionRules(phase, {
          id: ignoreField,
          guideline: (text) => createTextEntry(`Guideline of phase \`${phase.id}\``, text),
          after: (ids) => createInformationalEntry(`Phases before \`${phase.id}\``, ids),
          goals: (ids) => createInformationalEntry(`Goals of phase \`${phase.id}\``, ids),
        }),
      ),
    ],
    contractHash: ignoreField,
    provenance: ignoreField,
  });
}

export const PUBLICATION_RULES: PermissionRules<PublicationTarget> = {
  targetBranch: (branch) => createGrantEntry("Target of pull requests", [branch]),
  endpoint: (endpoint) => [
    createExactEntry("Publisher", endpoint ? "a signed endpoint" : "the job's own credential"),
    ...(endpoint ? applyPermissionRules(endpoint, createSignedEndpointRules("the publisher")) : []),
  ],
  headBranchPrefix: (prefix) => createExactEntry("Branch prefix", prefix),
  titleTemplate: (title) => createInformationalEntry("Title of pull requests", title),
  // Derived from the name and the goal, which have their own entries.
  defaultTitle: ignoreField,
  followsUp: (isEnabled) => createExactEntry("Updating of earlier pull requests", isEnabled),
  requiresApproval: (isEnabled) =>
    createGuardEntry("Publication requirement", [isEnabled && "approval by a person"]),
  closesIssue: (isEnabled) => createGrantEntry("Effect of a merge", [isEnabled && "closes the issue"]),
  draft: (isDraft) => createGuardEntry("Pull request restriction", [isDraft && "draft"]),
  // A label can trigger or block an automatic merge.
  labels: (labels) => createExactEntry("Labels of pull requests", labels.toSorted()),
  reviewers: (reviewers) => createGuardEntry("Reviewer of pull requests", reviewers),
};

function buildRuntimeEntries(runtime: Runtime): PermissionEntry[] {
  const labelSuffix = runtime.id === DEFAULT_RUNTIME.id ? "" : ` of sandbox \`${runtime.id}\``;
  const settingRule = createSettingRule(`sandbox \`${runtime.id}\``);
  return applyPermissionRules(runtime, {
    id: ignoreField,
    network: (isEnabled) => createGrantEntry(`Network${labelSuffix}`, [isEnabled && "for agents and checks"]),
    allowNetwork: (isEnabled) =>
      createGrantEntry(`Network${labelSuffix}`, [isEnabled && "for setup on changed dependencies"]),
    setup: (setup) =>
      setup
        ? applyPermissionRules(setup, {
            run: (line) => createGrantEntry(`Setup command${labelSuffix}`, [line]),
            rerunOn: (globs) =>
              createExactEntry(`\`rerunOn\`${labelSuffix}`, globs ?? "the default manifests"),
            // The loop compiler sets it whenever it generates `run`, so the entry for `run` covers it.
            installsSkills: ignoreField,
          })
        : [],
    setupCredentials: (names) => createGrantEntry(`Credential for setup${labelSuffix}`, names),
    image: (image) => {
      const pin = image?.digest && !image.reference.endsWith(image.digest) ? `@${image.digest}` : "";
      return [
        createGrantEntry(`Image${labelSuffix}`, [image && image.reference + pin]),
        // The default image mounts the runner's toolchain, which another does not.
        createExactEntry(`Kind of image${labelSuffix}`, image ? "named" : "the runner's toolchain"),
      ];
    },
    mounts: (paths) => createGrantEntry(`Mount${labelSuffix}`, paths),
    // Setting or removing a variable can disable a check.
    env: (env) =>
      createExactEntry(
        `Environment${labelSuffix}`,
        Object.entries(env)
          .map(([name, value]) => `${name}=${value}`)
          .toSorted(),
      ),
    memoryMiB: (size) =>
      createLevelEntry(`Memory${labelSuffix}`, size, `${size.toLocaleString("en-US")} MiB`),
    processes: createLimitRule(`Limit on processes${labelSuffix}`),
    dockerSocket: settingRule,
    platform: settingRule,
    dockerExecutable: ignoreField,
  });
}
