import * as fc from "fast-check";
import { expect, it } from "vitest";
import { convertLoopSource, loadLoopSource, parseLoopSource } from "./helpers.ts";

const BASE_MARKDOWN = `# handbook

Prose is passed over.

- version: 2.0

## Goals
### translated
- description: Every page is translated.

## d) validations
### pages
- target: translated
- mode: objective
- statement: No page is missing.
- detector:
  - type: script
  - command: true
  - args:
    - --all
    - 12
    - "key: value"
`;
const BASE_LINE_COUNT = BASE_MARKDOWN.split("\n").length - 1;

const parseWithSuffix = (suffix: string) => parseLoopSource(BASE_MARKDOWN + suffix, "md");
/** Returns the diagnostics for `suffix`, with line numbers relative to its start. */
const getSuffixDiagnostics = (suffix: string) =>
  convertLoopSource(BASE_MARKDOWN + suffix, "md", "json").diagnostics.flatMap(
    ({ severity, line, message }) => (line ? `${severity} ${line - BASE_LINE_COUNT}: ${message}` : []),
  );

it("parses headings, fields, nested fields and lists", () => {
  expect(parseWithSuffix("")).toMatchObject({
    name: "handbook",
    version: "2.0",
    goals: [{ name: "translated", description: "Every page is translated." }],
    validations: [
      { name: "pages", detector: { type: "script", command: "true", args: ["--all", "12", "key: value"] } },
    ],
  });
});

it.each<[string, (text: string) => string]>([
  ["* bullets", (text) => text.replace(/^( *)- /gm, "$1* ")],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\ufeff${text}`],
  ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ["tabs", (text) => text.replaceAll("  ", "\t")],
  ["blank lines between bullets", (text) => text.replaceAll("\n", "\n\n")],
])("accepts %s", (_, transform) => {
  expect(parseLoopSource(transform(BASE_MARKDOWN), "md")).toEqual(parseWithSuffix(""));
});

it.each(["F. Stop gates", "stop_gates", "6) Stop-Gates", "F - Stop gates"])(
  "recognizes the section %s",
  (title) => {
    expect(parseWithSuffix(`## ${title}\n- max_iterations: 4`).stop_gates.max_iterations).toBe(4);
  },
);

it.each([
  ["*/5 * * * *", "*/5 * * * *"],
  ["[unclosed", "[unclosed"],
  ["!important", "!important"],
  ["'it''s'", "it's"],
  ['"a: b\\n"', "a: b\n"],
  ["0.50", "0.50"],
  ["https://example.com/#top", "https://example.com/#top"],
  ["one: 1\n  two\n    * three", "one: 1\ntwo\n* three"],
  ["\n  below", "below"],
])("parses the value %j", (source, value) => {
  expect(parseWithSuffix(`## Information\n### 12\n- value: ${source}`).information).toEqual([
    { key: "12", value },
  ]);
});

it("parses a section's fields alongside its entries, and merges a repeated section", () => {
  const { graph, goals } = parseWithSuffix(`## Graph
- concurrency: { mode: fixed, max_parallel: 2 }
### a
- role: judge
- instruction: Read it.
## Goals
### second
- description: More.`);
  expect(graph).toMatchObject({ concurrency: { max_parallel: 2 }, nodes: [{ id: "a" }] });
  expect(goals).toHaveLength(2);
});

it("ignores fences, prose sections, and lists in prose that use another marker", () => {
  const prose =
    "\n```yaml\n## Goals\n- a: b\n```\n## Background\nWhy.\n* one reason\n  * another\n#### Aside\n";
  expect(parseWithSuffix(prose)).toEqual(parseWithSuffix(""));
  expect(getSuffixDiagnostics(prose)).toEqual([]);
});

