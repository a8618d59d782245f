import type { CheckOutcome } from "../../core/outcome.ts";
import { applyPermissionRules, createExactEntry, createSettingRule } from "../../core/permission-entries.ts";
import { runWithRustRegex } from "../../util/rust-regex.ts";
import { createFailedOutcome, createPassedOutcome, type CheckContext } from "../context.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";
import { createMissingFileOutcome } from "./file.ts";

/** Passes if the content of the file at `path` matches `pattern`. */
interface MatchCheck {
  kind: "match";
  /** Relative to the repository root. */
  path: string;
  /** A regular expression in Rust's syntax. */
  pattern: string;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    match: MatchCheck;
  }
}

export const MATCH_CHECK: CheckDefinition<MatchCheck> = {
  fromParameters: null,
  evidence: "local_execution",
  requires: "nothing",
  guardsCommands: false,
  readsDependencies: false,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: () => null,
  describeForPrompt: ({ path, pattern }) => `${path} matches ${pattern}`,
  describeForPlan: ({ kind }) => kind,
  buildPermissionEntries: (check, owner) =>
    applyPermissionRules(check, {
      kind: createKindRule(owner),
      path: (path) => createExactEntry(`File of ${owner}`, path),
      pattern: createSettingRule(owner),
    }),
  toJson,
  getDigestInput: toJson,
  prepare: null,
  run: checkMatch,
};

function toJson({ kind, path, pattern }: MatchCheck): object {
  return { kind, path, pattern };
}

async function checkMatch(
  { path, pattern }: MatchCheck,
  { candidate, store }: CheckContext,
): Promise<CheckOutcome> {
  const bytes = await store.git.readBlob(candidate.tree, path, "file");
  if (!bytes) return createMissingFileOutcome(path);
  return (await runWithRustRegex(pattern, (regex) => regex.isMatch(new TextDecoder().decode(bytes))))
    ? createPassedOutcome(`${path} matches \`${pattern}\`.`)
    : createFailedOutcome("no_match", `Nothing in ${path} matches \`${pattern}\`.`);
}
