import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { scaffoldLoop } from "../../src/config/formats/loop/scaffold.ts";
import { LOOP_FILE_FORMATS, getDefaultLoopPath } from "../../src/config/paths.ts";
import { installPackage, launchNode } from "../helpers/dist.ts";
import { createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";
import { getDiagnosticLines, VALID_LOOP, buildProvider } from "./helpers.ts";

it("scaffolds, checks, plans and converts a loop with the built package, and reports a missing API key", async () => {
  using installedPackage = installPackage();
  const providers = { providers: [buildProvider("near", { usage_regex: "(" })] };
  using directory = createRepository({
    "undone.yaml": stringify({ ...VALID_LOOP, providers, pre_execution: [{ step: "One" }] }),
  });
  const runCli = (commandLine: string) =>
    launchNode([join(installedPackage.path, "dist/cli.js"), ...commandLine.split(" ")], {
      cwd: directory.path,
      env: { PATH: process.env.PATH },
    }).ended;

  expect(await runCli("init --loop md --test ./t")).toMatchObject({ exitCode: 0 });
  const [check, strict, plan, mermaid, converted, run, undone, secondInit] = await Promise.all(
    [
      "check",
      "check --strict",
      "plan --json",
      "plan --mermaid",
      "convert --to md",
      "run --config .loopwright/loop.md --no-publish --json",
      "plan --config undone.yaml",
      "init --loop md",
    ].map(runCli),
  );
  expect(check).toMatchObject({ exitCode: 0, stdout: "The config of loop is valid.\n" });
  expect(strict).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("warning  CONFIG_PRE_EXECUTION  pre_execution"),
  });
  expect(JSON.parse(plan.stdout)).toMatchObject({
    ok: true,
    waves: [["build"], ["review"]],
    loop: { concurrency: 1 },
  });
  expect(mermaid.stdout).toMatch(/^flowchart LR\n[^]*n0 --> n1/);
  expect(converted.stdout).toBe(readFileSync(join(directory.path, ".loopwright/loop.md"), "utf8"));
  expect(undone).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("Predicted speed-up: 1.33x"),
    stderr: expect.stringMatching(/not done[^]*unclosed group/),
  });
  expect(secondInit).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--force") });
  expect(existsSync(join(directory.path, ".github"))).toBe(false);
  expect(run).toMatchObject({ exitCode: 2, stdout: expect.stringContaining("ANTHROPIC_API_KEY is not set") });
});

it("checks a Taskpack without loading the code of other formats or building a schema", async () => {
  using installedPackage = installPackage();
  using directory = createTempDirectory({ "task.yaml": buildTaskpackYaml() });
  const hook = `import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const args = [
    join(installedPackage.path, "dist/cli.js"),
    "check",
    "--config",
    "task.yaml",
    "--skip-credentials",
  ];
  const { exitCode, stderr } = await launchNode(
    ["--import", `data:text/javascript,${encodeURIComponent(hook)}`, ...args],
    { cwd: directory.path },
  ).ended;
  const chunks = globSync(join(installedPackage.path, "dist/*.js")).map((path) => ({
    text: readFileSync(path, "utf8"),
    isLoaded: stderr.includes(path),
  }));
  const getChunkLoadStates = (marker: string) => [
    ...new Set(chunks.filter(({ text }) => text.includes(marker)).map(({ isLoaded }) => isLoaded)),
  ];
  expect(exitCode).toBe(0);
  expect(getChunkLoadStates("A Taskpack has at most")).toEqual([true]);
  for (const marker of [
    "max_revisions_per_node",
    "rregex.wasm",
    "Predicted speed-up",
    "No step runs the check",
    "~kind",
  ])
    expect(getChunkLoadStates(marker), marker).toEqual([false]);
});

it.each(LOOP_FILE_FORMATS)(
  "scaffolds a loop in %s whose only warning is about pre_execution, for any options",
  async (format) => {
    for (const options of [
      {},
      { name: " ", goal: "", test: "" },
      { name: "a: #b\n", goal: "Fix #12:\n- all of it", build: "make", test: "'t' | u" },
    ]) {
      const path = getDefaultLoopPath(format);
      expect(
        await getDiagnosticLines(
          scaffoldLoop({ ...options, model: { provider: "zai", id: "glm-5.3" } }, format)[path],
          path,
        ),
      ).toEqual([expect.stringMatching(/^warning pre_execution/)]);
    }
  },
);
