import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { DiagnosticError } from "../core/diagnostic.ts";
import { parseRunId } from "../core/run-id.ts";
import { formatList } from "../util/text.ts";
import { RunDirectory } from "../engine/run-directory.ts";
import type { CredentialVault } from "../vault/vault.ts";

export interface RunLocation {
  runRoot?: string;
  runId?: string;
}

export function getRunRoot({ runRoot }: RunLocation): string {
  return runRoot ?? join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "loopwright/runs");
}

/** Returns the directory of a run that has started. Throws CLI_USAGE if it has no journal. */
export function openStoredRun(location: RunLocation, vault: CredentialVault): RunDirectory {
  const root = getRunRoot(location);
  const directory = new RunDirectory(root, parseRunId(location.runId ?? ""), vault);
  if (directory.hasJournal) return directory;
  const otherRunIds = (existsSync(root) ? readdirSync(root) : []).filter(
    (id) => new RunDirectory(root, id, vault).hasJournal,
  );
  const hint =
    otherRunIds.length > 0 ? ` The runs there are ${formatList(otherRunIds.sort().reverse())}.` : "";
  throw new DiagnosticError(
    "CLI_USAGE",
    `${directory.path} holds no journal. Check --run-root and --run-id.${hint}`,
  );
}
