import { KIB, LIMITS } from "../../core/limits.ts";
import { pluralize } from "../../util/text.ts";
import { NEW_PROCESS_GROUP } from "../../sandbox/processes.ts";
import { OUTPUT_DIRECTORY } from "../../sandbox/restrictions.ts";
import { quoteShellWord } from "../../util/shell.ts";
import { truncateToBytes, measureJsonBytes } from "../context/truncate.ts";
import { assertNoNul, CONTAINER_RESTARTED_NOTICE, getShell, runScript } from "./container.ts";
import { limitTimeoutSeconds, WALL_TIME_NOTE } from "./timeout.ts";
import { defineTool, INTEGER_SCHEMA, STRING_SCHEMA, ToolError, type Tool, type ToolContext } from "./tool.ts";

const TIMEOUT_SECONDS = { default: 120, max: 3600 };
/** At least this many logs are kept. Older ones are deleted in batches, since `rm` costs a process. */
const KEPT_LOG_COUNT = 8;
const DELETION_BATCH_SIZE = 4;
/** Linux limits one argument to 128 KiB, including its terminating NUL. */
const MAX_ARGUMENT_BYTES = 128 * KIB - 1;

export function createBashTool(context: ToolContext): Tool {
  let commandCount = 0;
  return defineTool(
    {
      name: "bash",
      description: `Run a command in a new shell; timeout in seconds, default ${TIMEOUT_SECONDS.default}`,
      parameters: {
        type: "object",
        properties: { command: STRING_SCHEMA, timeout: INTEGER_SCHEMA },
        required: ["command"],
      },
    },
    async ({ command, timeout = TIMEOUT_SECONDS.default }, maxBytes) => {
      if (timeout < 1) throw new ToolError("timeout is in seconds. Give 1 or more, or omit it.");
      context.assertCommandAllowed(command);
      assertNoNul(command);
      const requestedSeconds = Math.min(timeout, TIMEOUT_SECONDS.max);
      const seconds = limitTimeoutSeconds(context, requestedSeconds);
      const logNumber = (commandCount += 1);
      const {
        exitCode,
        output: logHead,
        hasTimedOut,
        oomMessage,
      } = await getShell(context).runCommand(
        buildCommandScript(command, logNumber),
        { timeoutMs: seconds * 1000, signal: context.signal },
        `exec head -c ${LIMITS.commandOutputBytes + 1} ${getLogPath(logNumber)} 2>/dev/null`,
      );
      const timeoutRemedy =
        seconds < requestedSeconds ? WALL_TIME_NOTE : "Give a longer timeout, or end it with &.";
      const killNotes = [
        hasTimedOut && `[Killed after ${pluralize(seconds, "second")}. ${timeoutRemedy}]`,
        oomMessage && `[${oomMessage}]`,
      ];
      if (exitCode === null) throw new ToolError(joinLines([...killNotes, CONTAINER_RESTARTED_NOTICE]));

      const isTooLong = logHead.length > LIMITS.commandOutputBytes;
      const log = isTooLong ? await runScript(context, buildTruncateLogScript(logNumber)) : logHead;
      const output = context.vault.redactText(log.toString());
      const notes = joinLines([
        ...killNotes,
        output.includes("Invalid cross-device link") &&
          "[Only `mv` can move a directory that was here before you.]",
        !hasTimedOut && exitCode !== 0 && `[exit code ${exitCode}]`,
      ]);
      const completeResult = joinLines([output, notes]);
      if (measureJsonBytes(completeResult) <= maxBytes) return completeResult || "[no output]";
      const footer = joinLines([
        `[All the output is in ${getLogPath(logNumber)}. Page or grep that file.]`,
        notes,
      ]);
      return `${truncateToBytes(output, Math.max(0, maxBytes - measureJsonBytes(footer)))}\n${footer}`;
    },
  );
}

function joinLines(lines: (string | false | null)[]): string {
  return lines.filter(Boolean).join("\n");
}

function getLogPath(logNumber: number): string {
  return `${OUTPUT_DIRECTORY}/${logNumber}.log`;
}

/** The output goes to a file, so that a background child neither blocks the call nor gets SIGPIPE. */
function buildCommandScript(command: string, logNumber: number): string {
  // A pipe has no size limit, but costs three more processes.
  const invocation =
    Buffer.byteLength(command) <= MAX_ARGUMENT_BYTES
      ? `exec ${NEW_PROCESS_GROUP} "$shell" -c -- ${quoteShellWord(command)}`
      : `printf %s ${quoteShellWord(command)} | ${NEW_PROCESS_GROUP} "$shell" -c 'eval "$(cat)" </dev/null'`;
  const oldLogs = Array.from({ length: DELETION_BATCH_SIZE }, (_, index) =>
    getLogPath(logNumber - KEPT_LOG_COUNT - index),
  );
  return `${logNumber % DELETION_BATCH_SIZE === 0 ? `rm -f ${oldLogs.join(" ")}` : ""}
[ ! -e ${getLogPath(logNumber)} ] || rm -f ${getLogPath(logNumber)}
shell=bash; command -v bash >/dev/null || shell=sh
exec 2>/dev/null
(${invocation} >>${getLogPath(logNumber)} 2>&1)`;
}

/** Builds a script that cuts the middle out of a log, and prints the result. */
function buildTruncateLogScript(logNumber: number): string {
  const halfBytes = LIMITS.commandOutputBytes / 2;
  // The output may have filled the directory, so the truncated log is assembled in /tmp.
  const temporaryPath = "/tmp/.shortened.log";
  return `log=${getLogPath(logNumber)}
{
  { head -c ${halfBytes} "$log"; printf '\\n[the middle was not kept]\\n'; tail -c ${halfBytes - 64} "$log"; } >${temporaryPath}
  cat ${temporaryPath} >"$log"
} 2>/dev/null
head -c ${LIMITS.commandOutputBytes} "$log" || :`;
}
