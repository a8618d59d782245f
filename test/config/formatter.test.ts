import { expect, it } from "vitest";
import { parse } from "yaml";
import { scaffoldTaskpack } from "../../src/config/formats/taskpack/scaffold.ts";
import { detectProject } from "../../src/config/scaffold/detect.ts";
import { detectFormatter } from "../../src/config/scaffold/formatter.ts";

async function detectInFiles(files: Record<string, string>) {
  const repository = { readFile: async (path: string) => (path in files ? Buffer.from(files[path]) : null) };
  const project = await detectProject(repository, Object.keys(files));
  return { ...project, formatter: await detectFormatter(repository, Object.keys(files), project.setup) };
}

const buildNodeFiles = (packageName: string, scripts: object = {}) => ({
  "package.json": JSON.stringify({
    scripts: { test: "jest", ...scripts },
    devDependencies: { [packageName]: "1" },
  }),
});

it.each<[string, Record<string, string>, string | undefined]>([
  ["a format script", buildNodeFiles("prettier", { format: "prettier -w src" }), "npm run format"],
  [
    "a pnpm script",
    { ...buildNodeFiles("dprint", { fmt: "dprint fmt" }), "pnpm-lock.yaml": "" },
    "pnpm run fmt",
  ],
  [
    "a script that only checks",
    buildNodeFiles("prettier", { format: "prettier --check ." }),
    "npx --no-install prettier --write .",
  ],
  [
    "Prettier's settings",
    { ...buildNodeFiles("prettier"), ".prettierrc": "", "yarn.lock": "" },
    "yarn prettier --write .",
  ],
  ["Prettier as an unused dependency", buildNodeFiles("prettier"), undefined],
  ["Prettier's settings without the package", { ...buildNodeFiles("jest"), ".prettierrc": "" }, undefined],
  [
    "Biome",
    { ...buildNodeFiles("@biomejs/biome"), "biome.json": "{}" },
    "npx --no-install biome format --write .",
  ],
  [
    "a Biome script with no arguments, which only checks",
    { ...buildNodeFiles("@biomejs/biome", { format: "biome format" }), "biome.json": "{}" },
    "npx --no-install biome format --write .",
  ],
  [
    "Biome as a linter",
    { ...buildNodeFiles("@biomejs/biome"), "biome.json": '{"formatter":{"enabled":false}}' },
    undefined,
  ],
  ["Ruff's formatter", { "pyproject.toml": "[tool.ruff.format]\n" }, "ruff format --no-cache ."],
  ["Ruff as a linter", { "pyproject.toml": "[tool.ruff]\n" }, undefined],
  ["Black", { "pyproject.toml": "[tool.ruff]\n[tool.black]\n" }, "black ."],
  ["Go", { "go.mod": "go 1.27\n" }, "go fmt ./..."],
  [
    "cargo fmt in CI",
    { "Cargo.toml": "", ".github/workflows/ci.yml": "run: cargo fmt --check" },
    "cargo fmt --all",
  ],
  ["Rust with no sign of rustfmt", { "Cargo.toml": "" }, undefined],
])("detects the formatter of a repository with %s", async (_, files, expected) => {
  expect((await detectInFiles(files)).formatter?.format).toBe(expected);
});

it("writes the formatter into every task, and installs the version that pre-commit pins", async () => {
  const files = {
    "pyproject.toml": "",
    "src/app.py": "",
    ".pre-commit-config.yaml":
      "- repo: https://github.com/astral-sh/ruff-pre-commit\n  rev: v0.14.2\n  hooks:\n  - id: ruff-format\n",
  };
  const options = {
    ...(await detectInFiles(files)),
    model: { provider: "zai", id: "glm-5.3" },
    action: "a/b@c",
  };
  const specs = Object.entries(scaffoldTaskpack(options, Object.keys(files)))
    .filter(([path]) => /^\.loopwright\/.*\.yaml$/.test(path))
    .map(([, text]) => parse(text).spec);
  expect(new Set(specs.map(({ commands }) => commands?.after.join()))).toEqual(
    new Set(["ruff format --no-cache ."]),
  );
  for (const { setup } of specs) expect(setup).toMatch(/pip install ruff==0\.14\.2$/);
});
