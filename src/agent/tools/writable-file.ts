import { posix } from "node:path";
import { LIMITS } from "../../core/limits.ts";
import { ScopeRules } from "../../core/scope.ts";
import { WORK_TREE } from "../../sandbox/restrictions.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { toContainerPath, assertPathLength, buildFailCommand, runScript } from "./container.ts";
import { ToolError, type ToolContext } from "./tool.ts";
import { buildCreateScript, buildOverwriteScript } from "./write-script.ts";

export interface WritableFile {
  /** Truncated if longer than `LIMITS.fileBytes`. Null if there is no such file yet. */
  content: Buffer | null;
  /** Writes in place, which keeps the mode, and changes nothing on failure. Returns a note for the model, or "". */
  write(content: Buffer): Promise<string>;
}

/** Opens `path` for writing. Throws a ToolError unless both `path` and its real path are in scope. */
export async function openWritableFile(context: ToolContext, path: string): Promise<WritableFile> {
  const { scope, submissionPath } = context;
  const rules = new ScopeRules(scope);
  const assertInScope = async (
    absolutePath: string,
    describeSubject: (relativePath: string) => string,
  ): Promise<void> => {
    const relativePath = posix.relative(WORK_TREE, absolutePath);
    if (relativePath === submissionPath) return;
    const reason = rules.validatePath(relativePath) ?? (await context.validateCheckDefinition(relativePath));
    if (reason === null) return;
    throw new ToolError(
      `${describeSubject(relativePath)} ${reason}. Change only writable paths; if the goal needs this one, end as "blocked".`,
    );
  };

  assertPathLength(path);
  await assertInScope(toContainerPath(path), () => path);
  const output = await runScript(context, buildResolveScript(path, LIMITS.fileBytes + 1));
  const existingEnd = output.indexOf("\n\0");
  const missingEnd = output.indexOf(0, existingEnd + 2);
  const missingPath = output.toString("utf8", existingEnd + 2, missingEnd);
  const existingPath = output.toString("utf8", 0, existingEnd);
  const realPath = posix.join(existingPath, missingPath);
  await assertInScope(
    realPath,
    (relativePath) => `${path} leads through a symlink to ${relativePath}, which`,
  );

  return {
    content: missingPath === "" ? output.subarray(missingEnd + 1) : null,
    async write(content): Promise<string> {
      const writeScript =
        missingPath === ""
          ? buildOverwriteScript(realPath, content)
          : buildCreateScript(realPath, existingPath, content);
      // The `--no-index` check is fast in any repository. The second reads the index, to exclude tracked files.
      const checkIgnoreCommand = ["--no-index", ""]
        .map((flag) => `git check-ignore -q ${flag} ${quoteShellWord(realPath)}`)
        .join(" && ");
      const script = `{ ${checkIgnoreCommand}; } >/dev/null 2>&1 &
${writeScript}
if wait $!; then echo ignored; fi`;
      context.signal.throwIfAborted();
      // Not abortable: the step's files are saved after an abort, and must not include a partial write.
      const unabortableContext = { ...context, signal: new AbortController().signal };
      const isIgnored =
        (await runScript(unabortableContext, script)).includes("ignored") &&
        realPath !== toContainerPath(submissionPath ?? ".");
      return isIgnored ? " git ignores this path, so no check will see it and it is not published." : "";
    },
  };
}

/**
 * Builds a script that prints the real path of the existing prefix of `path`, NUL, the remainder, NUL, and the
 * content.
 */
function buildResolveScript(path: string, maxBytes: number): string {
  return `path=${quoteShellWord(toContainerPath(path))} missing=
[ ! -e "$path" ] || [ -f "$path" ] || ${buildFailCommand(`${path} is not a regular file. Name a file.`)}
until [ -e "$path" ] || [ -L "$path" ]; do missing=/\${path##*/}$missing; path=\${path%/*}; done
[ -e "$path" ] && realpath "$path" || ${buildFailCommand(`${path} leads through a broken symlink. Name the real path.`)}
printf '\\0%s\\0' "$missing"
[ -n "$missing" ] || exec head -c ${maxBytes} "$path"`;
}
