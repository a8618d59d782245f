import { expect, it } from "vitest";
import { parse } from "yaml";
import { DOC_CODE_BLOCKS } from "../../scripts/docs/pages.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { done, write } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const [workflow, taskpack] = DOC_CODE_BLOCKS.filter(
  ({ location, language }) => location.startsWith("README.md") && language === "yaml",
).map(({ text }) => text);

it("opens a pull request with the README's Taskpack and the secrets of its workflow", async () => {
  await using fixture = await startTaskpackFixture({
    script: [write("src/answer", "42\n"), done()],
    files: {
      ".loopwright/taskpack.yaml": taskpack,
      ".npmrc": "offline=true\naudit=false\nupdate-notifier=false\n",
      "package.json": JSON.stringify({ scripts: { test: "grep -qx 42 src/answer" } }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: {} }),
    },
  });
  const secretNames = Object.keys(parse(workflow).jobs.run.steps[0].env);
  const env = { ZAI_API_KEY: "", ...Object.fromEntries(secretNames.map((name) => [name, generateSecret()])) };
  const { stdout } = await fixture.run({ env });
  expect(fixture.github.pullRequests, stdout).toHaveLength(1);
});
