import { constants, type Stats } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { getErrorMessage, DiagnosticError, type DiagnosticCode } from "../../core/diagnostic.ts";
import { LIMITS } from "../../core/limits.ts";

export interface ConfigFile {
  /** The file name shown in diagnostics. */
  name: string;
  bytes: Buffer;
  /** The path relative to the repository root, or null if the file is outside it. This path is protected. */
  repositoryPath: string | null;
  /** The real path of the file's directory, or null if the file was not read from disk. */
  directory: string | null;
}

/** Reads at most `LIMITS.configBytes` + 1 bytes, so that an oversized file is rejected without reading all of it. */
export async function readBoundedFile(
  path: string,
  code: DiagnosticCode,
): Promise<{ bytes: Buffer; stats: Stats }> {
  try {
    // Without O_NONBLOCK, opening a FIFO blocks until it has a writer.
    await using file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = await file.stat();
    if (!stats.isFile()) throw new Error("it is not a regular file");
    return {
      bytes: await buffer(file.createReadStream({ end: LIMITS.configBytes, autoClose: false })),
      stats,
    };
  } catch (cause) {
    throw new DiagnosticError(code, `Cannot read the file (${getErrorMessage(cause)}). Check its path.`, {
      file: path,
    });
  }
}

export function isInsideDirectory(directory: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(directory, path));
}

export async function readConfigFile(path: string, repositoryRoot: string | null): Promise<ConfigFile> {
  const { bytes } = await readBoundedFile(path, "CONFIG_SYNTAX");
  const realPath = join(await realpath(dirname(path)), basename(path));
  const repositoryPath =
    repositoryRoot !== null && isInsideDirectory(repositoryRoot, realPath)
      ? relative(repositoryRoot, realPath)
      : null;
  return { name: path, bytes, repositoryPath, directory: dirname(realPath) };
}
