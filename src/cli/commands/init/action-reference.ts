import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createLocalSource } from "../../../workspace/sources/local.ts";

export const PLACEHOLDER_ACTION_REFERENCE = `OWNER/loopwright@${"0".repeat(40)}`;

/**
 * Returns the `uses` value of the running Loopwright, or a placeholder unless it runs from a clone that has
 * an origin.
 */
export async function detectActionReference(): Promise<string> {
  const root = join(realpathSync(process.argv[1] ?? "."), "../..");
  if (![".git", "action.yml"].every((name) => existsSync(join(root, name))))
    return PLACEHOLDER_ACTION_REFERENCE;
  const source = createLocalSource(root, process.env, new AbortController().signal);
  const origin = await source.getOrigin();
  return origin === null
    ? PLACEHOLDER_ACTION_REFERENCE
    : `${origin.name}@${(await source.resolveRevision("HEAD", null)).commit}`;
}
