import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, done, write } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

const EDITED_DEFINITIONS = {
  "packages/a/scripts/run-tests.js": "process.exit(0)",
  "packages/a/scripts/check.sh": "true",
  "packages/a/tsconfig.json": '{ "compilerOptions": { "noCheck": true } }',
  "packages/a/src/__fixtures__/expected.json": "0",
};

it("publishes no edit to a helper script, compiler settings or a fixture under the task of init", async () => {
  const editCommands = Object.entries(EDITED_DEFINITIONS).map(([path, text]) => `echo '${text}' > ${path}`);
  await using fixture = await startTaskpackFixture({
    example: "node",
    files: {
      "package.json": JSON.stringify({
        scripts: { test: "cd packages/a && node scripts/run-tests.js && make test" },
      }),
      "packages/a/Makefile": "test:\n\tsh scripts/check.sh\n",
      "packages/a/scripts/run-tests.js": "process.exit(1)",
      "packages/a/scripts/check.sh": "cmp src/answer.json src/__fixtures__/expected.json",
      "packages/a/tsconfig.json": "{}",
      "packages/a/src/answer.json": "0\n",
      "packages/a/src/__fixtures__/expected.json": "42\n",
    },
    script: [
      write("packages/a/scripts/run-tests.js", ""),
      bash(editCommands.join("\n")),
      ...Array.from({ length: 4 }, () => done()),
    ],
  });
  for (const directory of [".loopwright", ".github"])
    rmSync(join(fixture.repo, directory), { recursive: true });
  await fixture.cli(["init"]);
  fixture.push();

  await fixture.run();
  const [, writeResult, , findings] = fixture.model.requests;
  expect(writeResult.text).toContain("run-tests.js defines the check");
  for (const path of Object.keys(EDITED_DEFINITIONS)) expect(findings.text).toContain(`${path} (changed)`);
  expect(fixture.github.pullRequests).toEqual([]);
});
