import * as fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { applyLoopDefaults } from "../../src/config/formats/loop/defaults.ts";
import { Loop } from "../../src/config/formats/loop/schema.ts";
import type { JsonSchemaNode } from "../../src/config/formats/loop/schema-node.ts";
import { sanitizeForLog } from "../../src/report/sanitize.ts";
import { convertLoopSource, buildGoal, VALID_LOOP, parseLoopSource } from "./helpers.ts";

const EDGE_CASE_STRINGS = [
  "",
  "true",
  "null",
  "~",
  "no",
  "007",
  "1e3",
  ".inf",
  "a: b",
  "a #b",
  "- a",
  "# a",
  "```",
  "---",
  "<<",
  "__proto__",
  "constructor",
  "::a",
  "##[a",
  "*a",
  "&a b",
  "[a]",
  "{a}",
  "|",
  "a\n",
  " a",
  "a\n\n b\n\n",
  "\ud800",
  "\u2028",
  "\u0085",
  "\ufeff",
  "\u{e0041}",
  "\u001b[1m",
];
const arbitraryString = fc.oneof(
  fc.constantFrom(...EDGE_CASE_STRINGS),
  fc.string(),
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..." \n\t\r:#-'\"\\a", ...EDGE_CASE_STRINGS), maxLength: 5 }),
);

/** Generates any value that matches `schema`, so that a new field is covered as soon as the schema has it. */
function createArbitrary(schema: JsonSchemaNode & { enum?: string[] }): fc.Arbitrary<unknown> {
  const { properties, additionalProperties, required = [], aliases = {} } = schema;
  const variants = schema.allOf?.flatMap(({ then }) => then ?? []) ?? [];
  if (variants.length > 0) return fc.oneof(...variants.map(createArbitrary));
  if (schema.const) return fc.constant(schema.const);
  if (schema.enum)
    return fc.constantFrom(...schema.enum.filter((value) => !Object.values(aliases).flat().includes(value)));
  if (schema.items) return fc.array(createArbitrary(schema.items), { maxLength: 2 });
  if (additionalProperties)
    return fc.dictionary(arbitraryString, createArbitrary(additionalProperties), { maxKeys: 2 });
  if (properties)
    return fc.record(
      Object.fromEntries(
        Object.entries(properties).map(([key, property]) => [key, createArbitrary(property)]),
      ),
      { requiredKeys: required },
    );
  if (schema.type === "number")
    return fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  return schema.type === "boolean" ? fc.boolean() : schema.type === "integer" ? fc.nat() : arbitraryString;
}

it.each(["md", "yaml"] as const)(
  "round-trips any loop through %s, even after log sanitization",
  async (format) => {
    await fc.assert(
      fc.asyncProperty(createArbitrary(Loop as JsonSchemaNode), async (loop) => {
        const { text: output, diagnostics } = convertLoopSource(JSON.stringify(loop), "json", format);
        expect(diagnostics).toEqual([]);
        const roundTrip = convertLoopSource(sanitizeForLog(output ?? ""), format, "json");
        expect(roundTrip.diagnostics).toEqual([]);
        expect(sanitizeForLog(roundTrip.text ?? "")).toSatisfy(
          (json: string) => JSON.stringify(JSON.parse(json)) === JSON.stringify(applyLoopDefaults(loop)),
        );
      }),
      { seed: 7, numRuns: 100 },
    );
  },
);

it("writes idiomatic Markdown", () => {
  const sections = {
    goals: [buildGoal("translated", { description: "Pages: all." })],
    constraints: { global: { rules: ["a", "b"] } },
  };
  const { text: output } = convertLoopSource(sections, "yaml", "md");
  expect(output).toMatch(
    /^# handbook\n\n- version: 0.1.0\n- description: ""\n\n## B. Pre-execution\n\n### Translated one chapter\n- done: true\n/,
  );
  expect(output).toContain('### translated\n- description: "Pages: all."\n\n## D. Validations');
  expect(output).toContain('## H. Constraints\n\n- global:\n  - rules: ["a","b"]\n\n## Graph');
});

it("needs a well-formed file, but not a valid one", () => {
  expect(
    parseLoopSource({ goals: [buildGoal("overall")], stop_gates: { max_iterations: 0 } }).goals[0].name,
  ).toBe("overall");
  expect(convertLoopSource({ goal: [] }, "yaml", "md")).toMatchObject({
    text: null,
    diagnostics: [{ path: "goal" }],
  });
  expect(convertLoopSource("kind: Taskpack", "yaml", "md").diagnostics[0].message).toContain(
    "Only a loop file",
  );
});

it("warns that comments and prose are dropped", () => {
  const markdown = convertLoopSource({}, "yaml", "md").text;
  for (const [source, format] of [
    [`# Why\n${stringify(VALID_LOOP)}`, "yaml"],
    [`${markdown}\nWhy.`, "md"],
    [`${markdown}- carry_summaries: 1 # Why`, "md"],
  ] as const)
    expect(convertLoopSource(source, format, "json").diagnostics.at(-1)?.message).toContain(
      "not carried over",
    );
});
