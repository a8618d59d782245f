import { DiagnosticError } from "../core/diagnostic.ts";
import { runHostTool } from "../sandbox/host-tool.ts";

async function getProgramVersion(program: string): Promise<string> {
  return (
    (await runHostTool(program, ["--version"], { allowedExitCodes: [1] })).stdout.toString().split("\n")[0] ??
    ""
  );
}

/** `git merge-tree --write-tree` requires git 2.38. */
export async function checkGitVersion(): Promise<string> {
  const version = await getProgramVersion("git");
  const [major = 0, minor = 0] = (version.match(/\d+/g) ?? []).map(Number);
  if (major > 2 || (major === 2 && minor >= 38)) return version;
  throw new DiagnosticError(
    "CAPABILITY_UNSUPPORTED",
    `This machine has ${version}. Install git 2.38 or later.`,
  );
}

/** Other tars do not report the attribute that marks an opaque directory, so deletions would be lost. */
export async function checkTarVersion(): Promise<string> {
  const version = await getProgramVersion("tar");
  if (version.includes("GNU tar")) return version;
  throw new DiagnosticError(
    "CAPABILITY_UNSUPPORTED",
    "The `tar` of this machine is not GNU tar. Install GNU tar.",
  );
}
