import { globSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { LOCAL_MCP_SCRIPT } from "../../../agent/mcp/local-script.ts";
import { computeSha256 } from "../../../util/hash.ts";
import { LOCAL_CHECK_SCHEMAS } from "../../schema/check-schema.ts";
import { getCheckKind, type HandlerImplementation } from "./capabilities.ts";

// The build replaces this module with the value of INSTALLED.

const ROOT = join(import.meta.dirname, "../../../..");

/** Matches static and dynamic imports of project files, except `import type`, which loads no code. */
const IMPORT_PATTERN = /(?:^(?:import|export) (?!type )[^";]*from |\bimport\()"(\.[^"]+\.ts)"/gm;

/** Returns the files that match `pattern` and all files that they import or embed transitively, sorted. */
export function listSourceFiles(pattern: string): string[] {
  const files = new Set(globSync(pattern, { cwd: ROOT }));
  if (files.size === 0) throw new Error(`No file matches ${pattern}.`);
  for (const file of files) {
    for (const [, specifier = ""] of readFileSync(join(ROOT, file), "utf8").matchAll(IMPORT_PATTERN))
      files.add(posix.join(posix.dirname(file), specifier));
    // Such a module embeds the code beside it, which runs in the container.
    if (posix.basename(file) === "hook-files.ts")
      for (const hook of globSync(`${posix.dirname(file)}/**/*.{ts,sh,py,awk}`, { cwd: ROOT }))
        files.add(hook);
  }
  return [...files].sort();
}

function hashFiles(files: string[]): string {
  return computeSha256(Buffer.concat(files.map((file) => readFileSync(join(ROOT, file)))));
}

const agentDigest = hashFiles(listSourceFiles("src/agent/**/*.ts"));
const checkDigests = [
  ...LOCAL_CHECK_SCHEMAS.map(({ implementation }) => implementation),
  "gate.v1" as const,
].map((implementation) => [
  implementation,
  hashFiles(listSourceFiles(`src/checks/kinds/${getCheckKind(implementation)}.ts`)),
]);

/** The values that a registry pins: the SHA-256 of each handler's source, and of the lockfile. */
export const INSTALLED = {
  handlers: {
    "pi.agent.v1": agentDigest,
    "pi.compact.v1": agentDigest,
    "commands.v1": hashFiles(listSourceFiles("src/engine/steps/command.ts")),
    ...Object.fromEntries(checkDigests),
  } as Record<HandlerImplementation, string>,
  graphDigest: hashFiles(["package-lock.json"]),
  localMcpScriptDigest: computeSha256(LOCAL_MCP_SCRIPT),
};
