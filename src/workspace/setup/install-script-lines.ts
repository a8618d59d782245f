import { createGlobMatcher } from "../../util/glob.ts";
import { quoteShellWord } from "../../util/shell.ts";
import type { ExecutionContext } from "../execution.ts";
import type { OverlayLayer } from "../overlay/layer.ts";
import { findProjectReadingPackages, haveSameOutput } from "./install-scripts.ts";
import { createPartialLayer } from "./layers.ts";
import { formatStep, type SetupPlan } from "./plan.ts";
import { runRebuildLine } from "./rebuild.ts";

/**
 * Returns a shell line for each third-party package whose install script refers to the project's directory,
 * succeeds offline, and has a different result if the work tree contains only the manifests.
 */
export async function findInstallScriptLines(
  context: ExecutionContext,
  plan: SetupPlan,
  listFiles: () => Promise<string[]>,
  { installLayers, dependencyLayers }: Record<"installLayers" | "dependencyLayers", OverlayLayer[]>,
): Promise<string[]> {
  const { checkout, scratch, progress } = context;
  const packageNames = new Map<string, string>();
  for (const { directories, rebuildLine, preamble } of plan.nodeInstalls) {
    for (const name of installLayers.flatMap((layer) => findProjectReadingPackages(layer, directories)))
      packageNames.set(formatStep({ preamble, text: `${rebuildLine} ${quoteShellWord(name)}` }), name);
  }
  if (packageNames.size === 0) return [];
  const manifests = (await listFiles()).filter(createGlobMatcher(plan.inputs));
  const manifestLayer = await createPartialLayer(scratch, checkout.base, manifests);
  const lines: string[] = [];
  for (const [line, name] of packageNames) {
    const [outcome, outcomeWithoutSources] = await Promise.all([
      runRebuildLine(context, line, checkout.store.base, dependencyLayers),
      // Its errors are expected, and would mislead in the log.
      runRebuildLine(
        context,
        `exec >/dev/null 2>&1\n${line}`,
        checkout.store.base,
        dependencyLayers,
        manifestLayer,
      ),
    ]);
    if (outcome.state !== "ready")
      progress.logLine(
        `The install script of ${name} cannot be repeated, so its output is from the base commit. If it reads source files, run it in a check.`,
      );
    else if (
      outcomeWithoutSources.state !== "ready" ||
      !haveSameOutput(outcome.layers[0] as OverlayLayer, outcomeWithoutSources.layers[0] as OverlayLayer)
    )
      lines.push(line);
  }
  return lines;
}
