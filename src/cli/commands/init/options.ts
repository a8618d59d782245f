import { Option, type Command } from "commander";
import { LOOP_FILE_FORMATS, type LoopFileFormat } from "../../../config/paths.ts";
import type { Platform } from "../../../core/runtime.ts";
import { collectOptionValues, REGISTRY_OPTION, REPO_OPTION } from "../../options.ts";

export interface InitCommandOptions {
  repo?: string;
  force?: boolean;
  name?: string;
  goal?: string;
  setup?: string;
  build?: string;
  test?: string;
  writable?: string[];
  model?: string;
  action?: string;
  loop?: LoopFileFormat | true;
  workflow?: boolean;
  managed?: boolean;
  config?: string;
  registry?: string;
  repository?: string;
  platform?: Platform;
  dockerSocket?: string;
  publisherUrl?: string;
}

/**
 * `init` has four modes (Taskpack, loop, workflow, managed), and rejects a combination of flags from
 * different modes.
 */
export function addInitOptions(command: Command): Command {
  const createManagedOption = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ managed: true });
  return command
    .option(...REPO_OPTION)
    .option("--goal <text>", "write one task with this goal, in place of fix-tests and implement")
    .option("--name <id>", "the name of the task in taskpack.yaml, or of the loop or managed task")
    .option("--setup <line>", "installs the dependencies")
    .option("--build <line>", "runs before the tests")
    .option("--test <line>", "must pass")
    .option("--writable <glob>", "what the agent may change; repeatable", collectOptionValues)
    .option("--model <provider/id>", "such as anthropic/claude-sonnet-5")
    .option("--action <owner/name@commit>", "what the workflow uses (default: this Loopwright's origin)")
    .addOption(
      new Option("--loop [form]", "write a loop file instead, by default in YAML")
        .choices(LOOP_FILE_FORMATS)
        .conflicts(["managed", "writable", "action"]),
    )
    .addOption(
      new Option("--workflow", "write the workflow of a loop file instead, from its schedules").conflicts([
        "loop",
        "managed",
        "goal",
        "name",
        "setup",
        "build",
        "test",
        "writable",
        "model",
      ]),
    )
    .option("--managed", "write a registry, a ControllerConfig and their workflow instead")
    .addOption(createManagedOption(...REGISTRY_OPTION))
    .addOption(
      createManagedOption(
        "--publisher-url <url>",
        "the signed endpoint; without it, a managed run opens no pull request",
      ),
    )
    .option("--config <file>", "with --workflow the loop file, and otherwise the ControllerConfig")
    .addOption(
      createManagedOption(
        "--repository <owner/name>",
        "the repository on GitHub (default: the clone's origin)",
      ),
    )
    .addOption(
      createManagedOption("--platform <platform>", "the runner's (default: this machine's)").choices([
        "linux/arm64",
        "linux/amd64",
      ]),
    )
    .addOption(createManagedOption("--docker-socket <path>", "the runner's (default: this machine's)"))
    .option("--force", "replace files that exist");
}
