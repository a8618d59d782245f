import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { measureJsonBytes } from "../../src/agent/context/truncate.ts";
import { formatInstructionFiles } from "../../src/agent/repository-instructions/format.ts";
import { loadInstructionFile } from "../../src/agent/repository-instructions/load.ts";
import { listToolCallPaths } from "../../src/agent/repository-instructions/tool-paths.ts";
import { OverlayLayer } from "../../src/workspace/overlay/layer.ts";
import { createLayerFileReader } from "../../src/workspace/target-files.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

type Files = Record<string, string>;

async function loadText(files: Files, links: Files = {}, directory = "", includedPaths: string[] = []) {
  using scratch = createTempDirectory({ "outside.md": "Outside" });
  const layer = await OverlayLayer.create(scratch.path);
  writeFiles(layer.workTree, files);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(layer.workTree, path));
  return (await loadInstructionFile(createLayerFileReader(layer), directory, includedPaths))?.text ?? null;
}

describe("a directory's instruction file", () => {
  it.each<[string, Files, Files, string | null]>([
    ["AGENTS.md before CLAUDE.md", { "AGENTS.md": "A", "CLAUDE.md": "C" }, {}, "A"],
    ["CLAUDE.md if AGENTS.md is empty", { "AGENTS.md": "\n", "CLAUDE.md": "C" }, {}, "C"],
    ["a symlink's target", { "CLAUDE.md": "C" }, { "AGENTS.md": "CLAUDE.md" }, "C"],
    ["a symlink that git stored as a file", { "AGENTS.md": "CLAUDE.md", "CLAUDE.md": "C" }, {}, "C"],
    ["an import", { "AGENTS.md": "@CLAUDE.md\r\n", "CLAUDE.md": "C" }, {}, "C"],
    ["a cycle of imports once", { "AGENTS.md": "A\n@./CLAUDE.md", "CLAUDE.md": "@AGENTS.md\nC" }, {}, "A\nC"],
    [
      "an import in code as text",
      { "AGENTS.md": "```\n@a.md\n```\n@team", "a.md": "A" },
      {},
      "```\n@a.md\n```\n@team",
    ],
    ["nothing outside the repository", {}, { "AGENTS.md": "../../outside.md" }, null],
    ["nothing from .git", { ".git/config": "Config" }, { "AGENTS.md": ".git/config" }, null],
    ["nothing for a cycle of symlinks", {}, { "AGENTS.md": "CLAUDE.md", "CLAUDE.md": "AGENTS.md" }, null],
  ])("yields %s", async (_, files, links, expected) => {
    expect(await loadText(files, links)).toBe(expected);
  });

  it("does not repeat the file of an enclosing directory", async () => {
    expect(await loadText({ "AGENTS.md": "Root", "a/CLAUDE.md": "@../AGENTS.md\nNested" }, {}, "a")).toBe(
      "Nested",
    );
  });

  it("does not repeat a file that the config names", async () => {
    expect(await loadText({ "CLAUDE.md": "C" }, { "AGENTS.md": "CLAUDE.md" }, "", ["CLAUDE.md"])).toBeNull();
  });

  it("is absent for a name that the file system rejects", async () => {
    expect(await loadText({}, {}, "x".repeat(300))).toBeNull();
  });

  it("is cut before a heading, with a note, and leaves a short file whole", () => {
    const longFile = { path: "AGENTS.md", text: "## Rule\nOne line.\n\nLast line.\n\n".repeat(500) };
    const text = formatInstructionFiles([longFile, { path: "a/AGENTS.md", text: "Short." }], 2000);
    expect(text).toMatch(
      /Last line\.\n\[Cut after about \d+ lines\. Read the rest in AGENTS\.md[^]*\nShort\.\n/,
    );
    expect(measureJsonBytes(text)).toBeLessThanOrEqual(2000);
  });
});

it.each<[Record<string, string>, string[]]>([
  [{ path: "./a/b c.ts" }, ["a/b c.ts"]],
  [{ path: "/sandbox/repo/a" }, ["a"]],
  [{ path: "/tmp/a/b" }, []],
  [{ command: "npm test" }, []],
  [{ command: "sed -i s,x,y, 'a/b.ts' >/dev/null" }, ["a/b.ts"]],
  [{ command: "cd a && cd b; make" }, ["a", "a/b"]],
  [{ command: "npm --prefix=web test" }, ["web"]],
  [{ code: 'await tools.read({ path: "a/b.ts" })' }, ["a/b.ts"]],
])("finds the repository paths of the tool call %j", (args, expected) => {
  expect(listToolCallPaths({ type: "toolCall", id: "", name: "", arguments: args })).toEqual(expected);
});
