/**
 * The rules of the iteration strategy: steps repeat until the goals are met or a limit is reached. A step waits only
 * for its dependencies to end, and failures are retried once all steps have ended. `stop.maxAttempts` limits iterations.
 */
export interface IterationRules {
  /** The working directory of commands and of `metrics.json`, relative to the repository root. Empty for the root. */
  directory: string;
  goals: IterationGoal[];
  /** Roles that an external program implements. They share one id namespace with the Plan's `roles`. */
  commands: CommandRole[];
  /** Why a role is unavailable, by role id. Provider routing skips such a role. */
  unavailable: Record<string, string>;
  /** The maximum number of times that a step completes while one of its goals is unmet. */
  maxRevisions: number;
  /** The run stops after this many consecutive iterations that changed no verdict. Null is no limit. */
  stallLimit: number | null;
  /** After `afterStalls` such iterations, the next is perturbed. The advisor step `stepId`, if any, chooses how. */
  perturbation: { afterStalls: number; stepId: string | null } | null;
  /** If false, the run continues while a step can fix any failing check, advisory ones included. */
  stopsOnSuccess: boolean;
  /** A step gets the last `carried` iteration summaries. The advisor step `stepId`, if any, adds notes. */
  summaries: { carried: number; characters: number; stepId: string | null };
  /** What a person must approve, as lines for the report: before any step starts, and before the change is published. */
  checkpoints: { start: string[]; publication: string[] };
}

export interface IterationGoal {
  id: string;
  /** The ids of the goal's check steps. The goal is met if all the required ones pass. */
  checks: string[];
  /** The fraction of the required checks that must pass for the run to succeed. */
  share: number;
  /** True for the overall goal, which judges the whole change. */
  isWhole: boolean;
}

/** An external program that runs an agent step inside the sandbox. */
export interface CommandRole {
  id: string;
  /** May contain the placeholders `{prompt}`, `{system}`, `{model}`, `{tier}` and `{node}`. */
  argv: string[];
  model: string;
  promptOnStdin: boolean;
  timeoutMs: number | null;
  /** A regular expression in Rust's syntax. Its first group captures the token count. */
  usagePattern: string | null;
  /** Null if the price is unknown. */
  costPerThousandTokensUsd: number | null;
  network: boolean;
  /** Environment variables for the program's container. The vault has their values, for the consumer `command`. */
  variables: string[];
}

/** The options of an agent step under the iteration strategy. Its output is a free-text report, not a submission. */
export interface IterationStepOptions {
  tier: string;
  /** The role ids to try in order. The first is the step's `roleId`. */
  cascade: string[];
  /** The cascade of the next higher tier. */
  escalation: { tier: string; cascade: string[] };
  /** A role that ran one of the steps in `of` is tried last, or never if `isStrict`. */
  independence: { of: string[]; isStrict: boolean } | null;
  /** Globs that this step may not change, in addition to the Plan's. */
  protected: string[];
  /** The `bash` tool rejects a command that contains one of these. */
  forbiddenCommands: string[];
  /** A command that contains one of these stops the run until a person approves it. */
  checkpoints: string[];
  /** The step's token limit over the whole run. */
  maxTokens: number | null;
  /** The timeout of one execution of the step. */
  maxMs: number | null;
}

/** Returns true if `command` contains `entry` as whole words, ignoring whitespace and quoting. */
export function containsCommand(command: string, entry: string): boolean {
  const normalize = (text: string): string =>
    text
      .replace(/\\\n|["'\\]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  const expected = normalize(entry);
  const before = /^\w/.test(expected) ? "(?<![\\w.-])" : "";
  const after = /\w$/.test(expected) ? "(?![\\w-])" : "";
  return expected !== "" && new RegExp(before + RegExp.escape(expected) + after).test(normalize(command));
}
