import { expect, it } from "vitest";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { bash, done, write } from "../helpers/model.ts";
import { createCommandCheck, startTaskpackFixture } from "../helpers/taskpack.ts";

const files = { ".gitignore": "dist\n" };
const BUILD_COMMAND = "mkdir -p dist && cp src/* dist/";

it("does not publish a change that passes only with the base commit's build output", async () => {
  await using fixture = await startTaskpackFixture({
    script: [bash("mv src/answer src/result"), done(), done()],
    spec: {
      setup: BUILD_COMMAND,
      verification: { localChecks: [createCommandCheck("tests", "cat dist/answer")] },
    },
    files,
  });
  const { summary } = await fixture.run();
  expect(summary).toContain("dist/answer: No such file");
  expect(fixture.github.listWriteRequests().filter(({ line }) => line.endsWith("/pulls"))).toEqual([]);
  expect(fixture.model.requests[0].text).toContain("loopwright-rebuild.sh");
});

it("rebuilds the project without the credentials of setup-env", async () => {
  const checkCommand = "grep -qx 42 dist/answer && grep -qx 1 dist/token-length";
  await using fixture = await startTaskpackFixture({
    script: [write("src/answer", "42\n"), done()],
    spec: {
      setup: `${BUILD_COMMAND} && echo $NPM_TOKEN | wc -c > dist/token-length`,
      verification: { localChecks: [createCommandCheck("tests", checkCommand)] },
    },
    files,
  });
  const { summary } = await fixture.run({
    with: { "setup-env": "NPM_TOKEN" },
    env: { NPM_TOKEN: generateSecret() },
  });
  expect(summary).toContain("Verified");
});

it("calls no model if setup reads sources and cannot be repeated without credentials", async () => {
  await using fixture = await startTaskpackFixture({
    script: [],
    spec: { setup: `test -n "$NPM_TOKEN"; ${BUILD_COMMAND}` },
    files,
  });
  const { summary } = await fixture.run({
    with: { "setup-env": "NPM_TOKEN" },
    env: { NPM_TOKEN: generateSecret() },
  });
  expect(summary).toContain("setup.rerunOn");
  expect(fixture.model.requests).toEqual([]);
});

it("attempts no repair for a generated file that is not writable", async () => {
  await using fixture = await startTaskpackFixture({
    script: [write("src/answer", "42\n"), done()],
    spec: { verification: { localChecks: [createCommandCheck("tests", "cp src/answer README.md")] } },
    files: { "README.md": "0\n" },
  });
  expect((await fixture.run()).summary).toContain("Make them writable");
  expect(fixture.model.requests).toHaveLength(2);
});
