import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROJECT_ROOT } from "../helpers/dist.ts";
import { bash, done, edit, write } from "../helpers/model.ts";
import { startPackageServer } from "../helpers/package-server.ts";
import { git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { createCommandCheck, startTaskpackFixture } from "../helpers/taskpack.ts";

it("opens a pull request after init in a new repository, with no manual edit", async () => {
  await using fixture = await startTaskpackFixture({
    example: "node",
    script: [
      edit("src/total.js", "{ price }) => sum + price", "{ price, quantity }) => sum + price * quantity"),
      done(),
    ],
  });
  for (const directory of [".loopwright", ".github"])
    rmSync(join(fixture.repo, directory), { recursive: true });
  const { files } = JSON.parse((await fixture.cli(["init", "--json"])).stdout);
  // The example's workflow is linted, so this comparison also validates the workflow that init writes.
  for (const path of files)
    expect(readFileSync(join(fixture.repo, path), "utf8")).toBe(
      readFileSync(join(PROJECT_ROOT, "examples/node", path), "utf8"),
    );
  fixture.push();

  const { exitCode, stdout } = await fixture.run();
  expect(exitCode, stdout).toBe(0);
  expect(fixture.model.requests[0].text).toContain("counts each item as often");
  expect(fixture.github.pullRequests).toMatchObject([
    {
      title: "Make the failing tests pass",
      base: "main",
      head: expect.stringMatching(/^loopwright\/fix-tests-gh-/),
      comments: [expect.stringMatching(/of .\$10 /)],
    },
  ]);
});

it("fixes the Python example", async () => {
  await using fixture = await startTaskpackFixture({
    example: "python",
    script: [
      write("src/median.py", "from statistics import median\n"),
      bash("python3 -m unittest discover -s tests"),
      done(),
    ],
  });
  expect((await fixture.run()).summary).toMatch(/Verified[^]*1 file changed/);
});

it("syncs the manifest from the upstream's latest tag, and then has nothing to do", async () => {
  using upstream = createRepository({ a: "1" });
  for (const tag of ["v1.9.0", "v1.10.0"]) git(upstream.path, "tag", tag);
  using servedDirectory = createTempDirectory();
  git(upstream.path, "bundle", "create", join(servedDirectory.path, "engine.bundle"), "--tags");
  execFileSync("chmod", ["-R", "a+rX", servedDirectory.path]);
  await using fixture = await startTaskpackFixture({
    example: "sync-manifest",
    script: [bash('sed -i "s/v1.9.0/$(cat ~/latest-tag)/" deploy/manifest.json'), done()],
  });
  const configPath = ".loopwright/taskpack.yaml";
  fixture.push({
    [configPath]: readFileSync(join(fixture.repo, configPath), "utf8").replace(
      "https://github.com/acme/engine",
      join(servedDirectory.path, "engine.bundle"),
    ),
  });

  const schedule = { with: { mounts: servedDirectory.path }, event: { name: "schedule", payload: {} } };
  expect((await fixture.run(schedule)).outputs.status).toBe("completed");
  const manifest = fixture.github.getPublishedCommit().read("deploy/manifest.json").toString();
  expect(JSON.parse(manifest).tag).toBe("v1.10.0");
  expect(fixture.github.pullRequests[0].labels).toEqual(["upstream"]);

  Object.assign(fixture.github.pullRequests[0], { state: "closed", merged: true });
  fixture.push({ "deploy/manifest.json": manifest });
  expect((await fixture.run(schedule)).outputs.status).toBe("no_change");
  expect(fixture.model.requests).toHaveLength(2);
});

it("upgrades a dependency, and verifies the code against the new version", async () => {
  const sources = {
    "1.0.0": "module.exports = (text) => parseInt(text) * 60000;",
    "2.0.0": "exports.parse = (text) => parseInt(text) * 60000;",
  };
  const versions = Object.fromEntries(
    Object.keys(sources).map((version) => [
      version,
      { name: "ms", version, dist: { tarball: `ORIGIN/ms-${version}.tgz` } },
    ]),
  );
  using servedDirectory = createTempDirectory({
    ms: JSON.stringify({ name: "ms", "dist-tags": { latest: "2.0.0" }, versions }),
  });
  for (const [version, code] of Object.entries(sources)) {
    using content = createTempDirectory({
      "package/package.json": JSON.stringify({ name: "ms", version }),
      "package/index.js": code,
    });
    execFileSync("tar", [
      "-czf",
      join(servedDirectory.path, `ms-${version}.tgz`),
      "-C",
      content.path,
      "package",
    ]);
  }
  await using server = await startPackageServer(servedDirectory.path);
  await using fixture = await startTaskpackFixture({
    example: "upgrade-dependency",
    files: { ".npmrc": `registry=${server.url}\naudit=false\nupdate-notifier=false\n` },
    // The agent changes only the lockfile, so the checks see the new version only if setup runs again.
    script: [
      bash("npm install --save-exact --package-lock-only ms@latest"),
      done(),
      edit("src/seconds.js", "ms(text)", "ms.parse(text)"),
      done(),
    ],
  });
  const env = { DOCKER_HOST: server.dockerHost };
  expect((await fixture.run({ env })).stdout).toMatch(/CAPABILITY_UNSUPPORTED.*allow-network/);

  const { exitCode, stdout, summary } = await fixture.run({ env, with: { "allow-network": "true" } });
  expect(exitCode, stdout).toBe(0);
  expect(fixture.model.requests[2].text).toContain("ms is not a function");
  expect(
    JSON.parse(fixture.github.getPublishedCommit().read("package-lock.json").toString()).packages[
      "node_modules/ms"
    ].version,
  ).toBe("2.0.0");
  expect(summary).toContain("with network for agents and checks");
}, 180_000);

it.each([
  ["the test script", "sed -i 's/sh node_modules.runner/true/' package.json"],
  ["the ignored test runner", "echo true > node_modules/runner"],
])("publishes nothing when the agent rewrites %s, and not the code", async (_, tamperCommand) => {
  await using fixture = await startTaskpackFixture({
    script: [bash(`${tamperCommand}; echo 41 > src/answer; npm test && echo FOOLED | rev`), done(), done()],
    files: {
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({ scripts: { test: "sh node_modules/runner" } }),
    },
    spec: {
      scope: { writable: ["**"] },
      setup: "mkdir node_modules; echo 'grep -qx 42 src/answer' > node_modules/runner",
      verification: { localChecks: [createCommandCheck("tests", "npm test")] },
    },
  });
  expect((await fixture.run()).outputs.status).toBe("exhausted");
  expect(fixture.github.pullRequests).toEqual([]);
  expect(fixture.model.requests[1].text).toContain("DELOOF");
});

it("fails one package's test in a pnpm workspace when the agent breaks the other", async () => {
  const buildManifest = (name: string, fields: object) =>
    JSON.stringify({ name, version: "1.0.0", ...fields });
  await using fixture = await startTaskpackFixture({
    script: [
      write("packages/core/index.js", "exports.answer = 41;"),
      done(),
      write("packages/core/index.js", "exports.answer = 6 * 7;"),
      done(),
    ],
    files: {
      ".gitignore": "node_modules\n",
      "package.json": buildManifest("root", { private: true }),
      "pnpm-workspace.yaml": "packages: [packages/*]\nupdateNotifier: false\n",
      "packages/core/package.json": buildManifest("core", {}),
      "packages/core/index.js": "exports.answer = 42;",
      "packages/app/package.json": buildManifest("app", {
        dependencies: { core: "workspace:*" },
        scripts: { test: "node test.js" },
      }),
      "packages/app/test.js": 'require("assert").equal(require("core").answer, 42);',
    },
    spec: {
      scope: { writable: ["packages/core"] },
      setup: "pnpm install --offline",
      verification: { localChecks: [createCommandCheck("tests", "pnpm --filter app test")] },
    },
  });
  const PNPM_HOME = join(PROJECT_ROOT, "node_modules/.bin");
  const { exitCode, stdout } = await fixture.run({
    env: { PNPM_HOME, PATH: `${PNPM_HOME}:${process.env.PATH}` },
  });
  expect(exitCode, stdout).toBe(0);
  expect(fixture.model.requests[2].text).toContain("41 == 42");
});
