import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classifyPrograms } from "../../src/checks/command/test-command.ts";
import { traceCommand } from "../../src/checks/trace/trace.ts";

type Files = Record<string, string>;

/** A value that starts with `-> ` is a symlink. */
function trace(run: string, files: Files = {}) {
  const getFile = (path: string) =>
    Object.hasOwn(files, path)
      ? { text: files[path].replace(/^-> /, ""), isSymlink: files[path].startsWith("-> ") }
      : null;
  const view = { getFile, listFiles: () => Object.keys(files) };
  return traceCommand({ run }, view, { argvDirectory: "", readsSettings: true });
}

const createManifest = (scripts: Files, fields = {}) => JSON.stringify({ scripts, ...fields });
const withScripts = (scripts: Files, files: Files = {}) => ({
  "package.json": createManifest(scripts),
  ...files,
});

const WORKSPACES = {
  "package.json": createManifest({}, { workspaces: ["packages/*"] }),
  "packages/a/package.json": createManifest({ test: "jest", lint: "eslint ." }, { name: "@acme/a" }),
  "packages/b/package.json": createManifest({ test: "node scripts/run.js" }, { name: "b" }),
  "packages/b/scripts/run.js": "",
};

describe("classification", () => {
  it.each<[string, string, Files?]>([
    ["node --import tsx --test src/*.test.ts", "node:test"],
    ["cd app && CI=1 timeout 60 npx -y vitest@5 run", "Vitest"],
    ["node --experimental-vm-modules node_modules/jest/bin/jest.js", "Jest"],
    ["./node_modules/.bin/mocha 2>&1", "Mocha"],
    ["uv run --with x python -W error -m pytest -q", "pytest"],
    ["python3 -m unittest discover", "unittest"],
    ["(cd api; go test ./...)", "go test"],
    ["cargo +nightly test --offline", "cargo test"],
    ["./mvnw -B -pl core clean test", "Maven"],
    ["bash -euo pipefail -c 'pytest'", "pytest"],
    ["npm test", "Jest", withScripts({ test: "npm run -s unit --", unit: "cross-env A=1 jest" })],
    ["yarn vitest run", "Vitest", withScripts({})],
    ["node --run test", "Jest", withScripts({ pretest: "tsc", test: "jest" })],
    ["npm test -w @acme/a", "Jest", WORKSPACES],
    ["pnpm --filter ./packages/a test", "Jest", WORKSPACES],
    ["yarn workspace @acme/a run test", "Jest", WORKSPACES],
    ["npm --prefix packages/a t", "Jest", WORKSPACES],
    ["make test", "go test", { Makefile: "GO ?= go\ntest: unit\nunit:\n\t@$(GO) test \\\n\t  ./...\n" }],
    ["make -C api", "pytest", { "api/Makefile": ".PHONY: all\nall: ; pytest\n" }],
    ["./ci.sh pytest", "pytest", { "ci.sh": '#!/bin/sh\nset -e\ncd "$(dirname "$0")"\nexec "$@"\n' }],
  ])("finds that %j is one invocation of %s", (run, runner, files) => {
    expect(classifyPrograms(trace(run, files).programs)).toEqual({
      mayRunTests: true,
      runner,
      isSingleRunner: true,
    });
  });

  it.each<[string, string, Files?]>([
    ["jest && tsc", "Jest"],
    ["pytest | tee log", "pytest"],
    ["mvn verify", "Maven"],
    ["c8 --check-coverage mocha", "Mocha"],
    ["npm test", "Jest", withScripts({ test: "jest", posttest: "eslint ." })],
    ["npm test", "Mocha", withScripts({ test: "run-s test:*", "test:a": "tsc", "test:b": "mocha" })],
    ["npm test --workspaces", "Jest", WORKSPACES],
    ["make test", "pytest", { Makefile: "test: lint\n\tpytest\nlint:\n\truff check\n" }],
  ])("finds that %j does more than run %s", (run, runner, files) => {
    expect(classifyPrograms(trace(run, files).programs)).toEqual({
      mayRunTests: true,
      runner,
      isSingleRunner: false,
    });
  });

  it.each<[string, Files?]>([
    ["turbo run test", WORKSPACES],
    ["tox"],
    ["./gradlew check"],
    ["$RUNNER"],
    ['if [ -n "$A" ]; then pytest; fi'],
    ["for d in a b; do (cd $d && go test); done"],
    ["npm test", withScripts({ test: "npm test" })],
    ["npm test", { "package.json": "{" }],
    ["npm test", withScripts({ test: "node scripts/run.js" }, { "scripts/run.js": "" })],
    ["make test", { Makefile: "test:\nifdef A\n\tpytest\nendif\n" }],
  ])("finds that %j may run tests, with no certain runner", (run, files) => {
    expect(classifyPrograms(trace(run, files).programs)).toEqual({
      mayRunTests: true,
      runner: null,
      isSingleRunner: false,
    });
  });

  it.each<[string, Files?]>([
    ["grep -q pytest notes.txt"],
    ['test "$(cat a)" = 42 || exit 1'],
    ["npx tsc --noEmit && prettier --check ."],
    ["cargo clippy && cargo test --no-run && go vet ./... && python -m mypy ."],
    ["mvn -DskipTests package"],
    ["cat <<EOF\npytest\nEOF\n"],
    ["npm run lint --workspaces --if-present", WORKSPACES],
    ["make lint", { Makefile: "lint:\n\truff check\ntest:\n\tpytest\n" }],
    ["sh lint.sh", { "lint.sh": "run_linter() {\n  eslint .\n}\nrun_linter\n" }],
  ])("finds that %j runs no tests", (run, files) => {
    expect(classifyPrograms(trace(run, files).programs).mayRunTests).toBe(false);
  });

  it("terminates on arbitrary scripts and Makefiles that refer to each other", async () => {
    const fragments =
      "make |npm test|sh a.sh|a|A|:|=|\t|\n|$(A)|$(|(|)|'|\"|`|<<E|%|include |Makefile|;| |eval |\\".split(
        "|",
      );
    const text = fc.array(fc.constantFrom(...fragments), { maxLength: 30 }).map((parts) => parts.join(""));
    await fc.assert(
      fc.property(text, text, text, (test, script, makefile) => {
        const files = withScripts({ test }, { "a.sh": script, Makefile: makefile });
        expect(trace("npm test; make; sh a.sh", files).definitions).toContain("Makefile");
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe("definitions", () => {
  it.each<[string, string, Files, string[]]>([
    [
      "a package script's helper and its imports, but not the code under test",
      "npm test",
      withScripts(
        { test: "node scripts/run-tests.js" },
        {
          "scripts/run-tests.js": 'import "./lib/report.js"; import "../src/sum.js"; require("../util");',
          "scripts/lib/report.js": "",
          "src/sum.js": "",
          "util.js": "",
        },
      ),
      ["scripts/run-tests.js", "scripts/lib/report.js"],
    ],
    [
      "a pre script's helper in the root, but not the program",
      "npm test",
      withScripts(
        {
          pretest: "node prepare.js && node src/cli.js && node index.js && node wc.js | diff - out",
          test: "jest",
        },
        {
          "prepare.js": "",
          "src/cli.js": "",
          "index.js": "",
          "wc.js": "",
        },
      ),
      ["prepare.js"],
    ],
    [
      "nothing for the package's own executable",
      "npm test",
      {
        "package.json": createManifest({ test: "node lint.js" }, { bin: { lint: "./lint.js" } }),
        "lint.js": "",
      },
      [],
    ],
    [
      "included makefiles, and called and sourced scripts",
      "make test",
      {
        Makefile: "include mk/*.mk\ntest: check-all\nrelease:\n\tscripts/release.sh\n",
        "mk/rules.mk": "DIR := scripts\ncheck-%:\n\t$(SHELL) $(DIR)/check.sh $*\n",
        "scripts/check.sh":
          'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\ncd src\n. "$HERE/shared.sh"\nif true; then out=$("$HERE"/compare.py); fi\n./wc.sh\n',
        "scripts/shared.sh": "",
        "scripts/compare.py": "#!/usr/bin/env python3\nfrom tables import load\nimport app.tools.sum\n",
        "scripts/tables.py": "",
        "scripts/release.sh": "",
        "app/tools/sum.py": "",
        "src/wc.sh": "",
      },
      [
        "Makefile",
        "mk/rules.mk",
        "scripts/check.sh",
        "scripts/shared.sh",
        "scripts/compare.py",
        "scripts/tables.py",
      ],
    ],
    [
      "a script that a helper spawns",
      "node scripts/ci.js",
      {
        "scripts/ci.js": 'require("node:child_process").execSync("sh scripts/unit.sh")',
        "scripts/unit.sh": "",
      },
      ["scripts/ci.js", "scripts/unit.sh"],
    ],
    [
      "the target of a symlink",
      "npm test",
      withScripts({ test: "scripts/check" }, { scripts: "-> src/support", "src/support/check": "" }),
      ["scripts", "src/support/check"],
    ],
    [
      "the scripts of workspaces behind a monorepo runner",
      "turbo test",
      WORKSPACES,
      ["packages/b/scripts/run.js"],
    ],
    [
      "preloaded modules",
      "NODE_OPTIONS='--require ./src/a.js' node --import=./src/b.js --test --test-reporter dot src/c.js",
      { "src/a.js": "", "src/b.js": "", "src/c.js": "", "dot.js": "" },
      ["src/a.js", "src/b.js"],
    ],
    [
      "the setup files of named settings",
      "jest --config config/unit.json",
      { "config/unit.json": '{"setupFilesAfterEnv":["<rootDir>/src/matchers.js"]}', "src/matchers.js": "" },
      ["config/unit.json", "src/matchers.js"],
    ],
    [
      "the setup files of default settings",
      "vitest && mocha",
      {
        "vitest.config.ts":
          'export default { test: { setupFiles: resolve(root, "src/a.ts"), include: ["src/c.ts"] } }',
        ".mocharc.yml": "require:\n  - ./src/b.js\nspec: src/c.ts\n",
        "src/a.ts": "",
        "src/b.js": "",
        "src/c.ts": "",
      },
      ["vitest.config.ts", ".mocharc.yml", "src/a.ts", "src/b.js"],
    ],
    [
      "nothing for the inputs of a compiler or a validator",
      "tsc -p . && tsc scripts/a.ts && proxy --config proxy.yaml && sh -n scripts/b.sh",
      { "index.ts": "", "scripts/a.ts": "", "proxy.yaml": "", "scripts/b.sh": "" },
      [],
    ],
    [
      "a test script, but not the scripts that it tests",
      "make",
      {
        Makefile: "test:\n\tsh test/run.sh\n",
        "test/run.sh": "scripts/deploy.sh; ./wc.sh",
        "scripts/deploy.sh": "",
        "wc.sh": "",
      },
      ["Makefile", "test/run.sh"],
    ],
  ])("are %s", (_, run, files, expected) => {
    const existing = [...trace(run, files).definitions].filter((path) => path in files);
    expect(existing.toSorted()).toEqual(expected.toSorted());
  });

  it.each<[string, string, Files]>([
    ["local.mk", "make", { Makefile: "-include local.mk\ntest:\n\tpytest\n" }],
    ["scripts/run.js", "node scripts/run", { "scripts/run/index.js": "" }],
    ["scripts/subprocess.py", "python scripts/check.py", { "scripts/check.py": "import subprocess" }],
  ])("include the missing file %s, which %j would load", (path, run, files) => {
    expect(trace(run, files).definitions).toContain(path);
  });
});
