import { pickCommonBudgets } from "../../config/resolve/budgets.ts";
import type { ControllerConfig } from "../../config/formats/controller/controller-schema.ts";
import { THINKING_LEVELS } from "../../core/role.ts";
import {
  createExactEntry,
  createGrantEntry,
  ignoreField,
  createLevelEntry,
  applyPermissionRules,
  createInformationalEntry,
  type PermissionEntry,
  createCredentialEntry,
} from "../../core/permission-entries.ts";
import {
  BUDGET_RULES,
  createCheckLevelEntry,
  createEnforcementRule,
  createLimitRule,
  SCOPE_FIELD_RULES,
  STOP_FIELD_RULES,
  TARGET_RULES,
} from "./scope-and-limits.ts";
import { PUBLICATION_RULES } from "./plan.ts";

type ControllerSpec = ControllerConfig["spec"];
type ControllerTaskSpec = ControllerSpec["task"]["spec"];

/**
 * Builds the entries of a ControllerConfig without its registry. A reference cannot be resolved, so any
 * change to one widens.
 */
export function buildControllerEntries({ spec }: ControllerConfig): PermissionEntry[] {
  return applyPermissionRules(spec, {
    task: (task) => buildTaskEntries(task.spec),
    registry: ({ name, digest }) => createExactEntry("Registry", `${digest.hex} (${name})`),
    profiles: (profiles) =>
      applyPermissionRules(profiles, {
        roles: (roles) =>
          roles.map(({ roleId, profileRef }) => createGrantEntry(`Profile of \`${roleId}\``, [profileRef])),
        steps: (steps) =>
          steps.map(({ stepId, handlerRef }) =>
            createExactEntry(`Profile of step \`${stepId}\``, handlerRef),
          ),
      }),
    credentials: (credentials) =>
      credentials.flatMap(({ ref, template }) => [
        createCredentialEntry(ref),
        createExactEntry(`Template of \`${ref}\``, template),
      ]),
    controls: (controls) =>
      applyPermissionRules(controls, {
        ...STOP_FIELD_RULES,
        drainReserveMs: BUDGET_RULES.drainReserveMs,
        submission: ({ path }) => createExactEntry("Submission file", path),
      }),
    publication(publication) {
      if (publication?.mode !== "pull_request") return [];
      const { targetBranch, headBranchPrefix, titleTemplate } = PUBLICATION_RULES;
      return applyPermissionRules(publication, {
        targetBranch,
        headBranchPrefix,
        titleTemplate,
        mode: ignoreField,
        requireApproval: (isEnabled, key) => PUBLICATION_RULES.requiresApproval(isEnabled ?? false, key),
        closesIssue: (isEnabled, key) => PUBLICATION_RULES.closesIssue(isEnabled ?? false, key),
        endpointRef: (ref) => createGrantEntry("Endpoint", [ref]),
      });
    },
  });
}

function buildTaskEntries(task: ControllerTaskSpec): PermissionEntry[] {
  return applyPermissionRules(task, {
    scope: (scope) =>
      applyPermissionRules(scope, {
        writable: SCOPE_FIELD_RULES.writable,
        protected: SCOPE_FIELD_RULES.protected,
      }),
    acceptance: ({ required, checks }) =>
      checks.flatMap(({ id, allowedEvidenceLevels }) => [
        createCheckLevelEntry(`Check \`${id}\``, required.includes(id)),
        createExactEntry(`Evidence for check \`${id}\``, allowedEvidenceLevels.toSorted()),
      ]),
    steps: (steps) => steps.flatMap(buildControllerStepEntries),
    roles: (roles) => roles.flatMap(buildControllerRoleEntries),
    budgets: (budgets) =>
      applyPermissionRules(budgets, {
        ...pickCommonBudgets(BUDGET_RULES),
        perCallOutputTokens: createLimitRule("Reply size"),
        enforcement: (enforcement) =>
          Object.entries(enforcement).flatMap(([limitName, kind]) =>
            createEnforcementRule(limitName)(kind, limitName),
          ),
      }),
    target: (target) => applyPermissionRules(target, { ...TARGET_RULES, matrix: ignoreField }),
    taskpack: (name) => createExactEntry("Name of the task", name),
    goal: (goal) => createInformationalEntry("Goal", goal),
    trustedContext: (context) => createInformationalEntry("Trusted context", context),
  });
}

function buildControllerStepEntries(step: ControllerTaskSpec["steps"][number]): PermissionEntry[] {
  const owner = `step \`${step.id}\``;
  return applyPermissionRules(step, {
    // Only the handler distinguishes a review from a task, so a removed step may have been a guard.
    id: (id) => createLevelEntry(`Step \`${id}\``, 0, step.uses, "check"),
    kind: (kind) => [
      createGrantEntry("Agent step", [kind === "agent" && step.id]),
      createGrantEntry("Command step", [kind === "command" && step.id]),
    ],
    uses: (handler) => [
      createExactEntry(`Handler of ${owner}`, handler),
      createGrantEntry("Handler", [handler]),
    ],
    roleId: (id) => createExactEntry(`Role of ${owner}`, id),
    dependsOn: (ids) => createInformationalEntry(`Steps before ${owner}`, ids.toSorted()),
  });
}

function buildControllerRoleEntries(role: ControllerTaskSpec["roles"][number]): PermissionEntry[] {
  const owner = `\`${role.id}\``;
  return applyPermissionRules(role, {
    id: ignoreField,
    adapter: ignoreField,
    provider: ignoreField,
    model: (model) => createGrantEntry(`Model of ${owner}`, [`${role.provider}/${model}`]),
    thinking: (name) => createLevelEntry(`Thinking of ${owner}`, THINKING_LEVELS.indexOf(name), name),
    tools: (tools) => createGrantEntry(`Tool of ${owner}`, tools),
  });
}
