import { gzipSync } from "node:zlib";
import { KIB } from "../core/limits.ts";
import { quoteShellWord } from "../util/shell.ts";
import { truncateMiddle } from "../util/text.ts";

const MAX_LOGGED_BYTES = 512 * KIB;
const MAX_DIFF_CHARACTERS = 40_000;

/** Returns `patch` without its binary hunks, truncated for display. */
export function formatReadableDiff(patch: string): string {
  const text = patch.replace(/^GIT binary patch\n[^]*?(?=^diff --git |$(?![^]))/gm, "(binary)\n");
  return truncateMiddle(text, MAX_DIFF_CHARACTERS);
}

/** Returns the readable diff, and the command that applies `patchPath` in `clonePath`. */
export function formatPatchInstructions(patch: string, patchPath: string, clonePath: string): string {
  return `${formatReadableDiff(patch)}\nTo apply it:\n  git -C ${quoteShellWord(clonePath)} apply ${quoteShellWord(patchPath)}\n`;
}

/**
 * Returns a shell command that embeds `patch` byte for byte, because the job's log outlives the runner's
 * disk.
 */
export function buildApplyPatchCommand(patch: Buffer): string {
  const compressed = gzipSync(patch);
  if (compressed.length > MAX_LOGGED_BYTES)
    return "The patch is too large for the log. Download `candidate.patch` from the run's artifact.";
  return `base64 -d <<'END' | gunzip | git apply\n${compressed.toString("base64").replace(/.{1,100}/g, "$&\n")}END`;
}
