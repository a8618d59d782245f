// Usage: scripts/bootstrap.sh --engine node scripts/record-runs.ts PACKAGE_DIRECTORY
// Records runs with the dist/ of a release, as the fixtures that every later version must open.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { FORMATS, openFixture, RUN_ID, TURNS, type Format } from "../test/recovery/stored-run-fixture.ts";
import { createStarterPair } from "../test/helpers/managed-config.ts";
import { git, createRepository } from "../test/helpers/repository.ts";
import { buildTaskpackYaml } from "../test/helpers/taskpack.ts";

/** The exit code with which each scenario's run must end. Null is SIGKILL. */
const EXIT_CODES = { completed: 0, killed: null, held: 3, "reconcile-required": 7, exhausted: 5 };
type Scenario = keyof typeof EXIT_CODES;

/** After the first call's usage, the remaining tokens are fewer than the second call's worst case. */
const TOKEN_LIMIT = 30_000;
const CHECK_COMMAND = "grep -qx 42 src/answer";

function buildConfig(format: Format, scenario: Scenario): { config: string; registry?: string } {
  const isHeld = scenario === "held";
  const isExhausted = scenario === "exhausted";
  switch (format) {
    case "taskpack":
      return {
        config: buildTaskpackYaml({
          setup: "mkdir -p ~/.cache",
          ...(isHeld && { publication: { requireApproval: true } }),
          ...(isExhausted && { limits: { totalTokens: TOKEN_LIMIT } }),
        }),
      };
    case "controller": {
      const { documents, registry, controller, task, runtime } = createStarterPair();
      registry.handlers.at(-1).parameters.run = CHECK_COMMAND;
      runtime.dockerSocket = "/var/run/docker.sock";
      if (isHeld) controller.publication.requireApproval = true;
      if (isExhausted) task.budgets.totalTokens = TOKEN_LIMIT;
      return { config: stringify(documents.controller), registry: stringify(documents.registry) };
    }
    case "loop": {
      const detector = { type: "script", command: "grep", args: ["-qx", "42", "src/answer"] };
      const loop = {
        name: "answer",
        pre_execution: [{ step: "Tried by hand", done: true }],
        goals: [{ name: "answer", description: "Make src/answer hold 42." }],
        validations: [
          { target: "answer", name: "tests", mode: "objective", statement: "It is 42.", detector },
        ],
        providers: { providers: [{ id: "pi", kind: "pi", provider: "zai", model: "glm-5.3" }] },
        ...(isHeld && { constraints: { global: { human_checkpoint: ["opening a pull request"] } } }),
        ...(isExhausted && { stop_gates: { max_tokens: TOKEN_LIMIT } }),
      };
      return { config: stringify(loop) };
    }
  }
}

async function recordScenario(packagePath: string, fixturePath: string, format: Format, scenario: Scenario) {
  const { config, registry } = buildConfig(format, scenario);
  using source = createRepository({ "src/answer": "0\n", [`.loopwright/${format}.yaml`]: config });
  const bundlePath = join(fixturePath, "github.bundle");
  mkdirSync(fixturePath, { recursive: true });
  git(source.path, "bundle", "create", bundlePath, "--branches");
  if (registry) writeFileSync(join(fixturePath, "registry.yaml"), registry);

  const turns = TURNS.with(0, { ...TURNS[0], usage: { input: TOKEN_LIMIT - 1000, output: 20 } });
  await using fixture = await openFixture(fixturePath, packagePath, turns);
  if (scenario === "reconcile-required") fixture.endpointProxy.faults.set(1, "drop response");
  const run = await fixture.runCommand(
    "run",
    [],
    scenario === "killed" ? { KILL_AT: "after work_saved" } : {},
  );
  if (run.exitCode !== EXIT_CODES[scenario])
    throw new Error(`${format}/${scenario} exited with ${run.exitCode}.\n${run.stdout}${run.stderr}`);

  cpSync(fixture.runDirectory, join(fixturePath, RUN_ID), { recursive: true });
  git(fixture.github.gitDirectory, "bundle", "create", bundlePath, "--branches");
  const pullRequests = fixture.github.pullRequests.map(({ title, body, head, base }) => ({
    title,
    body,
    head,
    base,
  }));
  writeFileSync(join(fixturePath, "pull-requests.json"), `${JSON.stringify(pullRequests, null, 2)}\n`);
}

const packagePath = resolve(process.argv[2] ?? ".");
const { version } = JSON.parse(readFileSync(join(packagePath, "package.json"), "utf8"));
const outputDirectory = join(import.meta.dirname, "../test/recovery/fixtures", version);
if (existsSync(outputDirectory))
  throw new Error(`${outputDirectory} already exists. The fixtures of a release are recorded only once.`);
for (const format of FORMATS) {
  for (const scenario of Object.keys(EXIT_CODES) as Scenario[])
    await recordScenario(packagePath, join(outputDirectory, format, scenario), format, scenario);
}
