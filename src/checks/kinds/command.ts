import {
  applyPermissionRules,
  createExactEntry,
  createGrantEntry,
  createLevelEntry,
  createSettingRule,
  formatDurationLimit,
} from "../../core/permission-entries.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/**
 * Runs a command in a fresh container, and passes if it exits with the expected code, by default 0. If it runs tests,
 * they are also compared with those of the base commit.
 */
interface CommandCheck {
  kind: "command";
  /**
   * `run` is a shell line, and `script` a protected file of the repository. `argv` runs without a shell in
   * the iteration's directory, and the metrics that it writes are stored with the outcome.
   */
  command: { run: string } | { script: string } | { argv: string[]; expectedExit: number };
  timeoutMs: number;
  /** Globs of the JUnit XML or TAP files that the command writes. */
  testReports: string[];
  existingFailures: ExistingFailures;
}

/** Whether a test that also fails on the base commit fails the check. */
type ExistingFailures = "fail" | "allow";

export interface TestParameters {
  testReport?: string | string[];
  existingFailures?: ExistingFailures;
}

interface CommandParameters extends TestParameters {
  run?: string;
  script?: string;
  timeoutSeconds?: number;
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    command: CommandCheck;
  }
}

export const DEFAULT_CHECK_TIMEOUT_SECONDS = 600;

/** The kind under which plan digests, `plan --json` and reviews record an `argv` command. */
const ARGV_PUBLIC_KIND = "script";

export const COMMAND_CHECK: CheckDefinition<CommandCheck, CommandParameters> = {
  fromParameters: ({ run, script = "", timeoutSeconds = DEFAULT_CHECK_TIMEOUT_SECONDS, ...rest }) => ({
    kind: "command",
    command: run === undefined ? { script } : { run },
    timeoutMs: timeoutSeconds * 1000,
    ...compileTestParameters(rest),
  }),
  evidence: "local_execution",
  requires: "container",
  guardsCommands: true,
  readsDependencies: false,
  listCommands: ({ command }) => [command],
  getTimeoutMs: ({ timeoutMs }) => timeoutMs,
  getGate: () => null,
  describeForPrompt({ command, existingFailures }) {
    const note =
      existingFailures === "allow" ? " (tests that already fail on the base commit may stay failing)" : "";
    if ("argv" in command) return `${command.argv.join(" ")} exits with ${command.expectedExit}${note}`;
    return ("run" in command ? command.run : command.script) + note;
  },
  describeForPlan({ command }) {
    if ("argv" in command) return ARGV_PUBLIC_KIND;
    return "run" in command ? command.run : command.script;
  },
  buildPermissionEntries: (check, owner) =>
    applyPermissionRules(check, {
      kind: (kind, key) => createKindRule(owner)("argv" in check.command ? ARGV_PUBLIC_KIND : kind, key),
      command: (command) =>
        "argv" in command
          ? applyPermissionRules(command, {
              argv: (argv) => createExactEntry(`Command of ${owner}`, JSON.stringify(argv)),
              expectedExit: createSettingRule(owner),
            })
          : createExactEntry(`Command of ${owner}`, "run" in command ? command.run : command),
      timeoutMs: (timeoutMs) =>
        createLevelEntry(`Timeout of ${owner}`, timeoutMs, formatDurationLimit(timeoutMs)),
      testReports: (globs) => (globs.length > 0 ? createExactEntry(`Test reports of ${owner}`, globs) : []),
      existingFailures: (policy) =>
        createGrantEntry(`Failures that ${owner} allows`, [
          policy !== "fail" && "tests that fail on the base",
        ]),
    }),
  toJson,
  getDigestInput: toJson,
  async prepare(check, context) {
    await (await import("../command/baseline.ts")).getBaseline(check, context, { isCheckItself: false });
  },
  run: async (check, context) => (await import("../command/run.ts")).checkCommand(check, context),
};

export function compileTestParameters({
  testReport = [],
  existingFailures = "fail",
}: TestParameters): Pick<CommandCheck, "testReports" | "existingFailures"> {
  return { testReports: [testReport].flat(), existingFailures };
}

/** Omits the test parameters that have their defaults, so that a config without them keeps its digest. */
function toJson({ kind, command, timeoutMs, testReports, existingFailures }: CommandCheck): object {
  const common = {
    timeoutMs,
    ...(testReports.length > 0 && { testReport: testReports }),
    ...(existingFailures === "allow" && { existingFailures }),
  };
  if ("argv" in command)
    return { kind: ARGV_PUBLIC_KIND, argv: command.argv, expectedExit: command.expectedExit, ...common };
  return { kind, command: "run" in command ? { run: command.run } : { script: command.script }, ...common };
}
