import type { RemoteTree } from "../../workspace/sources/remote-trees.ts";
import type { ReviewConfigReader, ReviewedConfig } from "../review/config-reader.ts";
import { createGuardEntry, type PermissionEntry } from "../../core/permission-entries.ts";
import { diffPermissions, type PermissionChange } from "./compare.ts";
import { buildControllerEntries } from "./controller.ts";
import { buildScriptEntries, buildSkillEntries } from "./files.ts";
import { buildPlanEntries } from "./plan.ts";

export interface PermissionDiff {
  /** `nothing` if there is no readable previous version. */
  against: "plan" | "document" | "nothing";
  changes: PermissionChange[];
}

export interface ComparedTrees {
  before: RemoteTree;
  after: RemoteTree;
}

/**
 * Compares two versions of a config by their Plans, or else by their documents. Returns null if `config` has
 * neither.
 */
export async function computePermissionDiff(
  reader: ReviewConfigReader,
  previousConfig: ReviewedConfig | null,
  config: ReviewedConfig,
  { before, after }: ComparedTrees,
): Promise<PermissionDiff | null> {
  const oldEntries = await buildConfigEntries(reader, previousConfig, before);
  const newEntries = await buildConfigEntries(reader, config, after);
  for (const against of ["plan", "document"] as const)
    if (oldEntries[against] && newEntries[against])
      return { against, changes: diffPermissions(oldEntries[against], newEntries[against]) };
  const entries = newEntries.plan ?? newEntries.document;
  return entries ? { against: "nothing", changes: diffPermissions(null, entries) } : null;
}

async function buildConfigEntries(
  reader: ReviewConfigReader,
  config: ReviewedConfig | null,
  tree: RemoteTree,
): Promise<Record<"plan" | "document", PermissionEntry[] | null>> {
  const { plan = null, controller = null, disabledEvents = [] } = config ?? {};
  return {
    plan: plan && [
      ...buildPlanEntries(plan),
      ...(await buildScriptEntries(plan, tree, reader.createRepositoryView(tree))),
      ...buildSkillEntries(plan, tree),
      createGuardEntry("Ignored event", disabledEvents),
    ],
    document: controller && buildControllerEntries(controller),
  };
}
