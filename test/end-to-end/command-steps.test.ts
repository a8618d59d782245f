import { describe, expect, it } from "vitest";
import { startManagedFixture } from "../helpers/managed-fixture.ts";
import { createHttpError, done, write } from "../helpers/model.ts";
import { buildTaskpackYaml, startTaskpackFixture } from "../helpers/taskpack.ts";

/** Removes trailing spaces from every file, and fails at a file that contains SYNTAX. */
const FORMAT_SCRIPT = `for file in src/* test/*; do
  if grep -q SYNTAX "$file"; then echo "error: cannot parse $file"; exit 2; fi
  sed -i 's/ *$//' "$file"
done
`;
const FORMATTER_FILES = { "format.sh": FORMAT_SCRIPT, "src/legacy": "old  \n", "test/case": "case  \n" };
const COMMANDS_ONLY = { goal: undefined, models: undefined };
const WRITE_ANSWER = write("src/answer", "42\n");

type TaskpackFixture = Awaited<ReturnType<typeof startTaskpackFixture>>;

const readPublishedFile = ({ github }: Pick<TaskpackFixture, "github">, path: string) =>
  github.getPublishedCommit().read(path).toString();

describe("commands.before", () => {
  it("publishes added, changed and deleted files with no model and no API key", async () => {
    await using fixture = await startTaskpackFixture({
      script: [],
      files: { ".gitignore": "cache\n", "src/obsolete": "" },
      spec: {
        ...COMMANDS_ONLY,
        setup: "echo 42 > ~/installed",
        commands: {
          before: ["cp ~/installed cache; cd src; rm obsolete", "cp cache src/answer"],
          after: ["cp src/answer src/copy"],
        },
      },
    });
    const { exitCode, stdout, summary } = await fixture.run({ env: { ZAI_API_KEY: "" } });
    expect(exitCode, stdout).toBe(0);
    const paths = Object.keys(fixture.github.getPublishedCommit().files);
    expect(paths.filter((path) => !path.startsWith("."))).toEqual(["src/answer", "src/copy"]);
    expect(readPublishedFile(fixture, "src/copy")).toBe("42\n");
    expect(fixture.github.pullRequests[0].body).toContain("No model was called");
    expect(summary).toContain("cp cache src/answer");
  });

  it("calls the model once a check fails, and is not run again on resume", async () => {
    await using fixture = await startTaskpackFixture({
      script: [createHttpError(401), WRITE_ANSWER, done()],
      spec: { goal: undefined, commands: { before: ["echo updated >> src/lock"] } },
    });
    const flags = ["--json", "--no-publish", "--base-url", fixture.model.url];
    const interrupted = JSON.parse((await fixture.cli(["run", ...flags])).stdout);
    expect(interrupted.next).toBe("resume");
    expect(fixture.model.requests[0].text).toContain("The commands changed src/lock");

    const { stdout, stderr } = await fixture.cli(["resume", "--run-id", interrupted.runId, ...flags]);
    expect(JSON.parse(stdout).status, stderr).toBe("completed");
    expect(stderr).not.toContain("echo updated");
  });

  it.each([
    [
      "fails",
      { commands: { before: ["echo broken; exit 3"] } },
      /COMMAND.?_FAILED[^]*exited with 3[^]*broken/,
    ],
    ["times out", { commands: { before: ["sleep 60"], timeoutSeconds: 1 } }, /exceeded its timeout of 1 s/],
    ["writes out of scope", { commands: { before: ["touch other"] } }, /out of scope: other/],
    [
      "changes a manifest without allow-network",
      { setup: { run: "true", rerunOn: ["src/lock"] }, commands: { before: ["touch src/lock"] } },
      /changed src\/lock, so setup must run again/,
    ],
  ])("ends the run with no model call if it %s", async (_, spec, message) => {
    await using fixture = await startTaskpackFixture({ script: [WRITE_ANSWER, done()], spec });
    expect((await fixture.run()).summary).toMatch(message);
    expect(fixture.model.requests).toEqual([]);
  });
});

