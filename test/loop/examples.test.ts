import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROJECT_ROOT } from "../helpers/dist.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { bash, say, write } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const WORKFLOW = ".github/workflows/loopwright.yml";

/** The examples are linted, so matching them also verifies the workflow that `init` writes. */
async function expectInitWritesExampleWorkflow(
  task: Awaited<ReturnType<typeof startTaskpackFixture>>,
  example: string,
) {
  rmSync(join(task.repo, WORKFLOW));
  await task.cli(["init", "--workflow"]);
  expect(readFileSync(join(task.repo, WORKFLOW), "utf8")).toBe(
    readFileSync(join(PROJECT_ROOT, "examples", example, WORKFLOW), "utf8"),
  );
}

it("builds both parsers of the YAML example, has another provider judge them, and publishes", async () => {
  const units = { seconds: "{ s: 1, m: 60, h: 3600 }", bytes: "{ B: 1, KiB: 1024, MiB: 1048576 }" };
  const startedParsers = new Set<string>();
  await using task = await startTaskpackFixture({
    example: "loop-yaml",
    script: ({ text, path }) => {
      if (path.includes("responses"))
        return say("VERDICT: general PASS\nEVIDENCE: Both look the unit up in a table.");
      const name = text.includes("Finish src/seconds.mjs") ? "seconds" : "bytes";
      if (startedParsers.has(name)) return say("It reads the unit.");
      startedParsers.add(name);
      return write(
        `src/${name}.mjs`,
        `export const ${name} = (text) => parseInt(text) * ${units[name]}[text.replace(/\\d+/, "")];\n`,
      );
    },
  });
  const [{ exitCode, stdout, summary }] = await Promise.all([
    task.run({ env: { OPENAI_API_KEY: generateSecret() } }),
    expectInitWritesExampleWorkflow(task, "loop-yaml"),
  ]);
  expect(exitCode, stdout).toBe(0);
  expect(summary).toContain("2 files changed");
  expect(task.model.requests).toHaveLength(5);
  expect(task.github.pullRequests).toMatchObject([
    {
      title: "Finish the parsers for durations and sizes",
      head: expect.stringMatching(/^loopwright\/parse-units-/),
    },
  ]);
});

it("iterates the Markdown example until every setting is documented, and publishes only after approval", async () => {
  const writeSettingsPage = (...names: string[]) =>
    write(
      "docs/settings.md",
      `# Settings\n\n| Variable | Meaning |\n${names.map((name) => `| BACKUP_${name} | … |\n`).join("")}`,
    );
  await using task = await startTaskpackFixture({
    example: "loop-markdown",
    script: [
      bash("cat ~/skills/house-style/SKILL.md"),
      writeSettingsPage("SOURCE"),
      say("All are listed."),
      writeSettingsPage("SOURCE", "TARGET", "PREFIX"),
      say("Now all three are."),
    ],
  });
  const env = {
    GITHUB_REPOSITORY: "acme/app",
    GITHUB_API_URL: task.github.apiUrl,
    GITHUB_TOKEN: task.github.token,
  };
  const flags = ["--base-url", task.model.url, "--run-id", "weekly", "--json"];
  const blockedResult = JSON.parse((await task.cli(["run", ...flags], env)).stdout);
  expect(blockedResult).toMatchObject({ status: "blocked" });
  expect(JSON.stringify(blockedResult)).toContain("publishing the page");
  expect(task.model.requests[1].text).toContain("List settings in a table");
  expect(task.model.requests[3].text).toContain("undocumented");
  expect(task.github.pullRequests).toEqual([]);

  const { exitCode, stderr } = await task.cli(["resume", ...flags, "--approve"], env);
  expect(exitCode, stderr).toBe(0);
  expect(task.github.pullRequests).toMatchObject([{ title: "Document every setting of the backup script" }]);
  await expectInitWritesExampleWorkflow(task, "loop-markdown");
});
