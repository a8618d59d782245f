import { execFile } from "node:child_process";
import { cpSync, globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { installPackage, launchNode, PROJECT_ROOT } from "../helpers/dist.ts";
import { done, write } from "../helpers/model.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const execFileAsync = promisify(execFile);
const { PATH } = process.env;

describe("installed by npm with no registry", () => {
  const runNpm = async (home: string, ...args: string[]) =>
    (await execFileAsync("npm", ["--offline", "--silent", ...args], { cwd: home, env: { PATH, HOME: home } }))
      .stdout;

  const sources = {
    "`npm pack`": async (home: string) => join(home, (await runNpm(home, "pack", PROJECT_ROOT)).trim()),
    "a git URL": (home: string) => {
      // Copies the work tree, so that uncommitted changes are included.
      using copy = createRepository({});
      for (const name of ["package.json", "package-lock.json", ...manifest.files])
        cpSync(join(PROJECT_ROOT, name), join(copy.path, name), { recursive: true });
      commitAll(copy.path);
      git(home, "clone", "--quiet", "--bare", copy.path, "loopwright.git");
      return `git+file://${home}/loopwright.git`;
    },
  };

  it.each(Object.entries(sources))("from %s, it runs the main job", async (_, createPackageSource) => {
    using home = createTempDirectory();
    await runNpm(
      home.path,
      "install",
      "--global",
      "--prefix",
      home.path,
      await createPackageSource(home.path),
    );
    await using fixture = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()] });
    const { token, apiUrl } = fixture.github;
    const githubEnv = { GITHUB_TOKEN: token, GITHUB_API_URL: apiUrl, GITHUB_REPOSITORY: "acme/app" };
    await execFileAsync(join(home.path, "bin/loopwright"), ["run", "--base-url", fixture.model.url], {
      cwd: fixture.repo,
      env: { PATH, HOME: home.path, ...fixture.env, ...githubEnv },
    });
    expect(fixture.github.getPublishedCommit().read("src/answer").toString()).toBe("42\n");
  });
});

it("reports in one line that Node is too old", async () => {
  using action = installPackage();
  const oldVersionPreload =
    'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"22.1.0"})';
  expect(
    await launchNode(["--import", oldVersionPreload, join(action.path, "dist/cli.js"), "check"], {}).ended,
  ).toEqual({
    exitCode: 3,
    stdout: "",
    stderr: "Loopwright needs Node 24 or later, but this is Node 22.1.0. Get one from https://nodejs.org.\n",
  });
});

it("contains no native code, and one copy of each bundled package", () => {
  expect(
    readdirSync(join(PROJECT_ROOT, "dist")).filter((name) => !/\.(js|cjs|json|txt|wasm)$/.test(name)),
  ).toEqual([]);
  const bundleContents = readdirSync(join(PROJECT_ROOT, "dist")).map((name) =>
    readFileSync(join(PROJECT_ROOT, "dist", name), "latin1"),
  );
  for (const marker of ["class EnvHttpProxyAgent extends", "class Octokit", "class YAMLMap extends"]) {
    expect(
      bundleContents.filter((text) => text.includes(marker)),
      marker,
    ).toHaveLength(1);
  }
});

it("includes the licence of every package whose code the source imports", () => {
  const source = globSync(join(PROJECT_ROOT, "src/**/*.ts"))
    .map((file) => readFileSync(file, "utf8"))
    .filter((text) => !text.startsWith("// The build replaces this module"));
  const imported = Object.keys(manifest.devDependencies).filter((name) =>
    source.some((text) => new RegExp(`(^import (?!type )[^;]*from |import\\()"${name}["/]`, "m").test(text)),
  );
  const lines = readFileSync(join(PROJECT_ROOT, "dist/licenses.txt"), "utf8").split("\n");
  expect(imported).toContain("undici");
  expect(imported.filter((name) => !lines.includes(name))).toEqual([]);
});

describe("output", () => {
  const runShell = async (commandLine: string, env: object = {}) => {
    using action = installPackage();
    using home = createTempDirectory({ "bad.yaml": "kind: Taskpack\n" });
    const cli = `"${process.execPath}" "${action.path}/dist/cli.js"`;
    const options = { cwd: home.path, env: { PATH, TERM: "xterm-256color", ...env } };
    return (
      await execFileAsync(
        "bash",
        ["-c", `exec 2>&1; ${commandLine.replace("loopwright", cli)}; echo $?`],
        options,
      )
    ).stdout;
  };

  it("has colour on a terminal, but not in a pipe or under NO_COLOR", async () => {
    const check = "loopwright check --config bad.yaml";
    const onTerminal = `script --quiet --return --command '${check}' /dev/null </dev/null`;
    const [terminalOutput, pipeOutput, noColorOutput] = await Promise.all([
      runShell(onTerminal),
      runShell(check),
      runShell(onTerminal, { NO_COLOR: "1" }),
    ]);
    for (const output of [terminalOutput, pipeOutput, noColorOutput])
      expect(output).toContain("CONFIG_SCHEMA");
    expect(terminalOutput).toContain("\u001b[");
    expect(pipeOutput).not.toContain("\u001b[");
    expect(noColorOutput).not.toContain("\u001b[");
  });

  it("finishes a run whose output pipe is closed", async () => {
    await using fixture = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()] });
    const run = `loopwright run --no-publish --repo ${fixture.repo} --run-root runs --base-url ${fixture.model.url}`;
    const commandLine = `set -o pipefail; ${run} --config ${fixture.repo}/.loopwright/taskpack.yaml 2>&1 | true`;
    expect(await runShell(commandLine, fixture.env)).toBe("0\n");
    expect(fixture.model.requests).toHaveLength(2);
  });
});
