import type { CheckOutcome, EvidenceLevel } from "../core/outcome.ts";
import {
  applyPermissionRules,
  createExactEntry,
  type PermissionEntry,
  type PermissionRule,
} from "../core/permission-entries.ts";
import type { Check, Gate } from "../core/plan.ts";
import type { CheckContext } from "./context.ts";

/** A shell line, a protected script of the repository, or a program that runs without a shell. */
export type CheckCommand = { run: string } | { script: string } | { argv: string[] };

/**
 * Everything that the rest of the code asks about one kind of check. No member is optional or has a default,
 * so that a new kind must answer each question.
 *
 * Loading a config loads every definition. If `run` needs Docker, git, HTTP or a parser, import it
 * dynamically.
 */
export interface CheckDefinition<C extends Check, P = never> {
  /** Builds the check from the `parameters` that its schema has validated. Null if only one format's compiler builds it. */
  fromParameters: ((parameters: P) => C) | null;
  /** The evidence level that the result reports. */
  evidence: EvidenceLevel | "model_opinion";
  /**
   * What the check needs besides the Candidate. `container` prepares a sandbox and runs setup. `verify` and
   * the checks that run after a budget is exhausted skip `service` and `model`, and `skipIfPassing` skips
   * `model`.
   */
  requires: "nothing" | "container" | "service" | "model";
  /**
   * Must be true if the check runs repository code. The scope check then protects the files that define
   * commands, such as a Makefile or the `scripts` of package.json, so that an agent cannot pass by editing
   * them.
   */
  guardsCommands: boolean;
  /**
   * True if the outcome is computed from the results of the step's `dependsOn`, so that changing them can
   * weaken it.
   */
  readsDependencies: boolean;
  /** The scripts that these commands run are protected, and their programs select the sandbox's toolchain. */
  listCommands: (check: C) => CheckCommand[];
  /** Returns the time to reserve for the check at the end of a run, or null to reserve none. */
  getTimeoutMs: (check: C) => number | null;
  /**
   * Returns the external service that the check calls, or null. `plan` lists it, and the preflight probes it.
   */
  getGate: (check: C) => Gate | null;
  /** Returns the condition that the agent is told to meet, or null to omit the check from the prompt. */
  describeForPrompt: (check: C) => string | null;
  /** Returns the label in the step table of `plan`. */
  describeForPlan: (check: C) => string;
  /** Classifies every field for the pull request review. `owner` names the check in labels. */
  buildPermissionEntries: (check: C, owner: string) => PermissionEntry[];
  /** Returns the value that `plan --json` prints. Its keys are public. */
  toJson: (check: C) => object;
  /**
   * Returns the input of the plan digest. Changing the value for an existing config makes its stored runs
   * unresumable.
   */
  getDigestInput: (check: C) => object;
  /** Starts the work that does not depend on the Candidate, while other steps run. It may be called repeatedly. */
  prepare: ((check: C, context: CheckContext) => Promise<void>) | null;
  run: (check: C, context: CheckContext) => CheckOutcome | Promise<CheckOutcome>;
}

/** Returns the permission rule for a check's `kind` field. */
export function createKindRule(owner: string): PermissionRule<string> {
  return (kind) => createExactEntry(`Implementation of ${owner}`, kind);
}

/** Returns the definition of a check that has no parameters, and reads only the Candidate. */
export function defineParameterlessCheck<K extends "scope" | "no-change">(
  kind: K,
  promptCondition: string | null,
  run: (context: CheckContext) => CheckOutcome | Promise<CheckOutcome>,
): CheckDefinition<Check<K>, unknown> {
  return {
    fromParameters: () => ({ kind }) as Check<K>,
    evidence: "local_execution",
    requires: "nothing",
    guardsCommands: false,
    readsDependencies: false,
    listCommands: () => [],
    getTimeoutMs: () => null,
    getGate: () => null,
    describeForPrompt: () => promptCondition,
    describeForPlan: () => kind,
    buildPermissionEntries: (check: { kind: string }, owner) =>
      applyPermissionRules(check, { kind: createKindRule(owner) }),
    toJson: () => ({ kind }),
    getDigestInput: () => ({ kind }),
    prepare: null,
    run: (_check, context) => run(context),
  };
}
