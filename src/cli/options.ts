// The options that several commands share, and the parsers of their values.
import { InvalidArgumentError, type Command } from "commander";
import { DIGEST_REMEDY, parseDigestPrefix } from "../core/candidate.ts";

const CONFIG_OPTION = [
  "--config <file>",
  "a Taskpack, loop file or ControllerConfig (default: .loopwright/taskpack.yaml or loop.*, or with a registry controller.yaml)",
] as const;
export const REPO_OPTION = ["--repo <dir>", "the clone (default: the current one)"] as const;
const SOURCE_REPO_OPTION = ["--repo <dir>", "the clone to work from, which is never changed", "."] as const;
const RUN_ROOT_OPTION = [
  "--run-root <dir>",
  "where runs are stored (default: ~/.local/state/loopwright/runs)",
] as const;
export const REGISTRY_OPTION = ["--registry <file>", "the operator's TrustedRegistry"] as const;

/** Adds the config's options, and the flags with which the operator grants authority. */
export function addConfigOptions(command: Command): Command {
  return command
    .option(...CONFIG_OPTION)
    .option(...REGISTRY_OPTION)
    .option("--registry-sha256 <hex>", "the registry's pin, as `pin` prints it")
    .option("--base-url <url>", "send model calls here")
    .option(
      "--allow-network",
      "let setup run again on changed dependencies, a Taskpack ask for network, and a loop's command providers have it",
    )
    .option(
      "--allow-env <name=provider>",
      "a variable that a config may name as that provider's key, or with a bare name give to a command provider; repeatable",
      collectOptionValues,
    )
    .option(
      "--setup-env <name>",
      "a credential for the base commit's setup alone; repeatable",
      collectOptionValues,
    )
    .option("--mount <path>", "a directory that containers may read; repeatable", collectOptionValues)
    .option("--publisher-url <url>", "a signed endpoint for a Taskpack to publish through");
}

export function addRunOptions(command: Command): Command {
  return addConfigOptions(command)
    .option(...SOURCE_REPO_OPTION)
    .option(...RUN_ROOT_OPTION)
    .option("--run-id <id>", "names the run and its branch (default: made from the time)");
}

export function addStoredRunOptions(command: Command): Command {
  return command.option(...RUN_ROOT_OPTION).requiredOption("--run-id <id>", "the run");
}

export function addRecoveryOptions(command: Command): Command {
  return addStoredRunOptions(addConfigOptions(command))
    .option(...SOURCE_REPO_OPTION)
    .option("--no-publish", "required if the run was started with --no-publish")
    .option("--wait", "poll until a publication's outcome is known, which can take 7 minutes");
}

export function collectOptionValues(value: string, previousValues: string[] = []): string[] {
  return [...previousValues, value];
}

export function parseDigestOption(value: string): string {
  const hex = parseDigestPrefix(value);
  if (!hex) throw new InvalidArgumentError(DIGEST_REMEDY);
  return hex;
}

export function parsePortOption(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError("Give a number up to 65535.");
  return Number(value);
}
