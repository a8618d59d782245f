import { describe, expect, it } from "vitest";
import { createGlobMatcher } from "../../src/util/glob.ts";
import { OverlayLayer } from "../../src/workspace/overlay/layer.ts";
import { planSetup } from "../../src/workspace/setup/plan.ts";
import { parseScript } from "../../src/workspace/setup/shell-parser.ts";
import { createWheelhouseLines } from "../../src/workspace/setup/wheelhouse.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

type Files = Record<string, string>;

async function createPlan(
  run: string,
  extraFiles: Files = {},
  rerunOn: string[] | null = null,
  installsSkills = false,
) {
  using directory = createTempDirectory();
  const files = {
    "src/index.js": "",
    "package.json": "{}",
    "requirements.txt": "six>=1 # comment\n",
    ...extraFiles,
  };
  const layer = await OverlayLayer.create(directory.path);
  writeFiles(layer.workTree, files);
  return await planSetup(
    { run, rerunOn, installsSkills },
    {
      layer,
      listFiles: () => Promise.resolve(Object.keys(files)),
    },
  );
}

const createManifest = (manifest: object): Files => ({ "package.json": JSON.stringify(manifest) });
const PREPARE = createManifest({ scripts: { prepare: "tsc" } });
const WORKSPACE = { "packages/a/package.json": PREPARE["package.json"] };

describe("a setup that only installs dependencies", () => {
  it.for<[string, Files?]>([
    ["npm ci"],
    ["npm ci", createManifest({ scripts: { prepare: "husky || true", build: "tsc" } })],
    ["npm ci", WORKSPACE],
    ["npm ci --ignore-scripts", PREPARE],
    ["npm install --no-package-lock"],
    ["corepack enable && yarn install --immutable"],
    ["cd src; pnpm install --frozen-lockfile"],
    ["python3 -m venv ~/.local && ~/.local/bin/pip install -r requirements.txt 'pytest>=8'"],
    ["python3 -m venv .venv\n. .venv/bin/activate\npython -m pip install -U pip"],
    ["curl -LsSf https://example.invalid/install.sh | sh && uv sync", { "pyproject.toml": "[project]" }],
    ["cp .env.example .env && npm ci", { ".env.example": "" }],
    ["cp src/index.js src/local.js && npm ci"],
    ["go mod download"],
    ["cargo fetch --locked"],
    ["mvn -B dependency:go-offline"],
    ["./install.sh", { "install.sh": "#!/bin/sh\nset -eu\nnpm ci\n" }],
    [`git ls-remote --tags --refs "$UPSTREAM" 'v*' | cut -d/ -f3 | sort -V | tail -n 1 > ~/latest-tag`],
  ])("runs %j unchanged, once (case %#)", async ([run, files]) => {
    const { installStages, build } = await createPlan(run, files);
    expect(build).toBeNull();
    expect(installStages.map(({ line }) => line)).toEqual([run]);
  });
});

