import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");

/** Where the build stores the digest of its inputs, so that a test can detect a stale bundle. */
export const SOURCE_DIGEST_PATH = join(ROOT, "dist/source-digest.txt");

export function computeSourceDigest(): string {
  const paths = globSync(["src/**/*.{ts,sh,py,awk}", "scripts/build.ts", "package-lock.json"], {
    cwd: ROOT,
  }).sort();
  return hash("sha256", paths.map((path) => `${path}\0${readFileSync(join(ROOT, path), "utf8")}`).join("\0"));
}
