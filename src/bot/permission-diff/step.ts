import type { IterationStepOptions } from "../../core/iteration.ts";
import type { Step } from "../../core/plan.ts";
import { getCheckDefinition } from "../../checks/registry.ts";
import {
  createExactEntry,
  createGrantEntry,
  createLevelEntry,
  formatDurationLimit,
  ignoreField,
  formatTextLength,
  applyPermissionRules,
  createTextEntry,
  createInformationalEntry,
  type PermissionEntry,
} from "../../core/permission-entries.ts";
import { createCheckLevelEntry } from "./scope-and-limits.ts";
import { buildNodeEntries } from "./iteration.ts";

export function buildStepEntries(step: Step): PermissionEntry[] {
  const owner = step.kind === "check" ? `check \`${step.checkId}\`` : `step \`${step.id}\``;
  const commonRules = {
    id: ignoreField,
    kind: (kind: string): PermissionEntry => createExactEntry(`Kind of ${owner}`, kind),
    dependsOn: (ids: string[]): PermissionEntry =>
      createInformationalEntry(`Steps before ${owner}`, ids.toSorted()),
    phase: (id: string | null): PermissionEntry => createInformationalEntry(`Phase of ${owner}`, id),
    runtimeId: (id: string): PermissionEntry => createExactEntry(`Sandbox of ${owner}`, id),
  };
  const repairedBy = (ids: string[]): PermissionEntry =>
    createInformationalEntry(`Repair step of ${owner}`, ids.toSorted());
  const agentRules = {
    ...commonRules,
    id: (id: string): PermissionEntry => createGrantEntry("Agent step", [id]),
    roleId: (id: string): PermissionEntry => createExactEntry(`Role of ${owner}`, id),
  };
  const node = (options: IterationStepOptions | undefined): PermissionEntry[] =>
    buildNodeEntries(options, owner);
  switch (step.kind) {
    case "task":
      return applyPermissionRules(step, {
        ...agentRules,
        prompt: (text) => createTextEntry(`Prompt of ${owner}`, text),
        onRepair: (repairMode) => createInformationalEntry(`Repair of ${owner}`, repairMode),
        node,
      });
    case "command":
      return applyPermissionRules(step, {
        ...commonRules,
        lines: (lines) => [
          createGrantEntry(`Command of ${owner}`, lines),
          // Shows a change of order or of repetition. An added or removed line has the entry above.
          createInformationalEntry(`Order of the commands of ${owner}`, lines),
        ],
        timeoutMs: (timeoutMs) =>
          createLevelEntry(`Timeout of ${owner}`, timeoutMs, formatDurationLimit(timeoutMs)),
        timing: (timing) => createExactEntry(`Timing of ${owner}`, timing),
        repairedBy,
      });
    case "compact":
      return applyPermissionRules(step, agentRules);
    case "consult":
      return applyPermissionRules(step, { ...agentRules, node });
    case "review":
      return applyPermissionRules(step, {
        ...agentRules,
        // A reviewer's prompt defines the meaning of its verdict, so any change may weaken it.
        prompt: (text) => createExactEntry(`Prompt of ${owner}`, text, formatTextLength(text)),
        required: (isRequired) => createCheckLevelEntry(`Review \`${step.id}\``, isRequired),
        repairedBy,
        node,
      });
    case "check":
      return applyPermissionRules(step, {
        ...commonRules,
        // Such a check computes its outcome from the results of these steps.
        ...(getCheckDefinition(step.check).readsDependencies && {
          dependsOn: (ids: string[]): PermissionEntry =>
            createExactEntry(`Sources of ${owner}`, ids.toSorted()),
        }),
        checkId: ignoreField,
        required: (isRequired) => createCheckLevelEntry(`Check \`${step.checkId}\``, isRequired),
        check: (check) => getCheckDefinition(check).buildPermissionEntries(check, owner),
        repairedBy,
      });
  }
}
