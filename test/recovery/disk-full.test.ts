import { globSync, readFileSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Journal } from "../../src/journal/journal.ts";
import { parseJournal } from "../../src/journal/lines.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { bash, done, type ScriptedTurn } from "../helpers/model.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { CAN_MOUNT, mountTmpfs } from "../helpers/volume.ts";
import { ANSWER, startRecoveryFixture } from "./recovery-fixture.ts";

const FIX_COMMAND = `printf '${ANSWER}' > src/answer.json; echo helper > src/helper.js`;
const FILL_COMMAND = "echo '*.log' > src/.gitignore; cat /dev/zero > src/fill.log";

/** Starts a recovery fixture whose temporary directory and run directory share one small volume. */
async function startFixtureOnVolume(turns: ScriptedTurn[]) {
  await using stack = new AsyncDisposableStack();
  const recovery = stack.use(await startRecoveryFixture({ turns }));
  const volume = stack.use(mountTmpfs(join(recovery.home, "volume"), "size=16m,nr_inodes=2000"));
  const resources = stack.move();
  return {
    recovery,
    volumePath: volume.path,
    runCommand: (command: string, env: object = {}) =>
      recovery.cli(command, ["--run-root", join(volume.path, "runs")], { TMPDIR: volume.path, ...env }),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

describe.skipIf(!CAN_MOUNT)("a full disk (requires root, to mount a tmpfs)", () => {
  it.each([
    ["an ignored file", FILL_COMMAND, "files that git ignores are gone"],
    ["a file that is not ignored", "cat /dev/zero > src/fill", "Also deleted: src/fill"],
    ["empty files in HOME", "cd; seq 2000 | xargs touch", "files that git ignores are gone"],
  ])("keeps the fix and is reported, when %s filled it", async (_, script, expectedNotice) => {
    await using fixture = await startFixtureOnVolume([bash(`${FIX_COMMAND}; ${script}`), done()]);
    const result = await fixture.runCommand("run");
    expect(result.status).toBe("completed");
    expect(result.diagnostics).toContainEqual(
      expect.objectContaining({ code: "DISK_FULL", severity: "warning" }),
    );
    expect(fixture.recovery.model.requests.at(-1)!.text).toContain(expectedNotice);
    expect(fixture.recovery.github.getPublishedCommit().read("src/helper.js").toString()).toBe("helper\n");
  });

  it("does not stop a resumed run whose replay fills it again", async () => {
    await using fixture = await startFixtureOnVolume([bash(`${FIX_COMMAND}; ${FILL_COMMAND}`), done()]);
    await fixture.runCommand("run", { KILL_AT: "before work_saved" });
    expect((await fixture.runCommand("resume")).status).toBe("completed");
    expect(fixture.recovery.github.getPublishedCommit().read("src/helper.js").toString()).toBe("helper\n");
  });

  it("does not stop a resumed run when the killed process left it full", async () => {
    await using fixture = await startFixtureOnVolume([
      bash(`${FIX_COMMAND}; ${FILL_COMMAND}; sleep 2`),
      done(),
    ]);
    const { recovery, volumePath } = fixture;
    await using running = recovery.start("run", ["--run-root", join(volumePath, "runs")], {
      TMPDIR: volumePath,
    });
    await expect.poll(() => statfsSync(volumePath).bavail, { timeout: 60_000 }).toBe(0);
    running.kill("SIGKILL");
    await running.ended;
    expect((await fixture.runCommand("resume")).status).toBe("completed");
  });

  it("leaves the journal valid after a partial write and another append", () => {
    using directory = createTempDirectory();
    using volume = mountTmpfs(directory.path, "size=8k");
    const path = join(volume.path, "journal.jsonl");
    using journal = new Journal(path, new CredentialVault());
    journal.append({ type: "resumed" });
    expect(() => journal.append({ type: "history_lost", cause: "x".repeat(9000) })).toThrow("ENOSPC");
    journal.append({ type: "run_finished", status: "blocked" });
    const { entries } = parseJournal(readFileSync(path), path);
    expect(entries.map(({ type }) => type)).toEqual(["resumed", "run_finished"]);
  });

  it("stops the run with the fix in its patch when another process filled it, and resume completes it", async () => {
    await using fixture = await startFixtureOnVolume([
      bash(`${FIX_COMMAND}; until [ "$(stat -fc %a .)" = 0 ]; do sleep 0.05; done`),
      done(),
    ]);
    const { recovery, volumePath } = fixture;
    const helperGlob = `${volumePath}/*/layer-*/repo/src/helper.js`;
    const fillPath = join(volumePath, "fill");
    const fillVolume = () =>
      expect(() => writeFileSync(fillPath, Buffer.alloc(16 * 1024 * 1024))).toThrow("ENOSPC");
    await using running = recovery.start("run", ["--run-root", join(volumePath, "runs")], {
      TMPDIR: volumePath,
    });
    await expect.poll(() => globSync(helperGlob), { timeout: 30_000 }).toHaveLength(1);
    fillVolume();
    const result = JSON.parse((await running.ended).stdout);
    expect(result.diagnostics[0].code).toBe("DISK_FULL");
    expect(readFileSync(join(volumePath, "runs/run-1/candidate.patch"), "utf8")).toContain("+helper");

    writeFileSync(fillPath, "");
    expect((await fixture.runCommand("resume")).status).toBe("completed");
  });
});
