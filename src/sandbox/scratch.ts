import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { appendFile, mkdir, mkdtemp, readFile, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { computeSha256 } from "../util/hash.ts";
import { runHostTool } from "./host-tool.ts";
import { SCRATCH_LABEL } from "./restrictions.ts";
import { createDockerState } from "./docker-state.ts";

// A run's scratch directory contains its checkout, its layers and a list of Docker sockets, and its path labels
// the run's containers. So that path is sufficient for clean-up, even after the run was killed.

const SOCKET_LIST_FILE = "engines";

/** With a `purpose`, such as a run directory, later processes can find the scratch directory again. */
export async function createScratch(parent: string, purpose?: string): Promise<string> {
  await mkdir(parent, { recursive: true });
  return realpath(await mkdtemp(join(parent, getScratchPrefix(purpose))));
}

function getScratchPrefix(purpose: string | undefined): string {
  return purpose === undefined ? "loopwright-" : `loopwright-${computeSha256(purpose).slice(0, 12)}-`;
}

/** Returns this user's scratch directories in `parent` that were created for `purpose`. */
export function findScratchDirectories(parent: string, purpose: string): string[] {
  return existsSync(parent)
    ? findSiblingScratchDirectories(join(realpathSync(parent), getScratchPrefix(purpose)))
    : [];
}

/** Returns this user's other scratch directories with the same purpose as `scratch`. */
export function findSiblingScratchDirectories(scratch: string): string[] {
  const prefix = /^loopwright-[0-9a-f]{12}-/.exec(basename(scratch))?.[0];
  const isOwnedDirectory = (path: string): boolean => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() === true && stats.uid === process.getuid?.();
  };
  return (prefix ? readdirSync(dirname(scratch)).filter((name) => name.startsWith(prefix)) : [])
    .map((name) => join(dirname(scratch), name))
    .filter((path) => path !== scratch && isOwnedDirectory(path));
}

/** Records `socket` for clean-up, and returns the labels that each container on that engine must have. */
export async function registerDockerSocket(scratch: string, socket: string): Promise<Record<string, string>> {
  await appendFile(join(scratch, SOCKET_LIST_FILE), `${socket}\n`);
  return { [SCRATCH_LABEL]: scratch };
}

export async function removeScratch(scratch: string, dockerState = createDockerState()): Promise<void> {
  const removeDirectory = async (): Promise<void> => {
    await runHostTool("rm", ["-rf", "--", scratch]);
  };
  const socketList = await readFile(join(scratch, SOCKET_LIST_FILE), "utf8").catch(() => "");
  const [firstSocket, ...otherSockets] = new Set(socketList.split("\n").filter(Boolean));
  if (firstSocket === undefined) return removeDirectory();

  const { removeContainers, emptyDirectoryAsRoot } = await import("./container-cleanup.ts");
  await Promise.all(
    [firstSocket, ...otherSockets].map((socket) => removeContainers(socket, scratch, dockerState)),
  );
  await removeDirectory().catch(() =>
    emptyDirectoryAsRoot(firstSocket, scratch, dockerState).then(removeDirectory),
  );
}
