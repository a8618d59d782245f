import { realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { DiagnosticError } from "../../../core/diagnostic.ts";
import { isInsideDirectory, readBoundedFile } from "../../document/config-file.ts";

export interface RegistryFile {
  name: string;
  bytes: Buffer;
  /** Returns null if the resource does not exist. */
  readResource: (path: string) => Promise<Buffer | null>;
}

function createUntrustedError(file: string, message: string): DiagnosticError {
  return new DiagnosticError("REGISTRY_UNTRUSTED", message, { file });
}

/** Resolves symlinks in the longest existing prefix of `path`. */
export async function resolveRealPath(path: string): Promise<string> {
  const absolute = resolve(path);
  return realpath(absolute).catch(async () =>
    join(await resolveRealPath(dirname(absolute)), absolute.slice(dirname(absolute).length)),
  );
}

/**
 * Returns the real path of `path`. Throws if it is inside `untrustedDirectories`, which the task's author can
 * write.
 */
export async function resolveTrustedPath(path: string, untrustedDirectories: string[]): Promise<string> {
  const realPath = await resolveRealPath(path);
  const untrustedDirectory = (await Promise.all(untrustedDirectories.map(resolveRealPath))).find(
    (directory) => isInsideDirectory(directory, realPath),
  );
  if (untrustedDirectory === undefined) return realPath;
  throw createUntrustedError(
    path,
    `The file is inside ${untrustedDirectory}. Move the file outside the current directory, the repository and the config's directory.`,
  );
}

/** Reads the registry once, so that the bytes that are hashed are the bytes that are parsed. */
export async function readRegistryFile(path: string, untrustedDirectories: string[]): Promise<RegistryFile> {
  const readTrustedFile = async (name: string): Promise<{ bytes: Buffer; realPath: string }> => {
    const realPath = await resolveTrustedPath(name, untrustedDirectories);
    const { bytes, stats } = await readBoundedFile(realPath, "REGISTRY_UNTRUSTED");
    if (![0, process.getuid?.()].includes(stats.uid))
      throw createUntrustedError(
        name,
        "Another user owns the file. The owner must be the current user or root.",
      );
    if (stats.mode & 0o022)
      throw createUntrustedError(name, "The file is group- or world-writable. Run `chmod go-w` on the file.");
    return { bytes, realPath };
  };
  const { bytes, realPath } = await readTrustedFile(path);
  return {
    name: path,
    bytes,
    readResource: async (resource) => (await readTrustedFile(join(dirname(realPath), resource))).bytes,
  };
}
