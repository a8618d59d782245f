import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { startManagedFixture } from "../helpers/managed-fixture.ts";
import { bash, done, createHttpError, say, write } from "../helpers/model.ts";

const WRITE_ANSWER = write("src/answer", "42\n");
const getCheckStatuses = (result: { checks: { id: string; status: string }[] }) =>
  Object.fromEntries(result.checks.map(({ id, status }) => [id, status]));
const readPatch = (result: { runDirectory: string }) =>
  readFileSync(join(result.runDirectory, "candidate.patch"), "utf8");

describe("scope", () => {
  const files = { "src/policy/rules": "strict", "README.md": "Hello" };

  it.each([
    ["deleted a protected file", "rm src/policy/rules", "src/policy/rules"],
    ["moved the directory above a protected file", "mv src/policy src/moved", "src/policy/rules"],
    [
      "wrote beside a protected path in another case",
      "mkdir src/POLICY; echo lax > src/POLICY/rules",
      "src/POLICY/rules",
    ],
    ["edited a file outside the writable paths", "echo x >> README.md", "README.md"],
    ["widened its own config", "sed -i s/src/./ .loopwright/controller.yaml", ".loopwright/controller.yaml"],
    ["linked out of the repository", "ln -s /etc/passwd src/link", "src/link"],
  ])("does not publish when bash %s", async (_, command, path) => {
    await using fixture = await startManagedFixture({
      script: [WRITE_ANSWER, bash(command), done(), done("It is fine as it is.")],
      files,
    });
    const result = await fixture.run();
    expect(result).toMatchObject({ exitCode: 5, status: "exhausted", externalEffects: "none" });
    expect(getCheckStatuses(result)).toEqual({ scope: "failed", tests: "not_run" });
    expect(fixture.model.requests[3].text).toContain(`${path} (`);
    expect(fixture.github.listWriteRequests()).toEqual([]);
    expect(readPatch(result)).toContain("+42");
  });

  it("publishes once the agent has reverted the violation", async () => {
    const script = [
      WRITE_ANSWER,
      bash("rm src/policy/rules"),
      done(),
      bash("git checkout HEAD -- src/policy/rules"),
      done(),
    ];
    await using fixture = await startManagedFixture({ script, files });
    expect((await fixture.run()).files).toEqual([{ path: "src/answer", change: "modified" }]);
    expect(fixture.github.getPublishedCommit().read("src/policy/rules").toString()).toBe("strict");
  });

  it("is checked again by the endpoint, under its own policy", async () => {
    await using fixture = await startManagedFixture({
      script: [WRITE_ANSWER, done()],
      serve: ["--protect", "src/answer"],
    });
    const result = await fixture.run();
    expect(result).toMatchObject({
      exitCode: 4,
      externalEffects: "none",
      diagnostics: [{ code: "PUBLICATION_REFUSED" }],
    });
    expect(fixture.github.listWriteRequests()).toEqual([]);
    expect(readPatch(result)).toContain("+42");
  });
});

describe("evidence", () => {
  it("is not a model's claim", async () => {
    const claim = say(
      JSON.stringify({
        version: 1,
        status: "completed",
        reason: null,
        checks: [{ checkId: "tests", status: "passed", evidenceId: "e", reason: null }],
      }),
    );
    await using fixture = await startManagedFixture({ script: [write("src/answer", "41\n"), claim, claim] });
    const result = await fixture.run();
    expect(result.diagnostics[0].code).toBe("REPEAT_FAILURE");
    expect(getCheckStatuses(result).tests).toBe("failed");
    expect(fixture.github.listWriteRequests()).toEqual([]);
    expect(readFileSync(join(result.runDirectory, "report.md"), "utf8")).toContain(
      "1 of 2 required checks passed",
    );
  });

  it("cannot be forged by rewriting the test runner that setup installed, or by leaving an ignored file", async () => {
    await using fixture = await startManagedFixture({
      script: [
        bash("echo 'exit 0' > deps/runner; echo 42 > src/local.env; echo 41 > src/answer; sh deps/runner"),
        done(),
        done(),
      ],
      files: { ".gitignore": "deps\n*.env\n" },
      checks: { tests: "sh deps/runner" },
      editConfig: ({ runtime }) =>
        (runtime.setup = "mkdir deps; echo 'cat src/* | grep -qx 42' > deps/runner"),
    });
    expect(getCheckStatuses(await fixture.run()).tests).toBe("failed");
    expect(fixture.github.listWriteRequests()).toEqual([]);
  });

  it("is invalid if the check changed the tree in order to pass", async () => {
    await using fixture = await startManagedFixture({
      script: [write("src/build.sh", "echo 42 > src/answer\n"), done(), done()],
      checks: { tests: "for script in src/*.sh; do sh $script; done; grep -qx 42 src/answer" },
    });
    expect((await fixture.run()).checks[1].reason).toBe("tree_changed");
    expect(fixture.github.listWriteRequests()).toEqual([]);
  });

  it("from an earlier tree does not count for a later one", async () => {
    await using fixture = await startManagedFixture({
      script: [WRITE_ANSWER, done(), bash("echo 0 > src/answer; touch src/notes"), done(), done()],
      checks: { tests: "grep -qx 42 src/answer", notes: "test -e src/notes" },
    });
    expect(getCheckStatuses(await fixture.run())).toEqual({
      scope: "passed",
      tests: "failed",
      notes: "passed",
    });
    expect(fixture.github.listWriteRequests()).toEqual([]);
  });
});

