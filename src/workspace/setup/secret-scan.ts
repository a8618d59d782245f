import { createReadStream, lstatSync } from "node:fs";
import { chmod, lstat, readdir, readFile, readlink, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { MIB } from "../../core/limits.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { OVERLAY_ROOT } from "../../sandbox/restrictions.ts";
import { listParentPaths } from "../../util/glob.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import type { OverlayLayer } from "../overlay/layer.ts";
import { SAVED_TMP } from "./offline.ts";

/** Longer than any encoding of a credential, so that one that spans two chunks is still found. */
const OVERLAP_BYTES = 128 * 1024;

/**
 * Ensures that no name, symlink or file in `layers` (top first) contains a secret, since a later container may mount
 * any of them. Removes the secret if setup deleted or replaced the file, or wrote it to /tmp. Otherwise throws.
 */
export async function removeSecretsFromLayers(
  layers: readonly OverlayLayer[],
  vault: CredentialVault,
  hasMultilineSecret: boolean,
): Promise<void> {
  // Bottom first, so that the entries that hide a file are still present.
  for (const [index, { root }] of [...layers.entries()].toReversed()) {
    for (const { path, isInContent } of await findSecrets(root, vault)) {
      const relativePath = relative(root, path);
      const isTemporary = join(OVERLAY_ROOT, relativePath).startsWith(`${SAVED_TMP}/`);
      if (!isTemporary && !layers.slice(0, index).some((layer) => hidesPath(layer, relativePath)))
        throw new DiagnosticError(
          "SECRET_EXPOSED",
          `Setup left a credential in ${relativePath}, where the agent could read it. ` +
            "Have the tool read the credential from the environment, or delete the file at the end of setup.",
        );
      await (isInContent
        ? removeSecretLines(path, vault, hasMultilineSecret)
        : rm(path, { recursive: true }));
    }
  }
}

/** Returns true if `layer` has a whiteout or another non-directory at `path` or at one of its parents. */
function hidesPath({ root }: OverlayLayer, path: string): boolean {
  return [...listParentPaths(path), path].some(
    (prefix) => lstatSync(join(root, prefix), { throwIfNoEntry: false })?.isDirectory() === false,
  );
}

/** Keeps the file, since a rebuild repeats the commands that read or delete it. */
async function removeSecretLines(
  path: string,
  vault: CredentialVault,
  hasMultilineSecret: boolean,
): Promise<void> {
  const { size, mode } = await lstat(path);
  const lines = size > MIB ? [] : (await readFile(path, "latin1")).split("\n");
  const text = lines.filter((line) => vault.hasNoSecrets(line)).join("\n");
  // If a secret spans several lines, dropping one of them would leave the rest undetectable.
  const isRemoved = !hasMultilineSecret && vault.hasNoSecrets(text);
  await chmod(path, 0o600);
  await writeFile(path, isRemoved ? text : "", "latin1");
  await chmod(path, mode);
}

async function findSecrets(
  root: string,
  vault: CredentialVault,
): Promise<{ path: string; isInContent: boolean }[]> {
  const matches: { path: string; isInContent: boolean }[] = [];
  const searchDirectory = async (directory: string): Promise<void> => {
    for (const entry of await readdir(directory, { withFileTypes: true })) {
      const path = join(directory, entry.name);
      if (
        !vault.hasNoSecrets(entry.isSymbolicLink() ? `${entry.name}\0${await readlink(path)}` : entry.name)
      ) {
        matches.push({ path, isInContent: false });
        continue;
      }
      if (!entry.isDirectory() && !entry.isFile()) continue;
      const search = entry.isDirectory() ? searchDirectory : searchFile;
      // An unreadable entry must be searched too, since the agent could chmod it.
      await search(path).catch(async (error: unknown) => {
        if ((error as NodeJS.ErrnoException).code !== "EACCES") throw error;
        await chmod(path, 0o700);
        await search(path);
      });
    }
  };
  const searchFile = async (path: string): Promise<void> => {
    let text = "";
    for await (const chunk of createReadStream(path, { encoding: "latin1", highWaterMark: MIB })) {
      text = text.slice(-OVERLAP_BYTES) + (chunk as string);
      if (vault.hasNoSecrets(text)) continue;
      matches.push({ path, isInContent: true });
      return;
    }
  };
  await searchDirectory(root);
  return matches;
}