it.each([
  ["## Stop gates\n### one\n- a: b", 'error 2: "F. Stop gates" accepts no `###` entries'],
  ["## Stop gates\n- max_tokens: 1\n  - max_iterations: 2\n    - a: b", "error 3: Unexpected indentation"],
  ["## Constraints\n- global:\n    - rules: []\n  - max_tokens: 1", "error 4: Unexpected indentation"],
  [
    "## Constraints\n- global:\n  - rules:\n    - Be brief.\n    - Note: no",
    "error 5: Fields and list items are mixed",
  ],
  ["## Context\n- remember this", "error 2: This is a bare list item"],
  ["## Success\n- name: a", 'error 2: "E. Success" is a list of entries'],
  ["## Graph\n- nodes: { a: b }\n### a", 'error 1: "nodes" is used both as a list and as a mapping'],
  ["## Stop gate\n- max_tokens: 1", 'error 1: Unknown section "Stop gate". Did you mean "stop_gates"?'],
  ["## Context\n- carry_summary: 1", 'error 2: Unknown key "carry_summary"'],
  [
    "## Information\n### a\n- value: Note: this",
    "error 3: Expected a string, but found a mapping. Put quotes around a string",
  ],
  ["## Information\n### a", 'error 2: The key "value" is missing'],
  ["- mode: subjective", 'warning 1: Duplicate key "mode"'],
  ["## Information\n### a\n- value: See bug #12", 'warning 3: From " #" on, this is a comment'],
  ["## Information\n### a\n- value: |\n  text", 'warning 3: In Markdown, "|" is part of the string'],
  [
    "## Information\n### a\n- value: one\ntwo",
    "warning 4: This line is read as prose, and ignored. To continue",
  ],
  ["## Context\ncarry_summaries: 1", "warning 2: This line is read as prose, and ignored. For a field"],
  ["\n##Context", "warning 2: This line is read as prose, and ignored. For a heading"],
  ["## Information\n### a\n- value: `src/`", "warning 3: The backticks are part of the value"],
  ["## Information\n### a\n- value: src/ <!-- all -->", "warning 3: The HTML comment is part of the value"],
  ["## Context\n<!--\n- carry_summaries: 1\n\n-->", "warning 3: This line is parsed"],
  ["## Context\n~~~\n- carry_summaries: 1\n\n~~~", "warning 3: This line is parsed"],
  ["```\n## Context", "warning 1: This fence is never closed"],
])("reports a diagnostic for %j", (suffix, expectedPrefix) => {
  expect(getSuffixDiagnostics(suffix)[0]?.slice(0, expectedPrefix.length)).toBe(expectedPrefix);
  expect(getSuffixDiagnostics(suffix)).toHaveLength(expectedPrefix.includes("both") ? 2 : 1);
});

it("rejects an entry before any section, and still checks the rest", async () => {
  const { diagnostics } = await loadLoopSource(
    `### early\n- a: b\n${BASE_MARKDOWN.replace("target: translated", "target: gone")}`,
    "LOOP.Markdown",
  );
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ line: 1, message: expect.stringContaining("before any section") }),
  );
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ line: 15, column: 3, path: "validations[0].target" }),
  );
});

it("reports a fence around a whole file", async () => {
  const { diagnostics } = await loadLoopSource(`\`\`\`markdown\n${BASE_MARKDOWN}\n\`\`\`\n`, "loop.md");
  expect(diagnostics[0].message).toContain("Everything after this fence is ignored");
});

it("selects Markdown by the file extension alone", async () => {
  expect((await loadLoopSource(BASE_MARKDOWN, "loop.txt")).loop).toBeUndefined();
  expect((await loadLoopSource("name: a\ngoals: []", "loop.md")).diagnostics[0].message).toContain(
    "read as prose",
  );
});

it("rejects excessive nesting", async () => {
  const bullets = Array.from({ length: 300 }, (_, depth) => `${" ".repeat(depth)}- a:`).join("\n");
  for (const text of [bullets, `- a: ${"[".repeat(300)}${"]".repeat(300)}`])
    expect((await loadLoopSource(text, "loop.md")).diagnostics).toMatchObject([{ code: "CONFIG_LIMIT" }]);
});

it("never crashes, and gives every diagnostic a line number", async () => {
  const fragment = fc.oneof(
    fc.constantFrom(
      ...BASE_MARKDOWN.split("\n"),
      "## Graph",
      "## Providers",
      "## Constraints",
      "###",
      "```",
      "- per_node:",
      "- nodes:",
      "- goals: [1]",
      "- graph: []",
      "- __proto__:",
      "## constructor",
      "- <<: { a: b }",
    ),
    fc.string({ unit: fc.constantFrom(..."-*# \t\r:[]{},\"'&!|>?%`a1\u00a0\0") }),
    fc.string({ unit: "binary" }),
  );
  const line = fc
    .tuple(fc.constantFrom("", "", "", "  ", "- ", "- name: ", "## "), fragment)
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(fc.boolean(), fc.array(line, { maxLength: 30, size: "max" }), async (hasBase, lines) => {
      const { diagnostics, loop } = await loadLoopSource(
        (hasBase ? BASE_MARKDOWN : "") + lines.join("\n"),
        "loop.md",
      );
      loop?.buildOutline();
      for (const diagnostic of diagnostics) expect(diagnostic.line).toBeGreaterThan(0);
    }),
    { seed: 7, numRuns: 500 },
  );
});