describe("commands.after", () => {
  it("formats the change in a repository that was never formatted, and keeps what the change generates", async () => {
    await using fixture = await startTaskpackFixture({
      script: [write("src/answer", "42  \n"), done()],
      files: { ...FORMATTER_FILES, "src/generated": "0\n", "docs/answer": "0\n" },
      spec: { commands: { after: ["sh format.sh", "cat src/answer | tee src/generated docs/answer"] } },
    });
    const { exitCode, stdout } = await fixture.run();
    expect(exitCode, stdout).toBe(0);
    const paths = ["src/answer", "src/generated", "src/legacy", "test/case", "docs/answer"];
    expect(paths.map((path) => readPublishedFile(fixture, path))).toEqual([
      "42\n",
      "42\n",
      "old  \n",
      "case  \n",
      "0\n",
    ]);
    expect(fixture.github.pullRequests[0].body).toContain("docs/answer were discarded");
    expect(fixture.model.requests[0].text).toContain("$ sh format.sh");
  });

  it("gives its failure to the agent, and later names the files that it rewrote", async () => {
    await using fixture = await startTaskpackFixture({
      script: ["SYNTAX\n", "41  \n", "42  \n"].flatMap((content) => [write("src/answer", content), done()]),
      files: FORMATTER_FILES,
      spec: { commands: { after: ["sh format.sh"] } },
    });
    const { exitCode, stdout } = await fixture.run();
    expect(exitCode, stdout).toBe(0);
    expect(fixture.model.requests[2].text).toContain("error: cannot parse src/answer");
    expect(fixture.model.requests[4].text).toContain("The commands changed src/answer.");
  });

  it("spends no repair on a failure that the base commit has too", async () => {
    await using fixture = await startTaskpackFixture({
      script: [WRITE_ANSWER, done()],
      files: { ...FORMATTER_FILES, "test/case": "SYNTAX\n" },
      spec: { commands: { after: ["sh format.sh"] } },
    });
    const { exitCode, stdout } = await fixture.run();
    expect(exitCode, stdout).toBe(0);
    expect(fixture.github.pullRequests[0].body).toContain("failed, as on the base commit");
  });

  it("publishes nothing if it writes a credential", async () => {
    await using fixture = await startTaskpackFixture({ script: [WRITE_ANSWER, done()] });
    const secret = fixture.env.ZAI_API_KEY;
    const line = `printf %s%s ${secret.slice(0, 4)} "$(echo ${[...secret.slice(4)].join(".")} | tr -d .)" > src/key`;
    fixture.push({ ".loopwright/taskpack.yaml": buildTaskpackYaml({ commands: { after: [line] } }) });
    expect((await fixture.run()).stdout).toContain("SECRET_EXPOSED");
    expect(fixture.github.pullRequests).toEqual([]);
  });
});

it("opens the pull request of the example with no model", async () => {
  await using fixture = await startTaskpackFixture({ example: "regenerate", script: [] });
  const { exitCode, stdout } = await fixture.run();
  expect(exitCode, stdout).toBe(0);
  expect(fixture.github.pullRequests[0].title).toBe("Regenerate the color constants");
  expect(readPublishedFile(fixture, "src/colors.mjs")).toContain("GREEN");
});

it("runs the handler commands.v1 before and after a managed task's agent", async () => {
  await using fixture = await startManagedFixture({
    script: [write("src/answer", "42  \n"), done()],
    files: FORMATTER_FILES,
    editConfig(pair) {
      const capabilities = ["sandboxed_execution", "workspace_write"];
      pair.addStep("update", "commands.v1", capabilities, { run: ["echo 2 > src/lock"] }, []);
      pair.addStep("format", "commands.v1", capabilities, { run: ["sh format.sh"] }, ["author"]);
      pair.task.steps[0].dependsOn = ["update"];
    },
  });
  const { status, stderr } = await fixture.run();
  expect(status, stderr).toBe("completed");
  expect(["src/lock", "src/answer"].map((path) => readPublishedFile(fixture, path))).toEqual(["2\n", "42\n"]);
});
