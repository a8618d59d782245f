// The build replaces this module with its value, since the bundle has no src/.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const HOOK_NAMES = [
  "cargo.sh",
  "go-log.awk",
  "go.sh",
  "loopwright_pytest.py",
  "loopwright_records.py",
  "loopwright_unittest.py",
  "maven.sh",
  "python.sh",
  "shim.sh",
  "sitecustomize.py",
] as const;

export type HookName = (typeof HOOK_NAMES)[number];

/** The content of each file in hooks/. They run in the container. */
export const RUNNER_HOOKS = Object.fromEntries(
  HOOK_NAMES.map((name) => [name, readFileSync(join(import.meta.dirname, "hooks", name), "utf8")]),
) as Record<HookName, string>;
