import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Candidate } from "../../core/candidate.ts";
import { HOME } from "../../sandbox/restrictions.ts";
import { buildShellArgs } from "../../sandbox/sandbox.ts";
import { chownToSandboxUser } from "../../sandbox/user.ts";
import { quoteShellWord } from "../../util/shell.ts";
import type { ExecutionContext } from "../execution.ts";
import type { OverlayLayer } from "../overlay/layer.ts";
import { runSetupLine, type SetupOutcome } from "./execute.ts";
import { OFFLINE_ENV } from "./offline.ts";

/** In `HOME`, for the agent. */
export const REBUILD_SCRIPT = ".loopwright-rebuild.sh";

/** Runs `line` without credentials, and with only the network that the checks have. */
export async function runRebuildLine(
  context: ExecutionContext,
  line: string,
  candidate: Candidate,
  lowerLayers: OverlayLayer[],
  base?: OverlayLayer,
): Promise<SetupOutcome> {
  const access = { network: context.runtime.network, env: getRebuildEnv(context), base };
  return runSetupLine(context, line, candidate, lowerLayers, access);
}

export async function writeRebuildScript(
  context: ExecutionContext,
  layer: OverlayLayer,
  line: string,
): Promise<void> {
  const exports = Object.entries(getRebuildEnv(context)).map(
    ([name, value]) => `export ${name}=${quoteShellWord(value)}`,
  );
  const script = [...exports, `exec sh ${buildShellArgs(line).map(quoteShellWord).join(" ")}`, ""].join("\n");
  const path = join(layer.root, basename(HOME), REBUILD_SCRIPT);
  writeFileSync(path, script);
  await chownToSandboxUser(path);
}

function getRebuildEnv(context: ExecutionContext): Record<string, string> {
  const { network, setupCredentials } = context.runtime;
  // Empty, not unset: Yarn rejects an .npmrc that refers to an unset variable.
  return {
    ...(network ? {} : OFFLINE_ENV),
    ...Object.fromEntries(setupCredentials.map((name) => [name, ""])),
  };
}
