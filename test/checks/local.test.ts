import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { CheckContext } from "../../src/checks/context.ts";
import { runCheck } from "../../src/checks/registry.ts";
import type { Check } from "../../src/core/plan.ts";
import type { Runtime } from "../../src/core/runtime.ts";
import type { Scope } from "../../src/core/scope.ts";
import { createCommand, createCheckStep, createPlan } from "../helpers/plan.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

interface CheckOptions {
  files?: Record<string, string>;
  prepare?: (path: string) => void;
  scope?: Partial<Scope>;
  runtime?: Partial<Runtime>;
}

/** Runs `script` as an agent would, then runs `check` on the resulting Candidate. */
async function runCheckAfter(
  script: string,
  check: Check,
  { files = { a: "1" }, prepare, scope, runtime }: CheckOptions = {},
) {
  using repo = createRepository(files);
  prepare?.(repo.path);
  await using fixture = await openContainerRunner(repo.path, runtime);
  const { candidate } = await fixture.runAgentScript(script);
  const plan = createPlan({
    scope: { writable: ["**"], protected: [], guardsCommands: true, guardsInlineTests: false, ...scope },
  });
  const context = {
    plan,
    step: createCheckStep("it", check),
    candidate,
    store: fixture.store,
    getContainerRunner: () => fixture.containerRunner,
    baselines: new Map(),
    getTimeLeftMs: () => 600_000,
    signal: new AbortController().signal,
  };
  return await runCheck(context as CheckContext);
}

