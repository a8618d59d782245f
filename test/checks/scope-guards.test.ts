import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { classifyTestCommand } from "../../src/checks/command/test-command.ts";
import {
  findPartlyProtectedFile,
  serializeProtectedPart,
} from "../../src/checks/scope/command-definitions.ts";
import { checkScope } from "../../src/checks/scope/run.ts";
import { buildStarterTask } from "../../src/config/scaffold/task.ts";
import { addInlineTestGuard, type Scope } from "../../src/core/scope.ts";
import { isTestPath } from "../../src/core/test-paths.ts";
import { Git } from "../../src/workspace/git/git.ts";
import { GitObjectStore } from "../../src/workspace/git/object-store.ts";
import { createCheckStep, createPlan } from "../helpers/plan.ts";
import { commitAll, createRepository, git } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

type Files = Record<string, string>;

const INLINE_TEST = "fn a() {}\n#[test]\nfn b() { a() }\n";
const FILES = {
  "package.json": JSON.stringify({
    scripts: { test: "node src/cli.js && node scripts/run.js && node test/all.js" },
  }),
  "scripts/run.js": "",
  "scripts/release.js": "",
  "src/cli.js": "",
  "src/lib.rs": INLINE_TEST,
  "src/main.rs": "mod lib;",
  "src/calc.py": '""">>> 1\n1\n"""',
  "test/all.js": "",
  "packages/a/tsconfig.json":
    '{ // Shared.\n "extends": ["../../config/strict", "@acme/settings/base.json"], }',
  "packages/settings/package.json": '{ "name": "@acme/settings" }',
  "packages/settings/base.json": "{}",
  "config/strict.json": '{ "extends": "./root.json" }',
  "config/root.json": "{}",
  "config/app.json": "{}",
};

async function openFixture(edits: Files = {}, scope: Partial<Scope> = {}, baseFiles: Files = {}) {
  using stack = new DisposableStack();
  const repository = stack.use(createRepository({ ...FILES, ...baseFiles }));
  const directory = stack.use(createTempDirectory());
  writeFiles(repository.path, edits);
  commitAll(repository.path);
  const clone = new Git(join(repository.path, ".git"));
  const store = await GitObjectStore.create(join(directory.path, "store"), clone, repository.head);
  const candidate = await store.createCandidate(git(repository.path, "rev-parse", "HEAD^{tree}"));
  const plan = createPlan({
    scope: { writable: ["**"], protected: [], guardsCommands: true, guardsInlineTests: false, ...scope },
    steps: [createCheckStep("tests", { kind: "command", command: { run: "npm test" }, timeoutMs: 1000 })],
  });
  const resources = stack.move();
  return {
    plan,
    store,
    check: () => checkScope(plan, candidate, store),
    [Symbol.dispose]: () => resources.dispose(),
  };
}

describe("the scope check", () => {
  const definitions = [
    "config/root.json",
    "config/strict.json",
    "packages/a/tsconfig.json",
    "packages/settings/base.json",
    "scripts/run.js",
    "test/all.js",
  ];
  const edits = Object.fromEntries(
    [...definitions, "src/cli.js", "scripts/release.js", "config/app.json"].map((path) => [path, "1"]),
  );

  it("rejects only the changes to what defines a check", async () => {
    using fixture = await openFixture(edits);
    expect((await fixture.check()).paths).toEqual(definitions);
  });

  it("accepts them if writable patterns name the files or the tests", async () => {
    using fixture = await openFixture(edits, { writable: ["**", "test/**", ...definitions.slice(0, -1)] });
    expect((await fixture.check()).status).toBe("passed");
  });

  it("reads what defines a check once for a run", async () => {
    using fixture = await openFixture({ "notes.md": "" });
    await fixture.check();
    const run = vi.spyOn(fixture.store.git, "run");
    await fixture.check();
    expect(run).not.toHaveBeenCalled();
  });

  it("rejects an ignored inline test if the scope guards inline tests", async () => {
    const source = INLINE_TEST.replace("#[test]", "#[test] #[ignore]");
    using fixture = await openFixture({ "src/lib.rs": source }, { guardsInlineTests: true });
    expect((await fixture.check()).detail).toMatch(
      /^src\/lib.rs \(changed\) changes or removes `b`. Restore/,
    );
  });

  it("accepts a module's move to mod.rs with its tests", async () => {
    const edits = { "src/lib.rs": "", "src/lib/mod.rs": INLINE_TEST };
    using fixture = await openFixture(edits, { guardsInlineTests: true });
    expect((await fixture.check()).status).toBe("passed");
  });

  it("rejects the removal of a module that has tests", async () => {
    using fixture = await openFixture({ "src/main.rs": "" }, { guardsInlineTests: true });
    expect((await fixture.check()).detail).toContain("`mod lib`, and so the tests in src/lib.rs");
  });

  it.each([
    ["failed", "addopts = --doctest-modules"],
    ["passed", ""],
  ])("has %s after the removal of a doctest if pytest.ini has %j", async (status, settings) => {
    const baseFiles = { "pytest.ini": settings };
    using fixture = await openFixture({ "src/calc.py": "" }, { guardsInlineTests: true }, baseFiles);
    expect((await fixture.check()).status).toBe(status);
  });

  it("does not warn of an added inline test", async () => {
    using fixture = await openFixture({ "src/lib.rs": `#[test] fn c() {}\n${INLINE_TEST}` });
    expect((await fixture.check()).summary).toBe("1 changed file, none out of scope.");
  });
});

