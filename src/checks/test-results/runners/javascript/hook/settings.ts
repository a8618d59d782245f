import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestCase } from "../../../report.ts";
import { HOOK_DIRECTORY } from "./environment.ts";

export type SelectedTest = Pick<TestCase, "suite" | "file" | "name">;

export interface HookSettings {
  workTree: string;
  selection: SelectedTest[] | null;
}

export const NAME_SEPARATOR = " > ";
/** A longer name pattern is slow to compile, and may exceed the limit for one argument. */
const MAX_PATTERN_LENGTH = 30_000;

export const { workTree, selection } = JSON.parse(
  readFileSync(`${HOOK_DIRECTORY}/settings.json`, "utf8"),
) as HookSettings;

const selectedIds = new Set(selection?.map(({ suite, name }) => `${suite}\0${name}`));
export const selectedFiles = new Set(selection?.flatMap(({ file }) => file ?? []));

/** Converts a path or a `file:` URL to a path relative to the repository's root. */
export function toRepositoryPath(path: string): string {
  return relative(workTree, path.startsWith("file:") ? fileURLToPath(path) : resolve(path));
}

export function isTestSelected({ suite, name }: SelectedTest): boolean {
  return selection === null || selectedIds.has(`${suite}\0${name}`);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("\n", "\\n");
}

/** Returns the source of a regular expression that matches any of `alternatives`, or everything if they are too long. */
export function joinAlternatives(alternatives: string[]): string {
  const source = [...new Set(alternatives)].join("|");
  return source.length > MAX_PATTERN_LENGTH ? "[^]*" : `(?:${source})`;
}

/** Returns a pattern for the full names of the selected tests. Most runners join a name's parts with spaces. */
export function buildNamePattern(): string {
  const names = (selection ?? []).map(({ name }) =>
    name.split(NAME_SEPARATOR).map(escapeRegExp).join(" (?:> )?"),
  );
  return `^ ?${joinAlternatives(names)}$`;
}
