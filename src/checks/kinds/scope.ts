import { defineParameterlessCheck } from "../definition.ts";

/** Passes if the Plan's Scope allows every change. */
interface ScopeCheck {
  kind: "scope";
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    scope: ScopeCheck;
  }
}

// The prompt has its own section on the scope, so it needs no condition.
export const SCOPE_CHECK = defineParameterlessCheck("scope", null, async ({ plan, candidate, store }) => {
  const { checkScope } = await import("../scope/run.ts");
  const { findExtendedTestPaths } = await import("../scope/test-additions.ts");
  const [outcome, extendedTestPaths] = await Promise.all([
    checkScope(plan, candidate, store),
    findExtendedTestPaths(candidate, store),
  ]);
  return { ...outcome, ...(extendedTestPaths.length > 0 && { extendedTestPaths }) };
});
