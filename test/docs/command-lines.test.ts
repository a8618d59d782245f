import { CommanderError } from "commander";
import { expect, it } from "vitest";
import { DOC_CODE_BLOCKS } from "../../scripts/docs/pages.ts";
import { defineProgram } from "../../src/cli/program.ts";

/** Returns the arguments of each `loopwright` command in the shell script `text`. */
function extractCommands(text: string): string[][] {
  return Array.from(text.matchAll(/(?:^ *|\$\()loopwright ([^#)\n]+)/gm), ([, line]) =>
    Array.from(line.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word),
  );
}

function getHelpText(...command: string[]): string {
  return parseArguments([...command, "--help"]).output;
}

/** Parses `args` with a program that has no action handlers, so no command runs. */
function parseArguments(args: string[]): { output: string; parseError: string | null } {
  let output = "";
  const program = defineProgram();
  for (const command of [program, ...program.commands])
    command.configureOutput({ writeOut: (text) => (output += text) });
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) return { output, parseError: `${args.join(" ")}: ${error.message}` };
  }
  return { output, parseError: null };
}

const listParseErrors = (commands: string[][]) =>
  commands.flatMap((args) => parseArguments(args).parseError ?? []);

it("detects a command line that does not parse", () => {
  expect(listParseErrors(extractCommands("loopwright run --publsh\npin=$(loopwright pin)"))).toHaveLength(2);
});

it("has examples that parse in the program's --help", () => {
  const examples = extractCommands(getHelpText());
  expect(examples).not.toEqual([]);
  expect(listParseErrors(examples)).toEqual([]);
});

it.each(defineProgram().commands.map((command) => command.name()))(
  "has examples that parse in the --help of %s",
  (name) => {
    const examples = extractCommands(getHelpText(name));
    expect(new Set(examples.map(([command]) => command))).toEqual(new Set([name]));
    expect(listParseErrors(examples)).toEqual([]);
  },
);

it("parses every command line in the docs", () => {
  const commands = DOC_CODE_BLOCKS.filter(({ language }) => language === "sh").flatMap(({ text }) =>
    extractCommands(text),
  );
  expect(commands).not.toEqual([]);
  expect(listParseErrors(commands)).toEqual([]);
});
