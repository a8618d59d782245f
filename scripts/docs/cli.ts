import { COMMAND_EXAMPLES, formatExamples, type CliCommandName } from "../../src/cli/examples.ts";
import { defineProgram } from "../../src/cli/program.ts";
import { formatCodeSpan, renderTable } from "./markdown.ts";

const { commands } = defineProgram();

function capitalizeText(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function renderCommandsTable(): string {
  return renderTable(
    ["Command", "Purpose"],
    commands.map((command) => [
      `[${formatCodeSpan(command.name())}](reference/cli.md#${command.name()})`,
      capitalizeText(command.description()),
    ]),
  );
}

export function renderCommandSections(): string {
  return commands
    .flatMap((command) => [
      `## ${command.name()}`,
      `${capitalizeText(command.description())}.`,
      `\`\`\`sh\n${formatExamples(COMMAND_EXAMPLES[command.name() as CliCommandName])}\n\`\`\``,
      renderTable(
        ["Option", "Meaning"],
        command.options.map((option) => [
          formatCodeSpan(option.flags) + (option.mandatory ? " (required)" : ""),
          capitalizeText(command.createHelp().optionDescription(option)),
        ]),
      ),
    ])
    .join("\n\n");
}
