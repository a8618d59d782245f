import type {
  CommandRole,
  IterationGoal,
  IterationRules,
  IterationStepOptions,
} from "../../core/iteration.ts";
import { getIterationOptions, type Step } from "../../core/plan.ts";
import {
  createExactEntry,
  createGrantEntry,
  createGuardEntry,
  ignoreField,
  createLevelEntry,
  createSettingRule,
  applyPermissionRules,
  createInformationalEntry,
  type PermissionRule,
  type PermissionEntry,
  formatDurationLimit,
} from "../../core/permission-entries.ts";
import { isPatternCovered, createLimitRule } from "./scope-and-limits.ts";

// The permission entries that only a Plan with `iteration` has.

export function buildIterationEntries(iteration: IterationRules): PermissionEntry[] {
  return applyPermissionRules(iteration, {
    goals: (goals) => goals.flatMap(buildGoalEntries),
    checkpoints: (checkpoints) =>
      applyPermissionRules(checkpoints, {
        start: (lines) => createGuardEntry("Approval before the start", lines),
        publication: (lines) => createGuardEntry("Approval before publication", lines),
      }),
    commands: (commands) => commands.flatMap(buildCommandProviderEntries),
    directory: (path) => createExactEntry("Directory of the loop", path || "the root"),
    maxRevisions: createLimitRule("Limit on revisions"),
    stallLimit: createOptionalLimitRule("Limit on stalled iterations"),
    stopsOnSuccess: (isEnabled) => createGuardEntry("Stop gate", [isEnabled && "success"]),
    // A perturbation may route steps to a more expensive tier.
    perturbation: (perturbation) => createExactEntry("Perturbation", perturbation),
    summaries: (summaries) => createInformationalEntry("Summaries", summaries),
    // Depends only on the environment of the job that loads the config.
    unavailable: ignoreField,
  });
}

/** Creates the rule for a limit whose null value means unlimited. */
function createOptionalLimitRule(
  label: string,
  formatLimit?: (limit: number) => string,
): PermissionRule<number | null> {
  return (limit) =>
    createLevelEntry(label, limit ?? Infinity, limit === null ? "none" : formatLimit?.(limit));
}

function buildGoalEntries(goal: IterationGoal): PermissionEntry[] {
  const owner = `goal \`${goal.id}\``;
  return applyPermissionRules(goal, {
    id: ignoreField,
    isWhole: (isWhole) => createExactEntry(`Coverage of ${owner}`, isWhole ? "the whole" : "a part"),
    share: (share) =>
      createLevelEntry(
        `Goal \`${goal.id}\``,
        -share,
        `${+(100 * share).toFixed(4)}% of its blocking checks`,
        "check",
      ),
    checks: (ids) => [
      createGuardEntry(`Check of ${owner}`, ids),
      // If only a fraction of the checks must pass, an added easy check can compensate for a failing one.
      ...(goal.share < 1 ? [createExactEntry(`Checks that count towards ${owner}`, ids.toSorted())] : []),
    ],
  });
}

function buildCommandProviderEntries(command: CommandRole): PermissionEntry[] {
  const owner = `provider \`${command.id}\``;
  const settingRule = createSettingRule(owner);
  return applyPermissionRules(command, {
    id: ignoreField,
    argv: (argv) => createGrantEntry(`Command of ${owner}`, [JSON.stringify(argv)]),
    variables: (names) => createGrantEntry(`Credential in the container of ${owner}`, names),
    network: (isEnabled) => createGrantEntry("Network", [isEnabled && `for ${owner}`]),
    timeoutMs: createOptionalLimitRule(`Timeout of ${owner}`, formatDurationLimit),
    model: settingRule,
    promptOnStdin: settingRule,
    // Counting fewer tokens, or a lower price, allows more calls within the same limits.
    usagePattern: settingRule,
    costPerThousandTokensUsd: settingRule,
  });
}

export function buildNodeEntries(node: IterationStepOptions | undefined, owner: string): PermissionEntry[] {
  if (!node) return [];
  const settingRule = createSettingRule(owner);
  return applyPermissionRules(node, {
    tier: settingRule,
    cascade: settingRule,
    escalation: settingRule,
    independence: (independence) =>
      independence
        ? applyPermissionRules(independence, {
            isStrict: (isEnabled) => createGuardEntry("Judge that must be independent", [isEnabled && owner]),
            of: (ids) => createGuardEntry(`Builder that ${owner} must be independent of`, ids),
          })
        : [],
    maxTokens: createOptionalLimitRule(`Token limit of ${owner}`),
    maxMs: createOptionalLimitRule(`Time limit of ${owner}`, formatDurationLimit),
    // `buildConstraintEntries` covers these fields.
    protected: ignoreField,
    forbiddenCommands: ignoreField,
    checkpoints: ignoreField,
  });
}

/**
 * A constraint that every node has becomes one entry, so that a global constraint is not reported once per
 * node.
 */
export function buildConstraintEntries(steps: readonly Step[]): PermissionEntry[] {
  const nodes = steps.flatMap((step) => {
    const node = getIterationOptions(step);
    return node ? { ...node, id: step.id } : [];
  });
  const labels = [
    ["protected", "Protected path"],
    ["forbiddenCommands", "Forbidden command"],
    ["checkpoints", "Checkpoint"],
  ] as const;
  return labels.flatMap(([key, label]) => {
    const isImplied = key === "protected" ? isPatternCovered : undefined;
    const common = nodes.reduce(
      (intersection, node) => intersection.intersection(new Set(node[key])),
      new Set(nodes[0]?.[key]),
    );
    return [
      createGuardEntry(`${label} of every node`, [...common], isImplied),
      ...nodes.map((node) =>
        createGuardEntry(
          `${label} of step \`${node.id}\``,
          node[key].filter((constraint) => !common.has(constraint)),
          isImplied,
        ),
      ),
    ];
  });
}
