import { posix } from "node:path";
import { WORK_TREE } from "../../sandbox/restrictions.ts";
import type { Shell } from "../../sandbox/shell.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { ToolError, type ToolContext } from "./tool.ts";

const FILE_TIMEOUT_MS = 30_000;
/** PATH_MAX without the terminating NUL, and NAME_MAX. */
const MAX_PATH_BYTES = 4095;
const MAX_NAME_BYTES = 255;

export const CONTAINER_RESTARTED_NOTICE =
  "The shell hung or was killed, so the container was restarted. The repository's files are kept; " +
  "background processes and /tmp are gone. Check the current state before you continue.";

/** Runs `script` in the step's container and returns its output. If it fails, throws a ToolError with that output. */
export async function runScript(
  context: ToolContext,
  script: string,
  timeoutMs = FILE_TIMEOUT_MS,
): Promise<Buffer> {
  const { signal, vault } = context;
  assertNoNul(script);
  const { exitCode, output } = await getShell(context).run(script, { timeoutMs, signal });
  if (exitCode === 0) return output;
  throw new ToolError(
    exitCode === null ? CONTAINER_RESTARTED_NOTICE : vault.redactText(output.toString()).trim(),
  );
}

export function getShell({ shell }: Pick<ToolContext, "shell">): Shell {
  if (!shell) throw new Error("A tool ran in a step that has no container.");
  return shell;
}

export function assertNoNul(text: string): void {
  if (text.includes("\0")) throw new ToolError("A command or path cannot hold a NUL character. Remove it.");
}

export function assertPathLength(path: string): void {
  const absolutePath = toContainerPath(path);
  const hasLongName = absolutePath.split("/").some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
  if (!hasLongName && Buffer.byteLength(absolutePath) <= MAX_PATH_BYTES) return;
  throw new ToolError(
    `path is too long: Linux allows ${MAX_PATH_BYTES} bytes in a path, and ${MAX_NAME_BYTES} in a file name. Use a shorter path.`,
  );
}

/** Builds a shell command that prints `message` and exits the script with status 1. */
export function buildFailCommand(message: string): string {
  return `{ printf %s ${quoteShellWord(message)}; exit 1; }`;
}

/** Returns `path` as an absolute path in the container, which a command cannot mistake for an option. */
export function toContainerPath(path: string): string {
  return posix.resolve(WORK_TREE, path);
}