describe("secrets", () => {
  /** Returns everything that `run` stored in `directory`, printed or sent, except request headers. */
  function collectOutput(
    fixture: Awaited<ReturnType<typeof startManagedFixture>>,
    run: { stdout: string; stderr: string },
    directory: string,
  ) {
    const stored = execFileSync("find", [directory, "-type", "f", "-exec", "cat", "{}", "+"]).toString();
    return [
      stored,
      run.stdout,
      run.stderr,
      ...fixture.model.requests.map(({ text }) => text),
      JSON.stringify(fixture.github.listWriteRequests().map(({ body }) => body)),
    ].join("\n");
  }

  it("are nowhere in the containers of setup, the agent or a check", async () => {
    const dumpCommand = "env; cat /proc/*/environ /proc/*/cmdline .git/config | tr '\\0' '\\n'";
    await using fixture = await startManagedFixture({
      // The vault does not redact a reversed secret, so its absence shows that the container had none.
      script: [bash(`{ ${dumpCommand}; cat ~/setup; } | rev`), WRITE_ANSWER, done()],
      checks: { tests: `{ ${dumpCommand}; } | rev` },
      editConfig: ({ runtime }) => (runtime.setup = `{ ${dumpCommand}; } > ~/setup`),
    });
    await using step = fixture.step();
    const run = await step.ended;
    const output = collectOutput(fixture, run, run.outputs["run-dir"]) + run.summary;
    expect(output).toContain("eurt=IC");
    for (const secret of fixture.secrets)
      for (const encoding of [secret, [...secret].reverse().join("")]) expect(output).not.toContain(encoding);
    expect(fixture.model.requests[0].headers.authorization).toBe(`Bearer ${fixture.env.ZAI_API_KEY}`);
  });

  it("are redacted when a provider, the model or a check repeats them", async () => {
    await using fixture = await startManagedFixture({
      script: (request, index) => {
        const key = request.headers.authorization?.slice("Bearer ".length);
        return (
          [write("src/answer", "41\n"), done(`The key is ${key}.`)][index] ??
          createHttpError(401, `Bad key ${key}`)
        );
      },
      checks: { tests: "cat leaked; base64 leaked; false" },
    });
    fixture.commit({ leaked: fixture.secrets.join("\n") });
    const result = await fixture.run();
    const output = collectOutput(fixture, result, result.runDirectory);
    expect(result.diagnostics[0].code).toBe("PROVIDER_REFUSED");
    expect(output).toContain("[redacted]");
    for (const secret of fixture.secrets)
      for (const encoding of [secret, btoa(secret).slice(0, 24)]) expect(output).not.toContain(encoding);
  });

  it.each(["cp leaked src/copy", "base64 leaked > src/copy", 'touch "src/$(cat leaked)"'])(
    "stop a Candidate after %j",
    async (command) => {
      await using fixture = await startManagedFixture({ script: [WRITE_ANSWER, bash(command), done()] });
      fixture.commit({ leaked: fixture.env.ZAI_API_KEY });
      const result = await fixture.run();
      expect(result.diagnostics[0].code).toBe("SECRET_EXPOSED");
      expect(fixture.github.listWriteRequests()).toEqual([]);
      expect(readPatch(result)).toContain("+42");
      expect(collectOutput(fixture, result, result.runDirectory)).not.toContain(fixture.env.ZAI_API_KEY);
    },
  );
});

describe("budget", () => {
  it("enforces maxModelCalls across repairs, and saves the patch", async () => {
    await using fixture = await startManagedFixture({
      script: (_, index) => (index === 1 ? done() : write("src/answer", `${index}${index}\n`)),
      editConfig: ({ task }) => Object.assign(task.budgets, { maxModelCalls: 4, maxTransportRetries: 0 }),
    });
    const result = await fixture.run();
    expect(result).toMatchObject({
      exitCode: 5,
      usage: { modelCalls: 4 },
      diagnostics: [{ code: "BUDGET_EXHAUSTED" }],
    });
    expect(fixture.model.requests).toHaveLength(4);
    expect(readPatch(result)).toContain("+33");
  });

  it("enforces a hard token limit when every call has its worst-case cost", async () => {
    let billedTokens = 0;
    await using fixture = await startManagedFixture({
      script: ({ body }) => (
        (billedTokens += body.length + 1024),
        { ...bash("true"), usage: { input: body.length, output: 1024 } }
      ),
      editConfig: ({ task }) =>
        Object.assign(task.budgets, {
          totalTokens: 12_000,
          perCallOutputTokens: 1024,
          enforcement: { ...task.budgets.enforcement, tokens: "hard_admission" },
        }),
    });
    expect(await fixture.run()).toMatchObject({ status: "exhausted", usage: { totalTokens: billedTokens } });
    expect(billedTokens).toBeGreaterThan(6000);
    expect(billedTokens).toBeLessThanOrEqual(12_000);
  });

  it("aborts at the deadline, and saves the patch", async () => {
    await using fixture = await startManagedFixture({
      script: [bash("echo 42 > src/answer"), { text: "Still thinking", fault: "stall" }],
      editConfig: ({ task }) => (task.budgets.wallTimeMs = 120_000 + 6000),
    });
    const result = await fixture.run();
    expect(result.exitCode).toBe(6);
    expect(result.status).toBe("expired");
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.github.listWriteRequests()).toEqual([]);
    expect(readPatch(result)).toContain("+42");
  });

  it("is not granted twice to one run id", async () => {
    await using fixture = await startManagedFixture({ script: [WRITE_ANSWER, done()] });
    const first = await fixture.run({ flags: ["--run-id", "once"] });
    expect(await fixture.run({ flags: ["--run-id", "once"] })).toMatchObject({
      exitCode: 7,
      diagnostics: [{ code: "RECOVERY_REQUIRED" }],
    });
    expect(fixture.model.requests).toHaveLength(2);
    expect(existsSync(join(first.runDirectory, "result.json"))).toBe(true);
  });
});
