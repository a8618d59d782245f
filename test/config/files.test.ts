import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadDocumentedPair, FIXTURES } from "../helpers/managed-config.ts";
import { writeFiles } from "../helpers/temp-directory.ts";
import {
  listPointers,
  loadModifiedConfig,
  setValueAtPointer,
  createManagedConfigFixture,
} from "./helpers.ts";

const REGISTRY = readFileSync(join(FIXTURES, "registry.yaml"), "utf8");
const CONTROLLER = readFileSync(join(FIXTURES, "controller.yaml"), "utf8");
const convertToJson = (text: string) => JSON.stringify(parse(text), null, "\t");

function createFixture(registry: string | Buffer, controller: string | Buffer) {
  const fixture = createManagedConfigFixture();
  writeFiles("/", { [fixture.registryPath]: registry, [fixture.configPath]: controller });
  writeFiles(dirname(fixture.registryPath), { "context/release-guide.md": "A guide." });
  return fixture;
}

describe.each<[string, (text: string) => string]>([
  ["comments", (text) => text.replace(/^(spec:)/m, "# Why.\n$1 # And here.")],
  ["a BOM", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a leading ---", (text) => `---\n${text}`],
  ["trailing spaces and no final newline", (text) => text.replaceAll("\n", "  \n").trimEnd()],
  ["quoted placeholders", (text) => text.replace(/\S*<hash>/g, "'$&'")],
  ["JSON", convertToJson],
])("files with %s", (_, reformat) => {
  it("compile to the same Plan as the original files, and pin changes only their digests", async () => {
    using original = createFixture(REGISTRY, CONTROLLER);
    using fixture = createFixture(reformat(REGISTRY), reformat(CONTROLLER));
    await original.pin();
    const { registrySha256 } = await fixture.pin();
    const { plan } = await fixture.load({ registrySha256: registrySha256! });
    expect({ ...plan, provenance: [] }).toEqual({ ...(await original.load()).plan, provenance: [] });
    expect(readFileSync(fixture.registryPath, "utf8").replace(/[0-9a-f]{64}/g, "<hash>")).toBe(
      reformat(REGISTRY),
    );
    expect(await fixture.pin()).toEqual({ registrySha256, changes: [], diagnostics: [] });
  });

  it("can be given an image by pin", async () => {
    using fixture = createFixture(reformat(REGISTRY), reformat(CONTROLLER));
    for (const image of ["a", "b"].map((letter) => ({
      reference: `tools/${letter}:1`,
      digest: `sha256:${letter.repeat(64)}`,
    }))) {
      await fixture.pin(image);
      await fixture.pin();
      expect((await fixture.load()).plan?.runtimes[0].image).toEqual(image);
    }
  });
});

it.each(["6749381", "67e4938", "0012345", "1.10"])(
  "keeps the revision %s as it is written",
  async (revision) => {
    using fixture = createFixture(REGISTRY, CONTROLLER.replace("67a4938", revision));
    await fixture.pin();
    expect((await fixture.load()).plan?.target.baseRevision).toBe(revision);
  },
);

const ALIAS_BOMB = [
  "a: &a [x, x, x, x, x, x, x, x, x]",
  ...[..."bcdefghij"].map((name, index) => `${name}: &${name} [${Array(9).fill(`*${"abcdefghi"[index]}`)}]`),
].join("\n");

it.each<[string, string | Buffer, string, RegExp]>([
  ["nothing", "", "CONFIG_SCHEMA", /must have `kind: ControllerConfig`/],
  ["a registry", REGISTRY, "CONFIG_SCHEMA", /of kind TrustedRegistry/],
  ["UTF-16", Buffer.from(`\ufeff${CONTROLLER}`, "utf16le"), "CONFIG_SYNTAX", /Save it as UTF-8/],
  ["tabs", CONTROLLER.replace("  registry:", "\tregistry:"), "CONFIG_SYNTAX", /Indent with spaces/],
  [
    "an unquoted colon",
    CONTROLLER.replace("goal: Update", "goal: Fix: update"),
    "CONFIG_SYNTAX",
    /quotes around a value that contains ": "/,
  ],
  [
    "an unquoted glob",
    CONTROLLER.replace('["packages/app/**"]', "[**/*.ts]"),
    "CONFIG_SYNTAX",
    /starts with `\*`/,
  ],
  [
    "an unquoted command",
    CONTROLLER.replace('"${ZAI_API_KEY}"', "!pass key"),
    "CONFIG_ENV_SYNTAX",
    /starts with `!`/,
  ],
  ["two documents", `${CONTROLLER}---\n${CONTROLLER}`, "CONFIG_SYNTAX", /one YAML document per file/],
  ["a key twice", `${CONTROLLER}kind: ControllerConfig\n`, "CONFIG_DUPLICATE_KEY", /"kind" is given twice/],
  ["a key twice in JSON", '{"kind": 1, "kind": 2}', "CONFIG_DUPLICATE_KEY", /"kind" is given twice/],
  ["an alias bomb", ALIAS_BOMB, "CONFIG_LIMIT", /aliases/],
  ["101 aliases", `a: &a 1\nb: [${Array(101).fill("*a")}]`, "CONFIG_LIMIT", /more than 100 aliases/],
  ["an alias of itself", "a: &a [*a]", "CONFIG_LIMIT", /inside its own anchor/],
  ["65 levels", "[".repeat(65) + "]".repeat(65), "CONFIG_LIMIT", /deeper than 64/],
  ["100,000 levels", "[".repeat(100_000) + "]".repeat(100_000), "CONFIG_LIMIT", /deeper than 64/],
  ["over 1 MiB", CONTROLLER.padEnd(2 ** 20 + 1, "#"), "CONFIG_LIMIT", /larger than 1 MiB/],
])("reports the cause when the config contains %s", async (_, content, code, expectedMessage) => {
  using fixture = createFixture(REGISTRY, CONTROLLER);
  await fixture.pin();
  writeFileSync(fixture.configPath, content);
  expect((await fixture.load()).diagnostics).toMatchObject([
    { code, file: fixture.configPath, message: expect.stringMatching(expectedMessage) },
  ]);
});

it("suggests `loopwright pin` for an unpinned pair", async () => {
  using fixture = createFixture(REGISTRY, CONTROLLER);
  const { diagnostics } = await fixture.load();
  expect(diagnostics.map(({ message }) => message)).toEqual(
    Array(8).fill(expect.stringContaining("Run `loopwright pin`")),
  );
});

it("pins nothing if either file has an error", async () => {
  using fixture = createFixture(REGISTRY, CONTROLLER.replace("  registry:", "  registri:"));
  expect(await fixture.pin()).toMatchObject({
    registrySha256: null,
    diagnostics: [{ path: "/spec/registry/digest/hex" }],
  });
  expect(readFileSync(fixture.registryPath, "utf8")).toBe(REGISTRY);
});

it("never crashes, with any value at any pointer of either file", async () => {
  const pointerArbitrary = fc.constantFrom(...listPointers(loadDocumentedPair().documents));
  const valueArbitrary = fc.constantFrom(
    undefined,
    null,
    0,
    true,
    "",
    "constructor",
    "${X}",
    [],
    [null],
    [[]],
    {},
    { id: {} },
  );
  const property = fc.asyncProperty(pointerArbitrary, valueArbitrary, async (pointer, replacement) => {
    const { plan, diagnostics } = await loadModifiedConfig(({ documents }) =>
      setValueAtPointer(
        documents,
        pointer,
        structuredClone(replacement ?? (pointer.lastIndexOf("/") ? replacement : null)),
      ),
    );
    expect(plan === null).toBe(diagnostics.some(({ severity }) => severity === "error"));
    expect(diagnostics.map(({ code }) => code)).not.toContain("INTERNAL_ERROR");
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 200) });
}, 600_000);

it.each([
  [
    "an image that was named after the last pin",
    (text: string) => text.replace("      identity:", "      image: tools:1\n      identity:"),
    /Pass --image tools:1/,
  ],
  [
    "one digest for two handlers",
    (text: string) => text.replace("digest:\n", "digest: &d\n").replace(/digest:\n.*\n.*/, "digest: *d"),
    /An alias shares/,
  ],
])("refuses to pin %s", async (_, modify, expectedMessage) => {
  using fixture = createFixture(REGISTRY, CONTROLLER);
  await fixture.pin();
  writeFileSync(fixture.registryPath, modify(readFileSync(fixture.registryPath, "utf8")));
  expect(await fixture.pin()).toMatchObject({
    registrySha256: null,
    diagnostics: [{ message: expect.stringMatching(expectedMessage) }],
  });
});
