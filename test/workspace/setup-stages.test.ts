import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openSetupFixture } from "../helpers/setup-fixture.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const FILES = { "src/a": "1\n", ".gitignore": "dist\nnode_modules\n.env\n" };
const BUILD = "mkdir -p dist && cp src/* dist/";

/** Returns the files of a project with a tarball dependency for each entry of `postinstallScripts`. */
function createNodeProject(postinstallScripts: Record<string, string>): Record<string, string | Buffer> {
  using directory = createTempDirectory();
  const files: Record<string, string | Buffer> = { ...FILES };
  const dependencies: Record<string, string> = {};
  const packages: Record<string, object> = { "": { dependencies } };
  for (const [name, postinstall] of Object.entries(postinstallScripts)) {
    const manifest = { name, version: "1.0.0", scripts: { postinstall } };
    writeFiles(directory.path, { "package/package.json": JSON.stringify(manifest) });
    execFileSync("tar", ["czf", "package.tgz", "package"], { cwd: directory.path });
    files[`${name}.tgz`] = readFileSync(join(directory.path, "package.tgz"));
    dependencies[name] = `file:${name}.tgz`;
    packages[`node_modules/${name}`] = {
      version: "1.0.0",
      resolved: `file:${name}.tgz`,
      hasInstallScript: true,
    };
  }
  return {
    ...files,
    "package.json": JSON.stringify({ dependencies }),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
  };
}

it("repeats only the third-party install scripts that read the sources and work offline", async () => {
  const files = createNodeProject({
    generator: 'cp "$INIT_CWD/src/a" client',
    addon: 'echo "$INIT_CWD" > log; echo ${npm_config_offline:-online} > binary',
    browser: 'test -z "$npm_config_offline" && echo "$INIT_CWD" > download',
  });
  await using fixture = await openSetupFixture(files, "npm ci --no-audit");
  const line = "cd node_modules; cat generator/client addon/binary";
  expect((await fixture.checkEdit("echo 2 > src/a", line)).detail).toBe("2\nonline\n");
  expect(fixture.lines.join("\n")).toContain("The install script of browser cannot be repeated");
});

describe("a loop's skill", () => {
  const directory = "/sandbox/home/skills/dependencies";
  const setup = [
    "mkdir -p /sandbox/home/skills",
    `cp -R -- skill/. ${directory}`,
    `(cd ${directory} && env -- sh install.sh)`,
  ].join(" &&\n");
  const openSkillFixture = (script: string) =>
    openSetupFixture(
      { ...FILES, "skill/install.sh": "set -e\nsh build.sh\n", "skill/build.sh": script },
      setup,
      { rerunOn: [], installsSkills: true },
    );

  it.for([
    ["dist", `set -e\ncd /sandbox/repo\n${BUILD}\n`],
    ["~/copy", "cp -R ~/../repo/src ~/copy\n"],
  ])("is repeated if a nested script builds %s", async ([output, script]) => {
    await using fixture = await openSkillFixture(script);
    expect((await fixture.checkEdit("mv src/a src/b", `ls ${output}`)).detail).toBe("b\n");
  });

  it("runs once if it needs no source file", async () => {
    await using fixture = await openSkillFixture("echo installed\n");
    expect(fixture.containerRunner.setupNotes).toEqual([]);
    expect(fixture.lines).toEqual(["setup | installed"]);
  });
});

describe("a credentials file", () => {
  const credentials = { NPM_TOKEN: randomUUID() };
  const writeToken = `printf 'registry\\n%s\\n' "$NPM_TOKEN" >`;

  it.for([
    ["setup deletes it", `${writeToken} ~/.npmrc && ${BUILD} && cp ~/.npmrc /tmp/seen && rm ~/.npmrc`],
    ["it is in /tmp", `${writeToken} /tmp/seen && ${BUILD}`],
  ])("has no credential in a rebuild if %s", async ([, setup]) => {
    await using fixture = await openSetupFixture(FILES, `${setup} && wc -c < /tmp/seen > dist/size`, {
      credentials,
    });
    const line = "cat dist/size; grep -rlE '^[0-9a-f-]{36}$' ~ || true";
    expect((await fixture.checkEdit("echo 2 > src/a", line)).detail).toBe(`${"registry\n".length}\n`);
  });

  it("stops the run if it remains", async () => {
    await expect(
      openSetupFixture(FILES, `${writeToken} ~/.npmrc && ${BUILD}`, { credentials }),
    ).rejects.toThrow("Setup left a credential in home/.npmrc");
  });
});

it("names setup.rerunOn if a stage of a split setup fails", async () => {
  await expect(openSetupFixture(FILES, "echo 1 > ~/version && false")).rejects.toThrow("set `setup.rerunOn`");
});

describe("a setup that copies a tracked file", () => {
  const files = { ...FILES, ".env.example": "A=1\n" };

  it("is repeated from that command only if the file changes", async () => {
    await using fixture = await openSetupFixture(
      files,
      "echo before && cat .env.example >> .env && echo after",
    );
    await fixture.checkEdit("echo 2 > src/a", "true");
    expect(fixture.lines.filter((line) => line.startsWith("setup"))).toEqual([
      "setup | before",
      "setup | after",
    ]);
    expect((await fixture.checkEdit("echo A=2 > .env.example", "cat .env")).detail).toBe("A=2\n");
    expect(fixture.lines.filter((line) => line === "setup | before")).toHaveLength(1);
  });

  it("blocks a change to the file if the later commands fail offline", async () => {
    await using fixture = await openSetupFixture(
      files,
      "cp .env.example .env && echo ${PIP_NO_INDEX}x | grep -qx x",
    );
    expect((await fixture.checkEdit("echo A=2 > .env.example", "true")).status).toBe("blocked");
  });
});
