import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { isInsideAnyDirectory } from "./toolchain.ts";

const TOOLCHAIN_PROGRAM_PATTERN =
  /(?<![\w./-])(?:node|np[mx]|pnpm|yarn|bun|deno|python3?|go|cargo|java|mvn|ruby|bundle)(?![\w./-])/g;

/** Returns a warning for each toolchain that `commands` use and that is on the host's PATH but outside `mounts`. */
export function listToolchainWarnings(
  commands: string[],
  env: NodeJS.ProcessEnv,
  mounts: string[],
): string[] {
  const pathDirectories = (env.PATH ?? "").split(delimiter);
  const mountedDirectories = mounts.map((mount) => realpathSync(mount));
  const unmountedPrograms = new Map<string, string>();
  for (const program of new Set(commands.join("\n").match(TOOLCHAIN_PROGRAM_PATTERN))) {
    const directory = pathDirectories.find((entry) => existsSync(join(entry, program)));
    if (directory && !isInsideAnyDirectory(mountedDirectories, realpathSync(directory)))
      unmountedPrograms.set(directory, program);
  }
  return [...unmountedPrograms].map(([directory, program]) => {
    const root = getToolchainRoot(directory, env.HOME ?? "/");
    return (
      `This machine's \`${program}\` is in ${directory}, which the sandbox does not see, so commands get another version or none. ` +
      `To use this version, mount ${root} with --mount, or the input \`mounts\`.`
    );
  });
}

/** Returns the parent of a `bin` directory, which has the libraries, unless it may hold credentials, as `~` and `~/.local` do. */
function getToolchainRoot(directory: string, home: string): string {
  const parent = dirname(resolve(directory));
  const isPrivate =
    [parent, dirname(parent)].includes(resolve(home)) || isInsideAnyDirectory([parent], resolve(home));
  return basename(directory) !== "bin" || parent === "/" || isPrivate ? directory : parent;
}
