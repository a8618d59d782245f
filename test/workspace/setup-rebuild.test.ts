import { describe, expect, it } from "vitest";
import { openSetupFixture } from "../helpers/setup-fixture.ts";

const FILES = { "src/a": "1\n", ".gitignore": "dist\n" };
const BUILD = "mkdir -p dist && cp src/* dist/";

describe("a setup that builds the project", () => {
  it("fails the check if it fails on the Candidate", async () => {
    await using fixture = await openSetupFixture(FILES, BUILD);
    expect((await fixture.checkEdit("mv src lib", "true")).reason).toBe("setup_failed");
  });

  it("gives a later agent step the output of the Candidate, with the change uncommitted", async () => {
    await using fixture = await openSetupFixture(FILES, BUILD);
    const { candidate } = await fixture.runAgentScript("echo 2 > src/b");
    expect((await fixture.runAgentScript("cat dist/b; git status --short", candidate)).output).toBe(
      "2\n?? src/b\n",
    );
  });

  it("keeps what it writes to .git, for the Candidate in a check and for the base commit in an agent step", async () => {
    await using fixture = await openSetupFixture(FILES, `${BUILD} && git tag v0.0.0`);
    const { candidate } = await fixture.runAgentScript("echo 2 > src/b");
    const line = "git describe --tags; git status --short";
    expect((await fixture.checkCandidate(candidate, line)).detail).toBe("v0.0.0\n");
    expect((await fixture.runAgentScript(line, candidate)).output).toBe("v0.0.0\n?? src/b\n");
  });

  it("is repeated if a loop's skill runs it", async () => {
    const directory = "/sandbox/home/skills/dependencies";
    const setup = [
      "mkdir -p /sandbox/home/skills",
      `cp -R -- skill/. ${directory}`,
      `(cd ${directory} && env -- sh install.sh)`,
    ].join(" &&\n");
    const files = { ...FILES, "skill/install.sh": `set -e\ncd /sandbox/repo\n${BUILD}\n` };
    await using fixture = await openSetupFixture(files, setup, { rerunOn: [], installsSkills: true });
    expect((await fixture.checkEdit("mv src/a src/b", "ls dist")).detail).toBe("b\n");
  });

  it("tells the agent a command that updates the output", async () => {
    await using fixture = await openSetupFixture(FILES, BUILD);
    const command = /`(.*)`/.exec(fixture.containerRunner.setupNotes[0].text)?.[1];
    expect((await fixture.runAgentScript(`echo 2 > src/a; ${command}; cat dist/a`)).output).toBe("2\n");
  });

  it.for([
    ["fails", `[ -z "$PIP_NO_INDEX" ]; ${BUILD}`],
    ["creates fewer files", `[ -n "$PIP_NO_INDEX" ] || { ${BUILD}; }`],
  ])("stops the run and names setup.rerunOn if it %s offline", async ([, setup]) => {
    await expect(openSetupFixture(FILES, setup)).rejects.toThrow("Set `setup.rerunOn`");
  });
});

describe("a command that changes tracked files", () => {
  const files = { ...FILES, "README.md": "1\n" };
  const generate = "cp src/a README.md";
  const writable = ["src"];

  it.for([
    ["exits with 0", generate],
    ["exits with 1 because the file was outdated", `cmp src/a README.md || { ${generate}; exit 1; }`],
    ["also changes it on the base commit", "echo 3 > README.md"],
  ])("is blocked if the file is not writable and the check %s", async ([, line]) => {
    await using fixture = await openSetupFixture(files, null, { writable });
    const outcome = await fixture.checkEdit("echo 2 > src/a", line);
    expect(outcome.status).toBe("blocked");
    expect(outcome.summary).toContain("README.md. Make them writable");
  });

  it("is blocked if the file differs on every run", async () => {
    await using fixture = await openSetupFixture(files, null);
    expect((await fixture.checkEdit("echo 2 > src/a", "date +%N > README.md")).status).toBe("blocked");
  });

  it.for([
    ["a check writes a file that is not writable", null, "sh src/app", writable],
    ["a check appends to a writable file", null, "sh src/app", ["**"]],
    ["setup writes a file that is not writable", "sh src/app", "true", writable],
  ] as const)("is failed if, only with the Candidate, %s", async ([, setup, line, scope]) => {
    await using fixture = await openSetupFixture({ ...files, "src/app": "true\n" }, setup, {
      writable: [...scope],
    });
    const outcome = await fixture.checkEdit("echo 'echo log >> README.md' > src/app", line);
    expect(outcome.status).toBe("failed");
    expect(outcome.summary).toContain("README.md. That does not happen on the base commit");
  });

  it("asks for a formatter's edits to a new file, and shows them", async () => {
    await using fixture = await openSetupFixture(files, null, { writable });
    const outcome = await fixture.checkEdit("echo 'x  ' > src/new", "sed -i 's/ *$//' src/*");
    expect(outcome.summary).toContain("src/new. Make those edits part of the change");
    expect(outcome.detail).toContain("-x  \n+x\n");
  });

  it.for([
    ["failed", ["**"]],
    ["blocked", writable],
  ] as const)("is %s if it is setup and the writable scope is %j", async ([status, scope]) => {
    await using fixture = await openSetupFixture(files, generate, { writable: [...scope] });
    expect((await fixture.checkEdit("echo 2 > src/a", "true")).status).toBe(status);
  });

  it("does not recommend npm ci if setup is npm ci", async () => {
    const project = {
      ...files,
      "package.json": JSON.stringify({ scripts: { postinstall: "echo 2 > README.md" } }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: { "": {} } }),
    };
    await expect(openSetupFixture(project, "npm ci --no-audit")).rejects.toThrow(
      "README.md. Run setup in a clean clone and commit the result.",
    );
  });
});