describe("a setup that may read sources", () => {
  const reinstall = "pip install --no-deps --force-reinstall";

  it.for<[string, string[], Files?]>([
    ["npm ci", ["npm install --no-save"], PREPARE],
    ["npm ci", ["npm install --no-save"], createManifest({ scripts: { prepare: "husky && tsc" } })],
    [
      "npm ci",
      ["npm install --no-save"],
      { ...createManifest({ workspaces: ["packages/*"] }), ...WORKSPACE },
    ],
    [
      "npm ci",
      ["npm install --no-save"],
      { ...createManifest({ dependencies: { a: "file:packages/a" } }), ...WORKSPACE },
    ],
    ["npm --prefix packages/a ci", ["npm --prefix packages/a install --no-save"], WORKSPACE],
    ["npm ci", ["npm ci"], { "binding.gyp": "" }],
    ["npm ci && npm run build", ["npm run build"]],
    ["npm ci && cp -r dist ~/app", ["npm install --no-save", "cp -r dist ~/app"], PREPARE],
    [
      "npm ci && echo {} > dist/package.json",
      ["npm install --no-save", "echo {} > dist/package.json"],
      PREPARE,
    ],
    ["npm ci && cd dist && npm ci", ["npm install --no-save", "npm ci"], PREPARE],
    ["npm ci && npm ci --prefix=dist", ["npm install --no-save", "npm ci --prefix=dist"], PREPARE],
    [
      "npm ci && curl -o dist/a https://a.invalid",
      ["npm install --no-save", "curl -o dist/a https://a.invalid"],
      PREPARE,
    ],
    ["npm ci && curl -o a https://a.invalid/b/c && echo 1 > ~/a", ["npm install --no-save"], PREPARE],
    ["cp src/index.js a && npm ci && make", ["make"]],
    ["npm install -g .", ["npm install -g ."]],
    ["pnpm install", ["pnpm install"], { "pnpm-workspace.yaml": "packages: [packages/*]", ...WORKSPACE }],
    ["yarn", ["yarn"], createManifest({ dependencies: { a: "file:src" } })],
    ["pip install . && pip install pytest", [`${reinstall} '.'`]],
    ["pip install -e '.[test]' --group dev pytest", [`${reinstall} -e '.'`]],
    ["pip install -r dev.txt", [`${reinstall} -e './src'`], { "dev.txt": "-r requirements.txt\n-e ./src\n" }],
    ["pip install --target deps .", ["pip install --target deps ."]],
    [
      "uv sync",
      ["uv sync --reinstall-package app"],
      { "pyproject.toml": '[project]\nname="app"\n[build-system]' },
    ],
    ["poetry install", ["poetry install --only-root"], { "pyproject.toml": "[tool.poetry]" }],
    ["cargo install --path .", ["cargo install --path ."]],
    ["go mod download && go install ./...", ["go install ./..."]],
    ["cp -r src ~/app", ["cp -r src ~/app"]],
    ["echo src/* > ~/list", ["echo src/* > ~/list"]],
    ['echo "$(cat src/index.js)" > ~/copy', ['echo "$(cat src/index.js)" > ~/copy']],
    ["cat < src/index.js > ~/copy", ["cat < src/index.js > ~/copy"]],
    ["npm ci; test -f a && cp a b; make", ["test -f a && cp a b; make"]],
    ["./npm ci", ["./npm ci"], { npm: "" }],
  ])("repeats part of %j as %j (case %#)", async ([run, expected, files]) => {
    expect((await createPlan(run, files)).build?.commands).toEqual(expected);
  });

  it("is not repeated if rerunOn is set", async () => {
    expect((await createPlan("make", {}, ["Makefile"])).build).toBeNull();
  });

  it("repeats the build of a loop's dependencies skill", async () => {
    const directory = "/sandbox/home/skills/dependencies";
    const run = `mkdir -p /sandbox/home/skills &&\ncp -R -- skill/. ${directory} &&\n(cd ${directory} && env -- sh install.sh)`;
    const files = { ...PREPARE, "skill/install.sh": "set -e\ncd /sandbox/repo\nnpm ci\n" };
    expect((await createPlan(run, files, [], true)).build?.commands).toEqual(["npm install --no-save"]);
  });
});

it.for<[string, string, Files]>([
  ["pip install -r deps/a.in", "deps/b.in", { "deps/a.in": "-c b.in\n", "deps/b.in": "six\n" }],
  [
    "npm ci",
    "vendor/a.tgz",
    { ...createManifest({ dependencies: { a: "file:vendor/a.tgz" } }), "vendor/a.tgz": "" },
  ],
  ["sh install.sh", "install.sh", { "install.sh": "set -e\nnpm ci\n" }],
])("treats a file that %j reads, %s, as a manifest", async ([run, path, files]) => {
  expect(createGlobMatcher((await createPlan(run, files)).inputs)(path)).toBe(true);
});

it.for<[string, Files, string[]]>([
  ["pyproject.toml", { "pyproject.toml": '[project]\nname = "My-App"' }, []],
  ["setup.cfg", { "setup.cfg": "[metadata]\nname = my.app" }, []],
  ["egg-info", { "setup.py": "setup(name=NAME)" }, ["repo/src/my_app.egg-info/PKG-INFO"]],
])("keeps the project named in %s out of the wheelhouse", async ([, files, builtFiles]) => {
  using directory = createTempDirectory();
  const layer = await OverlayLayer.create(directory.path);
  writeFiles(layer.workTree, files);
  const installedFiles = ["my_app-1.0", "six-1.17"].map(
    (name) => `home/.local/lib/python3.15/site-packages/${name}.dist-info/METADATA`,
  );
  const lines = createWheelhouseLines(new Set([...installedFiles, ...builtFiles]), layer, Object.keys(files));
  expect(lines[0]).toContain("six==1.17");
  expect(lines.join("\n")).not.toContain("my_app==");
  expect(lines.at(-1)).toContain("-iname 'my[._]app-*' -delete");
});

it.for<[string, string[], string]>([
  ["a 'x && y' && b # c\nd;", ["a 'x && y'", "b # c", "d"], ""],
  ["a &&\n  b |\n c", ["a", "b |\n c"], ""],
  ["a; b && c || d", ["a"], "b && c || d"],
  ["a && if b; then c; fi", ["a"], "if b; then c; fi"],
  ["a\ncat <<END\nb\nEND", ["a"], "cat <<END\nb\nEND"],
  ["a 2>&1 && b 'unclosed", ["a 2>&1"], "b 'unclosed"],
])("parses %j", ([script, texts, remainder]) => {
  const parsed = parseScript(script);
  expect(parsed.pipelines.map(({ text }) => text)).toEqual(texts);
  expect(parsed.remainder).toBe(remainder);
});
