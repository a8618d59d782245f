import { inspect, stripVTControlCharacters } from "node:util";
import type { TestProblem } from "../../../report.ts";
import { toRepositoryPath, workTree } from "./settings.ts";

const MAX_MESSAGE_LENGTH = 4000;
const MAX_VALUE_LENGTH = 1500;
const STACK_FRAME = /^\s+at .*(?:\n|$)/gm;
/** A stack frame, or the line that precedes the source excerpt of a syntax error. */
const SOURCE_POSITION =
  /^(?:\s+at (?:.*? \(|async )?)?((?:file:\/\/)?[^\s(][^\n]*?):(\d+)(?::\d+\)?)?(?: \{)?$/gm;

/** The properties that the runners and assertion libraries give an error. */
export interface ErrorFields {
  name?: unknown;
  message?: unknown;
  stack?: unknown;
  diff?: unknown;
  expected?: unknown;
  actual?: unknown;
  generatedMessage?: unknown;
}

function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}

/** Returns the first position of `stack` that is in `file`, or else the first in the repository's own code. */
export function findLocation(stack: string, file: string | null): string | null {
  const positions = [...stack.matchAll(SOURCE_POSITION)].flatMap(([, source = "", line = ""]) => {
    // Jest prints paths that are relative to its root directory, which is usually the working directory.
    if (!/^(?:file:\/)?\/|^[^:\s]+\.\w+$/.test(source)) return [];
    const path = toRepositoryPath(source.replace(/\?.*/, ""));
    return /^\.\.\/|(?:^|\/)node_modules\//.test(path) ? [] : [{ path, line }];
  });
  const position = positions.find(({ path }) => path === file) ?? positions[0];
  return position ? `${position.path}:${position.line}` : null;
}

/** In an `exit` listener, returns the position of the call to `process.exit`, if that is in the repository's own code. */
export function findExitLocation(): string | null {
  const holder = { stack: "" };
  // eslint-disable-next-line @typescript-eslint/unbound-method -- Only identifies a frame.
  Error.captureStackTrace(holder, process.exit);
  return findLocation(holder.stack.split("\n", 2).join("\n"), null);
}

/** Converts `text`, a message with a stack trace, from a test in `file`. */
export function parseProblem(text: string, file: string | null): TestProblem {
  const plainText = stripVTControlCharacters(text);
  const message = plainText
    .replace(STACK_FRAME, "")
    .replaceAll(`file://${workTree}/`, "")
    .replaceAll(`${workTree}/`, "")
    .trim();
  return { message: truncateText(message, MAX_MESSAGE_LENGTH), location: findLocation(plainText, file) };
}

/** Converts `error`, which may be any thrown value, from a test in `file`. */
export function describeError(error: unknown, file: string | null): TestProblem {
  const fields: ErrorFields = typeof error === "object" && error !== null ? error : {};
  const { name, message, stack } = fields;
  if (typeof message !== "string") return parseProblem(formatValue(error), file);
  const heading = typeof name === "string" ? `${name}: ${message}` : message;
  return {
    message: parseProblem(`${heading}\n${formatDifference(fields)}`, file).message,
    location: typeof stack === "string" ? findLocation(stripVTControlCharacters(stack), file) : null,
  };
}

function formatDifference({ diff, expected, actual, generatedMessage }: ErrorFields): string {
  // In node:assert, `diff` names a format.
  if (typeof diff === "string" && !["simple", "full"].includes(diff)) return diff;
  // A message that node:assert generated contains the values.
  if (generatedMessage === true || (expected === undefined && actual === undefined)) return "";
  return `Expected: ${formatValue(expected)}\nActual: ${formatValue(actual)}`;
}

function formatValue(value: unknown): string {
  return truncateText(inspect(value, { depth: 6 }), MAX_VALUE_LENGTH);
}

/** Returns true if `message` is how c8, nyc or Vitest logs a coverage threshold that was not met. */
export function isThresholdMessage(message: unknown): message is string {
  return typeof message === "string" && /^ERROR: (?:Coverage for|Uncovered) /.test(message);
}
