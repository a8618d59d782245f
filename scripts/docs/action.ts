import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { formatCodeSpan, renderTable } from "./markdown.ts";

type ActionFields = Record<string, { description: string; default?: string }>;

export const ACTION_METADATA = parse(readFileSync(new URL("../../action.yml", import.meta.url), "utf8")) as {
  inputs: ActionFields;
  outputs: ActionFields;
};

export function renderInputsTable(): string {
  return renderTable(
    ["Input", "Default", "Meaning"],
    Object.entries(ACTION_METADATA.inputs).map(([name, input]) => [
      formatCodeSpan(name),
      input.default ? formatCodeSpan(input.default) : "",
      input.description,
    ]),
  );
}

export function renderOutputsTable(): string {
  return renderTable(
    ["Output", "Meaning"],
    Object.entries(ACTION_METADATA.outputs).map(([name, { description }]) => [
      formatCodeSpan(name),
      description,
    ]),
  );
}
