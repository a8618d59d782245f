import type { CheckOutcome } from "../../core/outcome.ts";
import { applyPermissionRules, createExactEntry, createGuardEntry } from "../../core/permission-entries.ts";
import { createFailedOutcome, createPassedOutcome, type CheckContext } from "../context.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/** Passes if `path` is a regular file or a directory of the Candidate's tree. */
interface FileCheck {
  kind: "file";
  /** Relative to the repository root. */
  path: string;
  nonEmpty: boolean;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    file: FileCheck;
  }
}

export const FILE_CHECK: CheckDefinition<FileCheck> = {
  fromParameters: null,
  evidence: "local_execution",
  requires: "nothing",
  guardsCommands: false,
  readsDependencies: false,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: () => null,
  describeForPrompt: ({ path, nonEmpty }) => `${path} exists${nonEmpty ? " and is not empty" : ""}`,
  describeForPlan: ({ kind }) => kind,
  buildPermissionEntries: (check, owner) =>
    applyPermissionRules(check, {
      kind: createKindRule(owner),
      path: (path) => createExactEntry(`File of ${owner}`, path),
      nonEmpty: (isEnabled) => createGuardEntry(`Requirement of ${owner}`, [isEnabled && "not empty"]),
    }),
  toJson,
  getDigestInput: toJson,
  prepare: null,
  run: checkFile,
};

function toJson({ kind, path, nonEmpty }: FileCheck): object {
  return { kind, path, nonEmpty };
}

export function createMissingFileOutcome(path: string): CheckOutcome {
  return createFailedOutcome(
    "missing_file",
    `${path} is not in the tree. A symlink, or a file that git ignores, does not count.`,
  );
}

async function checkFile(
  { path, nonEmpty }: FileCheck,
  { candidate, store }: CheckContext,
): Promise<CheckOutcome> {
  const [entry] = await store.git.listTree(candidate.tree, { paths: [path], includesSizes: true });
  // A git tree cannot contain an empty directory.
  if (entry?.type === "tree") return createPassedOutcome(`${path} is a directory with files in it.`);
  if (!entry?.mode.startsWith("100")) return createMissingFileOutcome(path);
  const { size } = entry;
  return nonEmpty && size === 0
    ? createFailedOutcome("empty_file", `${path} is empty.`)
    : createPassedOutcome(`${path} exists, with ${size} bytes.`);
}