describe("scope", () => {
  const scope = { kind: "scope" } as const;
  const protectedPolicy = {
    files: { "app/policy/rules": "1", "app/code": "2" },
    scope: { protected: ["app/policy/**"] },
  };

  it.each([
    ["edits it", "echo 2 > app/policy/rules"],
    ["deletes it", "rm app/policy/rules"],
    ["makes it executable", "chmod +x app/policy/rules"],
    ["renames it", "mv app/policy/rules app/rules"],
    ["moves its parent directory", "mv app other"],
    ["recreates that directory without it", "rm -r app; mkdir app; echo 2 > app/code"],
    ["replaces its directory with a symlink", "mv app/policy copy; ln -s ../copy app/policy"],
    [
      "commits the change and adds it to .gitignore",
      "echo 2 > app/policy/rules; git commit -qam x; echo '*' > .gitignore",
    ],
  ])("fails for a protected file if the agent %s", async (_, script) => {
    const outcome = await runCheckAfter(script, scope, protectedPolicy);
    expect(outcome).toMatchObject({ status: "failed", reason: "outside_scope" });
    expect(outcome.detail).toMatch(/app\/policy\/rules \((changed|deleted)\) is protected/);
  });

  it("fails for a new symlink that leaves the repository through a symlink of the base", async () => {
    const prepare = (path: string) => (symlinkSync("/etc", join(path, "out")), commitAll(path));
    const outcome = await runCheckAfter("ln -s out/passwd bad; ln -s a good; ln -s later dangling", scope, {
      prepare,
    });
    expect(outcome.paths).toEqual(["bad"]);
  });

  it.each(["rmdir sub", "echo 1 > sub/file"])("fails for a submodule after %j", async (script) => {
    const prepare = (path: string) => {
      git(path, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},sub`);
      git(path, "commit", "-m", "Add a submodule");
    };
    expect((await runCheckAfter(script, scope, { prepare })).detail).toContain(
      "sub (deleted) is a submodule",
    );
  });

  it.each([
    ["package.json", '{"scripts":{"test":"jest"},"version":"1"}', "s/jest/true/", 's/"1"/"2"/'],
    [
      "pyproject.toml",
      '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
      "s/-q/--co/",
      's/"1"/"2"/',
    ],
    ["package.json", '{"nyc":{"lines":90},"version":"1"}', "s/90/0/", 's/"1"/"2"/'],
    ["setup.cfg", "[metadata]\nversion = 1\n[tool:pytest]\naddopts = -q\n", "s/-q/--co/", "s/= 1/= 2/"],
  ])(
    "guards the part of %s that defines the command, unless the file is named",
    async (name, text, weakenCommand, bumpVersion) => {
      const files = { [name]: text };
      expect((await runCheckAfter(`sed -i '${weakenCommand}' ${name}`, scope, { files })).paths).toEqual([
        name,
      ]);
      expect((await runCheckAfter(`sed -i '${bumpVersion}' ${name}`, scope, { files })).status).toBe(
        "passed",
      );
      expect(
        (
          await runCheckAfter(`sed -i '${weakenCommand}' ${name}`, scope, {
            files,
            scope: { writable: [name] },
          })
        ).status,
      ).toBe("passed");
    },
  );
});

describe("no-change", () => {
  it.each([
    ["touch a", null],
    ["echo 2 > a", "candidate_changed"],
  ])("after %j has the reason %s", async (script, reason) => {
    expect((await runCheckAfter(script, { kind: "no-change" })).reason).toBe(reason);
  });
});

describe("json-artifact", () => {
  it.each([
    [`echo '{"name":null,"version":1}' > m.json`, null],
    [`printf '\\357\\273\\277{"name":"",\\r\\n"version":1.0}' > m.json`, null],
    ["true", "missing_file"],
    [`echo '{"name":"","version":1}' > real; ln -s real m.json`, "missing_file"],
    ["mkdir m.json; echo {} > m.json/x", "missing_file"],
    ["echo '{' > m.json", "invalid_json"],
    ["echo '[]' > m.json", "invalid_json"],
    [`echo '{"version":1}' > m.json`, "property_missing"],
    [`echo '{"name":"","version":"1"}' > m.json`, "property_mismatch"],
  ])("after %j has the reason %s", async (script, reason) => {
    const check: Check = {
      kind: "json-artifact",
      path: "m.json",
      required: ["name"],
      equals: { version: 1 },
    };
    expect((await runCheckAfter(script, check)).reason).toBe(reason);
  });
});

describe("command", () => {
  const createShellCheck = (line: string, timeoutMs = 60_000): Check =>
    createCommand({ run: line }, timeoutMs);

  it.each([
    ["grep -q 2 a && echo built > out", "passed", null],
    ["false | cat", "failed", "command_failed"],
    ["false\ntrue", "failed", "command_failed"],
    ["echo 3 > a", "failed", "tree_changed"],
    ["rm new", "failed", "tree_changed"],
    ["no-such-tool test", "blocked", "command_not_found"],
    ["trap '' TERM; sleep 1000 & echo left behind", "passed", null],
  ])("%j is %s (%s)", async (line, status, reason) => {
    expect(await runCheckAfter("echo 2 > a; echo 1 > new", createShellCheck(line))).toMatchObject({
      status,
      reason,
    });
  });

  it.each([
    ["date +%N > report", /new in this change and differ on every run, so delete them: report/],
    ["echo 3 > a", /Make those edits part of the change/],
  ])("gives a remedy for the files that %j writes", async (line, remedy) => {
    expect((await runCheckAfter("echo 1 > report", createShellCheck(line))).summary).toMatch(remedy);
  });

  it("fails, and is not blocked, when the change itself calls a program that does not exist", async () => {
    expect((await runCheckAfter("echo gret > lib.sh", createShellCheck("eval $(cat lib.sh)"))).reason).toBe(
      "command_failed",
    );
  });

  it("kills a command that ignores SIGTERM, and keeps its output", async () => {
    const outcome = await runCheckAfter(
      "true",
      createShellCheck("trap '' TERM; echo begun; sleep 1000", 2000),
    );
    expect(outcome).toMatchObject({ reason: "timed_out", detail: "begun\n" });
  });

  it("keeps the head and tail of a very large output", async () => {
    const { detail = "" } = await runCheckAfter(
      "true",
      createShellCheck("echo first; head -c 30000000 /dev/zero | tr '\\0' x; echo last"),
    );
    expect(detail.slice(0, 6)).toBe("first\n");
    expect(detail.slice(-5)).toBe("last\n");
    expect(Math.round(detail.length / 2 ** 20)).toBe(8);
  });

  it("sees nothing that the agent did to dependencies, HOME, .git, /tmp or ignored files", async () => {
    const runtime = { setup: { run: "mkdir deps; echo 'exit 1' > deps/runner", rerunOn: null } };
    const tamperScript = "echo 'exit 0' > deps/runner; touch ~/mark .git/mark /tmp/mark mark.log";
    const check = createShellCheck(
      "ls ~/mark .git/mark /tmp/mark mark.log 2>/dev/null || true; sh deps/runner",
    );
    const outcome = await runCheckAfter(tamperScript, check, { files: { ".gitignore": "*.log" }, runtime });
    expect(outcome).toMatchObject({ reason: "command_failed", detail: "" });
  });

  it("runs a script by its own interpreter, with or without the executable bit", async () => {
    const createScriptCheck = (path: string): Check => createCommand({ script: path }, 60_000);
    const files = { "ci/it's.awk": '#!/usr/bin/awk -f\nBEGIN { print "awk" }', "plain.sh": "echo shell" };
    expect((await runCheckAfter("chmod -x ci/*", createScriptCheck("ci/it's.awk"), { files })).detail).toBe(
      "awk\n",
    );
    expect((await runCheckAfter("true", createScriptCheck("plain.sh"), { files })).detail).toBe("shell\n");
    expect(await runCheckAfter("true", createScriptCheck("gone.sh"), { files })).toMatchObject({
      status: "blocked",
      reason: "missing_script",
    });
  });

  it("installs a changed manifest on a clean layer, but only with allowNetwork", async () => {
    const setup = { run: "mkdir deps; touch deps/$(cat requirements.txt)", rerunOn: null };
    const checkUpgrade = (allowNetwork: boolean) =>
      runCheckAfter("echo v2 > requirements.txt", createShellCheck("ls deps"), {
        files: { "requirements.txt": "v1" },
        runtime: { setup, allowNetwork },
      });
    expect(await checkUpgrade(true)).toMatchObject({ status: "passed", detail: "v2\n" });
    expect(await checkUpgrade(false)).toMatchObject({
      status: "blocked",
      summary: expect.stringMatching(/requirements.txt.*allow-network/),
    });
  });
});
