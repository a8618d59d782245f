import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { buildImage } from "../helpers/image.ts";
import { bash, call, done, read, combineCalls, type ScriptedTurn } from "../helpers/model.ts";
import { createPlan } from "../helpers/plan.ts";
import { openShell } from "../helpers/sandbox.ts";
import { startAgentFixture, MODEL_API_KEY, getToolResult, parseToolResults, runShell } from "./fixture.ts";

const container = await openShell({ "src/key.txt": MODEL_API_KEY });
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const runTool = (turn: ScriptedTurn) => getToolResult(turn, { shell });

it("returns stdout, stderr and the exit code of bash in the work tree", async () => {
  expect(await runTool(bash("[[ -d src ]] && echo out; echo err >&2; exit 3"))).toBe(
    "out\nerr\n\n[exit code 3]",
  );
  expect(await runTool(bash("cat"))).toBe("[no output]");
  expect(await runTool(bash("echo 'unclosed"))).toMatch(/unexpected EOF.*\[exit code 2\]/s);
});

it("writes bytes exactly", async () => {
  await runTool(bash("printf '\\377' >src/x.dat"));
  expect(await runShell(shell, "cat src/x.dat")).toBe("\xff");
});

it("returns while a background child runs, and leaves it running", async () => {
  const server = "(until [ -e /tmp/go ]; do echo waiting; sleep 0.05; done; touch /tmp/alive) & echo started";
  expect(await runTool(bash(server))).toContain("started");
  expect(await runTool(bash("touch /tmp/go; until [ -e /tmp/alive ]; do sleep 0.05; done; echo alive"))).toBe(
    "alive\n",
  );
});

it("kills a command that times out and ignores SIGTERM, and keeps its output so far", async () => {
  expect(await runTool(bash("trap '' TERM; echo begun; sleep 600", 1))).toMatch(
    /^begun\n\n\[Killed after 1 second\./,
  );
});

it("keeps the head and tail of long output, and the full output in a readable log", async () => {
  await using run = await startAgentFixture(
    [bash("seq 100000"), read("/output/1.log", { offset: 50_000, limit: 1 }), done()],
    {
      shell,
    },
  );
  await run.runStep();
  const [truncated, page] = parseToolResults(run.requests[2]);
  expect(truncated).toMatch(/^1\n2\n.*left out.*\n100000\n\n\[All the output is in \/output\/1\.log/s);
  expect(page).toMatch(/^50000\n/);
});

it("exposes no part of a secret when it truncates", async () => {
  expect(await runTool(bash("for i in $(seq 5000); do echo $(<src/key.txt); done"))).not.toMatch(/key-|4806/);
});

it("survives unbounded output, and keeps only a bounded number of logs", async () => {
  const laterCalls = Array.from({ length: 10 }, () => bash("echo later"));
  await using run = await startAgentFixture(
    [bash("yes"), bash("du -sm /output"), combineCalls(...laterCalls), done()],
    {
      shell,
    },
  );
  await run.runStep();
  expect(Number.parseInt(parseToolResults(run.requests[2]).at(-1)!)).toBeLessThan(12);
  expect(await runShell(shell, "ls /output | wc -l")).toBe("8\n");
});

it("rejects NUL and a timeout below one second", async () => {
  expect(await runTool(bash("echo \0"))).toContain("NUL");
  expect(await runTool(bash("true", 0))).toContain("Give 1 or more");
});

it("runs a command of 200 kB", async () => {
  const result = await getToolResult(bash(`wc -c <<'END'\n${"é'$x\\\n".repeat(30_000)}END`), {
    shell,
    context: { maxRequestBytes: 1e6, workingWindowCeiling: 1e6 },
    model: { contextWindow: 1e6 },
  });
  expect(result).toBe("210000\n");
});

it.each([128 * 1024 - 1, 128 * 1024])(
  "runs a command of %i bytes, at Linux's argument limit",
  async (size) => {
    const result = await getToolResult(bash("echo ran #".padEnd(size, "x")), {
      shell,
      context: { maxRequestBytes: 1e6, workingWindowCeiling: 1e6 },
      model: { contextWindow: 1e6 },
    });
    expect(result).toBe("ran\n");
  },
);

it("does not parse a command's leading hyphen as a shell option", async () => {
  expect(await runTool(bash("-x 2>/dev/null; echo $?"))).toBe("127\n");
});

it("connects a command's stdin to /dev/null", async () => {
  expect(await runTool(bash("readlink /proc/self/fd/0"))).toBe("/dev/null\n");
});

describe("a timeout", () => {
  const listSleepDurations = async () =>
    (await runShell(shell, "cat /proc/[0-9]*/cmdline 2>/dev/null")).match(/(?<=sleep\0)70\d/g);
  let sleepDurations: string[] | null;

  beforeAll(async () => {
    await runTool(bash("sleep 700 &"));
    await runTool(
      bash("sleep 701 & (env -i sleep 702 &); setsid sleep 703 & while :; do sleep 704; done", 1),
    );
    sleepDurations = await listSleepDurations();
  });

  it("kills every process of the command, and none of an earlier command", () => {
    expect(sleepDurations).toEqual(["700"]);
  });

  it("is shortened to leave time for the checks", async () => {
    await using run = await startAgentFixture([bash("tail -f /dev/null", 5000), done()], { shell });
    await run.runStep({ getAgentTimeLeftMs: () => 2000 });
    expect(parseToolResults(run.requests[1])[0]).toMatch(/^\[Killed after 1 second\..*wall time.*checks/);
  });

  it("is not shortened under a soft wall time", async () => {
    const enforcement = { ...createPlan().budgets.enforcement, wallTime: "soft_accounting" as const };
    await using run = await startAgentFixture([bash("sleep 1.5; echo ended"), done()], {
      shell,
      budgets: { enforcement },
    });
    await run.runStep({ getAgentTimeLeftMs: () => 0 });
    expect(parseToolResults(run.requests[1])[0]).toBe("ended\n");
  });

  it("is shortened for a codemode script too", async () => {
    const script = call("codemode", { code: "for (;;);" });
    await using run = await startAgentFixture([script, done()], { shell, role: { tools: ["codemode"] } });
    await run.runStep({ getAgentTimeLeftMs: () => -1 });
    expect(parseToolResults(run.requests[1])[0]).toMatch(/wall time.*checks/);
  });

  it("works in an image without timeout, setsid or bash", async () => {
    await using image = await buildImage({
      fill: `mkdir bin tmp etc
        for name in sh cat head wc rm; do
          program=$(which $name); cp -L $program bin/$name
          for library in $(ldd $program | grep -o '/[^ ]*'); do cp -L --parents $library .; done
        done`,
    });
    await using minimal = await openShell(
      { a: "1" },
      { image: { reference: image.reference, digest: null } },
    );
    expect(await getToolResult(bash("echo begun; while :; do :; done", 1), { shell: minimal.shell })).toMatch(
      /^begun\n\n\[Killed after 1 second\./,
    );
  });
});

it("keeps background processes when a command kills its own process group", async () => {
  const pid = await runTool(bash("sleep 600 & printf $!"));
  await runTool(bash("kill 0"));
  expect(await runShell(shell, `cat /proc/${pid}/cmdline`)).toBe("sleep\x00600\0");
});

it("names the memory limit and its key after an out-of-memory kill", async () => {
  await using small = await openShell({ a: "1" }, { memoryMiB: 64 });
  expect(await getToolResult(bash("tail /dev/zero; echo continued"), { shell: small.shell })).toMatch(
    /continued.*out of memory.*64 MiB.*sandbox\.memoryMb/s,
  );
});
