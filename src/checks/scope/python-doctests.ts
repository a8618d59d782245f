import { truncateEnd } from "../../util/text.ts";
import type { InlineTests } from "./token-tree.ts";

/** An example is a prompt line, with the continuation lines and the expected output that follow it. */
const EXAMPLE_PATTERN = /^[ \t]*>>> .*(?:\r?\n(?![ \t]*>>> )[ \t]*\S.*)*/gm;

/** Finds the examples that `doctest` runs. They are part of their functions, so none can be moved. */
export function parsePythonDoctests(text: string): InlineTests {
  const examples = text.split(/"""|'''/).flatMap((part) => part.match(EXAMPLE_PATTERN) ?? []);
  const items = examples.map((example) => ({
    label: `the doctest \`${truncateEnd(example.trim().split(/\r?\n/, 1).join(""), 80)}\``,
    modulePath: "",
    signature: example.trim().replace(/\s+/g, " "),
    declaredNames: [],
    usedNames: [],
    hasSideEffects: false,
  }));
  return { items, ranges: [] };
}
