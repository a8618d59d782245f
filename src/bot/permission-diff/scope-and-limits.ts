import { splitPathSegments } from "../../util/glob.ts";
import type { Budgets, Enforcement, StopRules, Target } from "../../core/plan.ts";
import { ScopeRules, type Scope } from "../../core/scope.ts";
import { isTestGlob } from "../../core/test-paths.ts";
import {
  formatDurationLimit,
  createExactEntry,
  createGrantEntry,
  createGuardEntry,
  createLevelEntry,
  applyPermissionRules,
  createInformationalEntry,
  ignoreField,
  type PermissionRule,
  type PermissionRules,
  type PermissionEntry,
} from "../../core/permission-entries.ts";
import { findPartlyProtectedFile } from "../../checks/scope/command-definitions.ts";

// The rules for scope and budgets, whose keys are the same in a ControllerConfig and in a Plan.

export const TARGET_RULES: PermissionRules<Target> = {
  repository: (name) => createExactEntry("Repository", name),
  baseRevision: (revision) => createExactEntry("Base revision", revision),
  sourceRevision: (revision) => createInformationalEntry("Source revision", revision),
  // `baseRevision` and the publication's `targetBranch` report a change of the branch.
  branch: ignoreField,
};

export const SCOPE_FIELD_RULES: PermissionRules<Scope> = {
  writable: (patterns) =>
    createGrantEntry(
      "Writable path",
      patterns,
      (pattern, others) => isPatternCovered(pattern, others) && !overridesDefaultProtection(pattern),
    ),
  protected: (patterns) => createGuardEntry("Protected path", patterns, isPatternCovered),
  guardsCommands: (isEnabled) => createGuardEntry("Protection", [isEnabled && "files that define commands"]),
  guardsInlineTests: (isEnabled) =>
    createGuardEntry("Protection", [isEnabled && "tests inside source files"]),
};

/**
 * Returns true if `pattern` is under a literal directory of `others`. Other cases of glob inclusion are not
 * detected.
 */
export function isPatternCovered(pattern: string, others: string[]): boolean {
  const segments = splitPathSegments(pattern);
  return others.some((other) => {
    const prefix = splitPathSegments(other);
    const endsWithGlobstar = prefix.at(-1) === "**";
    if (endsWithGlobstar) prefix.pop();
    // `a/**` may not match `a` itself.
    const isDeepEnough = !endsWithGlobstar || segments.length > prefix.length;
    return (
      isDeepEnough && prefix.every((segment, index) => !/[*?[{]/.test(segment) && segment === segments[index])
    );
  });
}

const DEFAULT_PROTECTION_RULES = new ScopeRules({ writable: ["."], protected: [], guardsCommands: true });

/** A pattern that names a file protected by default makes it writable, although a broader pattern does not. */
function overridesDefaultProtection(pattern: string): boolean {
  // Any file that the pattern names may be one that a check runs.
  const namesFile = /(^|\/)[^/*?[{]+\.\w+$|(^|\/)(scripts?|bin|tools|ci|hack)\/[^*?[{]+$/.test(pattern);
  return (
    namesFile ||
    isTestGlob(pattern) ||
    splitPathSegments(pattern).some(
      (name) => DEFAULT_PROTECTION_RULES.validatePath(name) !== null || findPartlyProtectedFile(name),
    )
  );
}

export function createLimitRule(label: string): PermissionRule<number> {
  return (limit) => createLevelEntry(label, limit);
}

export function createEnforcementRule(limitName: string): PermissionRule<Enforcement> {
  return (kind) => createGuardEntry("Hard limit", [kind === "hard_admission" && limitName]);
}

export const BUDGET_RULES: PermissionRules<Budgets> = {
  maxCostUsd: (usd) =>
    createLevelEntry("Cost limit", usd ?? Infinity, usd === null ? "none" : `$${usd}`, "budget"),
  totalTokens: (tokens) =>
    createLevelEntry("Token limit", tokens ?? Infinity, tokens?.toLocaleString("en-US") ?? "none", "budget"),
  wallTimeMs: (durationMs) =>
    createLevelEntry("Time limit", durationMs, formatDurationLimit(durationMs), "budget"),
  drainReserveMs: (durationMs) =>
    createExactEntry("Time reserved for shutdown", formatDurationLimit(durationMs)),
  maxModelCalls: createLimitRule("Limit on model calls"),
  maxConcurrency: createLimitRule("Limit on parallel steps"),
  maxFormatRepairs: createLimitRule("Limit on format repairs"),
  maxImplementationRepairs: createLimitRule("Limit on repairs"),
  maxTransportRetries: createLimitRule("Limit on retries"),
  enforcement: (enforcement) =>
    applyPermissionRules(enforcement, {
      wallTime: createEnforcementRule("time"),
      tokens: createEnforcementRule("tokens"),
    }),
};

export const STOP_FIELD_RULES: PermissionRules<StopRules> = {
  maxAttempts: createLimitRule("Limit on attempts"),
  repeatFailureLimit: createLimitRule("Limit on a repeated failure"),
};

export function createCheckLevelEntry(label: string, isRequired: boolean): PermissionEntry {
  return createLevelEntry(label, isRequired ? 0 : 1, isRequired ? "required" : "advisory", "check");
}
