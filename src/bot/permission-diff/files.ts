import {
  findScriptsInArgv,
  findCheckScripts,
  findCommandScripts,
  expandSymlinkTargets,
} from "../../config/resolve/protected-files.ts";
import type { RepositoryView } from "../../config/load-request.ts";
import type { Check, Plan } from "../../core/plan.ts";
import type { RemoteTree } from "../../workspace/sources/remote-trees.ts";
import { getCheckDefinition } from "../../checks/registry.ts";
import {
  createExactEntry,
  computeValueFingerprint,
  type PermissionEntry,
} from "../../core/permission-entries.ts";

// The permission entries of the repository files that a task runs.

/** Editing a script can weaken the check, or replace the provider, that runs it. */
export async function buildScriptEntries(
  plan: Plan,
  { entries }: RemoteTree,
  repository: RepositoryView,
): Promise<PermissionEntry[]> {
  const scriptEntries: PermissionEntry[] = [];
  for (const { owner, paths } of listScriptsByOwner(plan)) {
    for (const path of await expandSymlinkTargets(paths, repository)) {
      const id = entries.get(path)?.id;
      scriptEntries.push(
        createExactEntry(`Script \`${path}\` of ${owner}`, id, id ? `blob ${id.slice(0, 7)}` : "missing"),
      );
    }
  }
  return scriptEntries;
}

function listScriptsByOwner({ steps, scope, iteration }: Plan): { owner: string; paths: string[] }[] {
  const findArgvScripts = (argv: string[]): string[] => findScriptsInArgv(argv, iteration?.directory ?? "");
  const findScripts = (check: Check): string[] => [
    ...findCheckScripts(check, scope.writable),
    ...getCheckDefinition(check)
      .listCommands(check)
      .flatMap((command) => ("argv" in command ? findArgvScripts(command.argv) : [])),
  ];
  return [
    ...steps
      .filter((step) => step.kind === "check")
      .map(({ checkId, check }) => ({ owner: `check \`${checkId}\``, paths: findScripts(check) })),
    ...steps
      .filter((step) => step.kind === "command")
      .map((step) => ({ owner: `step \`${step.id}\``, paths: findCommandScripts(step, scope.writable) })),
    ...(iteration?.commands ?? []).map(({ id, argv }) => ({
      owner: `provider \`${id}\``,
      paths: findArgvScripts(argv),
    })),
  ];
}

/** A skill's files are run by setup, with network, and read by agents. */
export function buildSkillEntries({ scope }: Plan, tree: RemoteTree): PermissionEntry[] {
  return scope.protected
    .filter((path) => isSkillDirectory(path, tree))
    .map((directory) => {
      const files = [...tree.entries].flatMap(([path, { id }]) =>
        path.startsWith(`${directory}/`) ? `${path} ${id}` : [],
      );
      return createExactEntry(
        `Files of the skill in \`${directory}\``,
        files,
        computeValueFingerprint(files),
      );
    });
}

export function isSkillDirectory(directory: string, { entries }: RemoteTree): boolean {
  return entries.has(`${directory}/SKILL.md`);
}
