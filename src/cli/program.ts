import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { getDefaultConfigPath, LOOP_FILE_FORMATS } from "../config/paths.ts";
import {
  COMMAND_EXAMPLES,
  formatExamples,
  GETTING_STARTED_EXAMPLES,
  type CliCommandName,
  type CliExample,
} from "./examples.ts";
import { addInitOptions } from "./commands/init/options.ts";
import {
  collectOptionValues,
  parseDigestOption,
  parsePortOption,
  REGISTRY_OPTION,
  REPO_OPTION,
  addConfigOptions,
  addRecoveryOptions,
  addRunOptions,
  addStoredRunOptions,
} from "./options.ts";

/** Defines the commands and their options, without actions. Usage errors are thrown instead of printed. */
export function defineProgram(): Command {
  const program = addExamples(new Command("loopwright"), GETTING_STARTED_EXAMPLES)
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
  const defineCommand = (name: CliCommandName, description: string): Command =>
    addExamples(program.command(name), COMMAND_EXAMPLES[name])
      .description(description)
      .option("--json", "print one JSON document on stdout");

  addInitOptions(
    defineCommand("init", "write two Taskpacks and their workflow, from what the repository's files show"),
  );

  addValidationOptions(defineCommand("check", "validate a config, with no Docker and no network"));

  addValidationOptions(
    defineCommand("plan", "validate a config, and show what a run of it may do"),
  ).addOption(new Option("--mermaid", "print a loop's graph alone, for Mermaid").conflicts("json"));

  addConfigOptions(
    defineCommand(
      "doctor",
      "test git, the Docker engine and the image, and with a config, the credentials and the endpoint",
    ),
  ).option(...REPO_OPTION);

  addRunOptions(defineCommand("run", "run the agent, check its work, and open the pull request"))
    .option("--no-publish", "keep the change as a patch")
    .option("--dry-run", "only show the plan");

  addRunOptions(defineCommand("verify", "check a commit's scope and run its checks, with no model"))
    .option("--head <rev>", "the commit", "HEAD")
    .option("--base <rev>", "the revision to compare it with (default: the target branch)");

  addRecoveryOptions(
    defineCommand("resume", "continue a run where it stopped, with its remaining budget"),
  ).option("--approve [digest]", "approve what the run waits for, if it has this digest", parseDigestOption);

  addRecoveryOptions(
    defineCommand("reconcile", "determine the unknown outcome of a gate or publication request"),
  ).option("--receipt <file>", "the endpoint's signed response (default: query the endpoint)");

  addStoredRunOptions(defineCommand("status", "show a run's status, with no config and no credentials"));

  addStoredRunOptions(defineCommand("inspect", "show a run's status, and list its journal")).option(
    "--output <dir>",
    "also copy the run directory there; it contains no credentials",
  );

  defineCommand("pin", "fill every digest in both files, and print the registry's SHA-256")
    .option("--config <file>", "the ControllerConfig", getDefaultConfigPath(true))
    .requiredOption(...REGISTRY_OPTION)
    .option("--image <ref>", "pin this image in place of the default one");

  defineCommand("convert", "print a loop file in another format, with its defaults filled in")
    .option("--config <file>", "the loop file (default: .loopwright/loop.*)")
    .addOption(
      new Option("--to <form>", "the format to print").choices(LOOP_FILE_FORMATS).makeOptionMandatory(),
    );

  defineCommand("serve", "run the signed endpoint that opens pull requests")
    .option("--config <file>", "an EndpointConfig: signing keys, what each may write, and limits")
    .option("--check", "validate the settings and secrets, show them, and do not listen")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--port <number>", "the port to listen on; 0 picks a free one", parsePortOption, 8787)
    .option(
      "--repository <owner/name>",
      "a repository that may be written; repeatable (default: all that the credential reaches)",
      collectOptionValues,
    )
    .option("--head-prefix <prefix>", "what every branch must start with (default: loopwright/)")
    .option("--protect <glob>", "paths that are never written; repeatable", collectOptionValues)
    .option("--allow-workflows", "allow changes under .github/workflows");

  return program;
}

function addExamples(command: Command, examples: readonly CliExample[]): Command {
  return command.addHelpText("after", () => `\nExamples:\n${formatExamples(examples).replace(/^/gm, "  ")}`);
}

function addValidationOptions(command: Command): Command {
  return addConfigOptions(command)
    .option(...REPO_OPTION)
    .option("--strict", "treat warnings as errors")
    .option("--skip-credentials", "do not look for credentials in the environment");
}
