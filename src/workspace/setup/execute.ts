import { basename } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import type { RuntimeSetup } from "../../core/runtime.ts";
import { appendOomMessage } from "../../sandbox/command.ts";
import { formatList, truncateMiddle } from "../../util/text.ts";
import { createCommandLayers, executeCommand, type ExecutionContext } from "../execution.ts";
import type { OverlayLayer } from "../overlay/layer.ts";
import { extractGitLayers } from "./layers.ts";

/** The timeout of one setup container. Under a soft wall time, no other limit applies. */
const SETUP_TIMEOUT_MINUTES = 60;
const MAX_OUTPUT_LENGTH = 4000;

/** `layers` are ordered top first. */
export type SetupOutcome =
  | { state: "ready"; layers: OverlayLayer[]; output?: string }
  | { state: "failed"; summary: string; output: string }
  | { state: "tree_changed"; changes: string[]; getResult: () => Promise<Candidate> };

/** Runs `line` in a container. If `base` is set, it replaces the checkout as the lowest layer. */
export async function runSetupLine(
  context: ExecutionContext,
  line: string,
  candidate: Candidate,
  lowerLayers: OverlayLayer[],
  { base, ...access }: { network: boolean; env?: Record<string, string>; base?: OverlayLayer },
): Promise<SetupOutcome> {
  const layers = await createCommandLayers(context, candidate, lowerLayers);
  if (base) {
    layers.base = base;
    layers.externalContent = null;
  }
  const { upper } = layers;
  const command = {
    label: "setup",
    line,
    timeoutMs: SETUP_TIMEOUT_MINUTES * 60_000,
  };
  const { exitCode, oomMessage, output, changes, getResult } = await executeCommand(
    context,
    layers,
    command,
    access,
  );
  if (exitCode === null)
    return {
      state: "failed",
      summary: `Setup exceeded its timeout of ${SETUP_TIMEOUT_MINUTES} minutes.`,
      output,
    };
  if (exitCode !== 0)
    return {
      state: "failed",
      summary: appendOomMessage(`Setup exited with ${exitCode}.`, oomMessage),
      output,
    };
  if (changes.length > 0) return { state: "tree_changed", changes, getResult };
  upper.clearCache();
  const gitLayers = candidate.changes.length > 0 ? await extractGitLayers(context.scratch, upper) : [];
  return { state: "ready", layers: [...gitLayers, upper, ...(layers.setup?.layers ?? [])], output };
}

export function describeBaseFailure(
  outcome: Exclude<SetupOutcome, { state: "ready" }>,
  { run }: RuntimeSetup,
  earlierOutput = "",
): string {
  if (outcome.state === "failed")
    return `${outcome.summary}\n${truncateMiddle(earlierOutput + outcome.output, MAX_OUTPUT_LENGTH)}`.trimEnd();
  const rewritesLockfile =
    /\bnpm (install|i)\b/.test(run) && outcome.changes.some((path) => basename(path) === "package-lock.json");
  return (
    `Setup changed tracked files: ${formatList(outcome.changes)}. ` +
    (rewritesLockfile ? "Use `npm ci`, which does not write the lockfile. Otherwise run" : "Run") +
    " setup in a clean clone and commit the result. If the files differ on every run, untrack and ignore them, " +
    "or end setup with `git checkout --` and their paths."
  );
}
