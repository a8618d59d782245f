import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { listContainersUnder } from "../helpers/managed-fixture.ts";
import { bash, done, combineCalls, write } from "../helpers/model.ts";
import { commitAll, git } from "../helpers/repository.ts";
import { writeFiles } from "../helpers/temp-directory.ts";
import { ANSWER, SINGLE_WRITE_TURNS, startRecoveryFixture, getTurnIndex } from "./recovery-fixture.ts";

const parseMessages = ({ text }: { text: string }) => JSON.parse(text).messages as { content: unknown }[];

describe("resume", () => {
  it("is locked out of a running run, and restores a cancelled run's conversation, files and base from a copy", async () => {
    const firstTurn = combineCalls(
      bash("echo once >> src/log; rm src/answer.json; ln -s log src/link"),
      bash("echo ready; sleep 600", 600),
      write("src/later", "x"),
    );
    await using fixture = await startRecoveryFixture({ turns: [firstTurn, ...SINGLE_WRITE_TURNS] });
    await using running = fixture.start("run");
    await running.waitForOutput(/sleep 600/);
    const [status, concurrentResume] = await Promise.all([fixture.cli("status"), fixture.cli("resume")]);
    expect(status).toMatchObject({
      exitCode: 0,
      status: "running",
      steps: [{ id: "author", state: "running" }],
    });
    expect(concurrentResume).toMatchObject({ exitCode: 7, diagnostics: [{ code: "OWNER_BUSY" }] });
    running.kill("SIGINT");
    expect((await running.ended).exitCode).toBe(130);
    expect(await listContainersUnder(fixture.temp)).toEqual([]);
    expect(fixture.listTempEntries()).toEqual([]);
    expect(readFileSync(join(fixture.directory, "report.md"), "utf8")).toContain("loopwright resume");

    const base = git(fixture.repo, "rev-parse", "HEAD");
    writeFiles(fixture.repo, { "newer.txt": "" });
    commitAll(fixture.repo);
    cpSync(fixture.directory, join(fixture.home, "elsewhere/run-1"), { recursive: true });
    rmSync(fixture.directory, { recursive: true });
    const result = await fixture.cli("resume", ["--run-root", join(fixture.home, "elsewhere")]);

    expect(result).toMatchObject({ status: "completed", usage: { modelCalls: 3 } });
    const [before, after] = fixture.model.requests.map(parseMessages);
    expect(after.slice(0, before.length)).toEqual(before);
    expect(JSON.stringify(after.slice(-4))).toMatch(
      /cancelled by SIGINT.*Wrote 1 byte.*sandbox was restarted/,
    );
    const { read, files, parent } = fixture.github.getPublishedCommit();
    expect(read("src/log").toString()).toBe("once\n");
    expect(files["src/link"]).toBe("120000");
    expect(files["src/later"]).toBe("100644");
    expect(parent).toEqual(base);
  });

  it("keeps the recorded usage, including a call that a kill interrupted", async () => {
    await using fixture = await startRecoveryFixture({
      spec: { limits: { maxModelCalls: 2, maxTransportRetries: 0 } },
    });
    await fixture.cli("run", [], { KILL_AT: "before call_settled" });
    expect(await fixture.cli("status", [], { ZAI_API_KEY: "", GITHUB_TOKEN: "" })).toMatchObject({
      status: "interrupted",
      usage: { modelCalls: 1, totalTokens: expect.toSatisfy((tokens: number) => tokens > 8000) },
    });
    expect(await fixture.cli("reconcile")).toMatchObject({
      exitCode: 3,
      diagnostics: [{ code: "RESUME_REQUIRED" }],
    });
    for (const attempt of [1, 2])
      expect(await fixture.cli("resume"), `attempt ${attempt}`).toMatchObject({
        status: "exhausted",
        next: null,
      });
    expect(fixture.model.requests.map(getTurnIndex)).toEqual([0, 0]);
    expect(await listContainersUnder(fixture.temp)).toEqual([]);
    expect(fixture.listTempEntries()).toEqual([]);
  });

  it("finds the pull request before any model call, given a stale copy of the run", async () => {
    await using fixture = await startRecoveryFixture();
    await fixture.cli("run", [], { KILL_AT: "after checked_out" });
    const staleJournal = readFileSync(join(fixture.directory, "journal.jsonl"));
    await fixture.cli("resume");
    writeFileSync(join(fixture.directory, "journal.jsonl"), staleJournal);
    expect(await fixture.cli("resume")).toMatchObject({
      status: "completed",
      pullRequestUrl: fixture.github.pullRequests[0].url,
    });
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.github.pullRequests[0].comments).toEqual([
      expect.stringContaining("2 of 2 required checks passed"),
    ]);
  });

  it("rejects a changed plan, an unknown run and corrupt files, and completes once they are restored", async () => {
    await using fixture = await startRecoveryFixture({
      turns: [bash(`printf '${ANSWER}' > src/answer.json`), done()],
    });
    await fixture.cli("run", [], { KILL_AT: "after work_saved" });
    const matchFailure = (exitCode: number, expectedMessage: string) => ({
      exitCode,
      diagnostics: [{ message: expect.stringContaining(expectedMessage) }],
    });
    const resumeWithFileContent = async (path: string, text: string) => {
      const bytes = readFileSync(path);
      writeFileSync(path, text);
      return fixture.cli("resume").finally(() => writeFileSync(path, bytes));
    };
    const configPath = join(fixture.repo, ".loopwright/taskpack.yaml");
    const packPath = join(fixture.directory, "objects", readdirSync(join(fixture.directory, "objects"))[0]);

    expect(await fixture.cli("resume", ["--run-id", "run-2"])).toMatchObject(
      matchFailure(2, "The runs there are run-1"),
    );
    expect(
      await resumeWithFileContent(configPath, readFileSync(configPath, "utf8").replace("- src", "- lib")),
    ).toMatchObject(matchFailure(7, "another plan"));
    expect(await resumeWithFileContent(packPath, "PACK")).toMatchObject(
      matchFailure(8, "saved files are damaged"),
    );
    expect(
      await resumeWithFileContent(join(fixture.directory, "transcripts/author.jsonl"), ""),
    ).toMatchObject(matchFailure(8, "transcript is damaged"));
    expect((await fixture.cli("resume")).status).toBe("completed");
  });

  it("charges no wall time for a failed resume, and reports a command whose replay differed", async () => {
    const turns = [
      bash("echo kept > /tmp/note"),
      bash("cat /tmp/note > src/log"),
      ...SINGLE_WRITE_TURNS,
      done(),
    ];
    await using fixture = await startRecoveryFixture({ turns });
    await fixture.cli("run", [], { KILL_AT: "before work_saved 2" });
    fixture.clock.advance(45);
    expect(await fixture.cli("resume", [], { GITHUB_TOKEN: "" })).toMatchObject({
      exitCode: 2,
      next: "resume",
    });
    expect((await fixture.cli("resume")).status).toBe("completed");
    expect(fixture.model.requests.at(-1)!.text).toMatch(
      /cat \/tmp\/note.*was run again, but ended otherwise/,
    );
  });

  it("saves no file that contains a credential", async () => {
    await using fixture = await startRecoveryFixture();
    const key = "a-key-that-the-agent-guesses";
    fixture.script.turns = [
      bash(`printf %s%s ${key.slice(0, 5)} ${key.slice(5)} > src/key`),
      bash("true"),
      done(),
    ];
    await fixture.cli("run", [], { ZAI_API_KEY: key, KILL_AT: "before agent_finished" });
    expect(fixture.journal().map(({ type }) => type)).not.toContain("work_saved");
    for (const attempt of [1, 2]) {
      const result = await fixture.cli("resume", [], { ZAI_API_KEY: key });
      expect(result, `attempt ${attempt}`).toMatchObject({
        diagnostics: [{ code: "SECRET_EXPOSED" }],
        files: [],
        next: null,
      });
    }
  });
});

it("stops waiting for a hung publisher when the run is cancelled, and reports an unknown outcome", async () => {
  await using fixture = await startRecoveryFixture();
  const reached = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  fixture.github.injectFault({ on: /POST .*pulls$/, before: () => (reached.resolve(), released.promise) });
  await using running = fixture.start("run");
  await reached.promise;
  running.kill("SIGTERM");
  const { exitCode } = await running.ended;
  released.resolve();
  expect(exitCode).toBe(7);
  expect(fixture.journal().at(-1)).toMatchObject({ status: "reconcile_required" });
});
