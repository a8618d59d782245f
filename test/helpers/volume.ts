import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";

export const CAN_MOUNT = process.getuid?.() === 0;

/** Mounts a tmpfs with `options` at `path` until disposal. Requires root. */
export function mountTmpfs(path: string, options: string) {
  mkdirSync(path, { recursive: true });
  execFileSync("mount", ["-t", "tmpfs", "-o", options, "tmpfs", path]);
  return { path, [Symbol.dispose]: () => void execFileSync("umount", ["--lazy", path]) };
}