describe("classifyTestCommand", () => {
  it("starts no git process for a command that needs no file", async () => {
    using fixture = await openFixture();
    const run = vi.spyOn(fixture.store.git, "run");
    await classifyTestCommand(
      { run: "grep -q a b && python -m pytest && jest --config a.js" },
      fixture.plan,
      fixture.store,
    );
    expect(run).not.toHaveBeenCalled();
  });

  it("reads the base tree", async () => {
    using fixture = await openFixture({ "package.json": '{ "scripts": { "test": "jest" } }' });
    expect((await classifyTestCommand({ run: "npm test" }, fixture.plan, fixture.store)).runner).toBeNull();
  });
});

describe("a build manifest", () => {
  const MANIFESTS: Files = {
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nlog = "1"\n[lib]\nname = "a"\n',
    "pom.xml": `<project><properties><fast>false</fast><java>21</java></properties><dependencies></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.1</version>
<configuration><skip>\${fast}</skip></configuration></plugin></plugins></build>
<profiles><profile><id>quick</id><properties><skipTests>true</skipTests></properties></profile></profiles></project>`,
    "build.gradle": "dependencies {\n  testImplementation 'a:b:1'\n}\ntest {\n  useJUnitPlatform()\n}\n",
  };

  it.each([
    ["Cargo.toml", "[lib]", "[lib]\ntest = false", true],
    ["Cargo.toml", "[package]", "[package]\nautotests = false", true],
    ["Cargo.toml", "[lib]", '[[test]]\nname = "api"\nharness = false\n[lib]', true],
    ["Cargo.toml", 'log = "1"', 'log = "2"\n[[bin]]\nname = "b"', false],
    ["pom.xml", "<java>", "<maven.test.skip>true</maven.test.skip><java>", true],
    ["pom.xml", "<fast>false", "<fast>true", true],
    ["pom.xml", "<skip>", "<excludes><exclude>**</exclude></excludes><skip>", true],
    ["pom.xml", "</id>", "</id><activation><activeByDefault>true</activeByDefault></activation>", true],
    ["pom.xml", "<build>", "<build><testSourceDirectory>none</testSourceDirectory>", true],
    ["pom.xml", "3.1", "3.2", false],
    ["pom.xml", "<dependencies>", "<dependencies>\n<dependency><scope>test</scope></dependency>", false],
    ["build.gradle", "useJUnitPlatform()", "enabled = false", true],
    ["build.gradle", "test {", "tasks.withType(Test) { ignoreFailures = true }\ntest {", true],
    ["build.gradle", "a:b:1", "a:b:2", false],
  ])("%s with %j replaced by %j changes its protected part: %s", (name, from, to, isChanged) => {
    const serialize = (text: string) =>
      serializeProtectedPart(findPartlyProtectedFile(name)!, Buffer.from(text));
    expect(serialize(MANIFESTS[name].replace(from, to)) !== serialize(MANIFESTS[name])).toBe(isChanged);
  });
});

it.each([
  [["src"], ["**/*.{test,spec}.ts"], false, true],
  [["src"], ["./tests/"], false, true],
  [["src"], [], true, true],
  [["src", "tests/**"], [], true, false],
  [["src"], ["docs", "scripts/test.sh"], false, false],
])(
  "writable %j, protected %j and skipIfPassing %s guard inline tests: %s",
  (writable, globs, skipIfPassing, expected) => {
    const scope = addInlineTestGuard({ writable, protected: globs, guardsCommands: true }, skipIfPassing);
    expect(scope.guardsInlineTests).toBe(expected);
  },
);

it.each([
  ["src/__fixtures__/expected.json", true],
  ["src/__mocks__/fs.js", true],
  ["src/snapshots/parse.snap", true],
  ["cmd/help.golden", true],
  ["conftest.py", true],
  ["core/src/integrationTest/java/Api.java", true],
  ["src/snapshots/store.ts", false],
  ["src/golden-ratio.ts", false],
  ["src/latest.js", false],
  ["src/fixture-list.ts", false],
])("%s is a test path: %s", (path, expected) => {
  expect(isTestPath(path)).toBe(expected);
});

describe("the task of init", () => {
  const options = { test: "make test", toolchain: [], model: { provider: "zai", id: "a" }, action: "a" };

  it.each([
    [
      ["calc/core.py", "calc.py", "setup.py", "docs/conf.py", "tests/test_a.py", "README.md"],
      ["*.py", "calc"],
    ],
    [
      ["index.js", "index.d.ts", "test.js", "eslint.config.mjs", "package.json"],
      ["*.js", "*.ts"],
    ],
    [["wc.sh", "Makefile", "scripts/check.sh"], ["*.sh"]],
  ])("limits the flat repository %j to %j", (files, writable) => {
    expect(buildStarterTask(options, files).scope.writable).toEqual(writable);
  });

  it("guards the inline tests of a crate that has no test file", () => {
    const { scope } = buildStarterTask({ ...options, writable: ["**/*.rs"] }, ["Cargo.toml", "src/lib.rs"]);
    expect(addInlineTestGuard({ ...scope, guardsCommands: true }).guardsInlineTests).toBe(true);
  });
});
