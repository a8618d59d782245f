import { describe, expect, it } from "vitest";
import { getTurnIndex } from "../recovery/recovery-fixture.ts";
import { bash, say, combineCalls, write } from "../helpers/model.ts";
import {
  createFileValidation,
  createNode,
  BUILT_IN_PROVIDER,
  createProvider,
  runLoop,
  startLoopFixture,
} from "./fixture.ts";

const IDLE_PROVIDERS = {
  providers: [
    createProvider("shell", "echo used 1000", { usage_regex: "used (\\d+)", cost_per_1k_tokens: 1 }),
  ],
};

describe("a loop that makes no progress", () => {
  it.each<[object, string, number, string]>([
    [{ max_iterations: 2 }, "exhausted", 2, "max_iterations is 2"],
    [{ max_revisions_per_node: 1 }, "exhausted", 1, "max_revisions_per_node is 1"],
    [{ no_progress_iterations: 1 }, "exhausted", 2, "No verdict has changed in 1 iteration"],
    [{ max_tokens: 1100 }, "exhausted", 1, "max_tokens is 1100"],
    [{ max_cost_usd: 1.1 }, "exhausted", 1, "max_cost_usd is 1.1"],
  ])("stops at %j", async (stop_gates, status, modelCalls, expectedMessage) => {
    expect(await runLoop({ providers: IDLE_PROVIDERS, stop_gates })).toMatchObject({
      status,
      usage: { modelCalls },
      published: null,
      error: expect.stringContaining(expectedMessage),
    });
  });

  it("stops at its wall-clock timeout, during a call", async () => {
    const run = await runLoop({
      providers: { providers: [createProvider("shell", "touch out; sleep 600")] },
      stop_gates: { max_wall_clock_seconds: 3 },
    });
    expect(run).toMatchObject({ status: "expired", published: null });
  });

  it("is perturbed as its advisor chooses, with every call counted and its summaries carried", async () => {
    const advisorScript = `case $1 in *CHOICE*) echo 'CHOICE: escalate' ;; *) echo 'Try harder.' ;; esac`;
    const run = await runLoop({
      providers: {
        providers: [
          createProvider("small", advisorScript, { tiers: ["cheap"] }),
          createProvider("plain", "true", { tiers: ["standard"] }),
          createProvider("big", "echo $3 > out", { tiers: ["strong"] }),
        ],
      },
      context: { summary_provider: "small", carry_summaries: 1 },
      stop_gates: { no_progress_iterations_randomness: 1 },
    });
    expect(run.starts).toEqual(["done", "summary", "done", "perturbation", "summary", "done"]);
    expect(run.usage.modelCalls).toBe(6);
    expect(run.published.out).toBe("strong\n");
    expect(run.prompts.done[2]).toMatch(/^(?![^]*Iteration 1 ran)[^]*Iteration 2 ran[^]*Try harder/);
  });
});

it("continues after success for advisory checks if stop_on_overall_success is false", async () => {
  const run = await runLoop({
    providers: { providers: [createProvider("shell", "[ -e out ] && touch polish; touch out")] },
    validations: [createFileValidation("out"), createFileValidation("polish", { blocking: false })],
    stop_gates: { stop_on_overall_success: false },
  });
  expect(run.starts).toHaveLength(2);
  expect(run.published.polish).toBe("");
});

describe("constraints", () => {
  it("keep global and per-node forbidden paths unchanged", async () => {
    const providerScript = `case $1 in *outside_scope*) rm vault/key ;; *) mkdir vault; touch vault/key out docs.md ;; esac`;
    const run = await runLoop({
      providers: { providers: [createProvider("shell", providerScript)] },
      graph: { nodes: [createNode("maker")] },
      constraints: {
        global: { forbidden_paths: ["vault/"] },
        per_node: { maker: { forbidden_paths: ["*.md"] } },
      },
    });
    expect(run.prompts.maker[1]).toMatch(/may not change docs.md[^]*vault\/key/);
    expect(run).toMatchObject({ status: "completed", files: [{ path: "out" }] });
  });

  it("stop a node at its timeout or token limit, and keep its changes", async () => {
    const run = await runLoop(
      {
        providers: { providers: [createProvider("shell", "touch a; sleep 600"), BUILT_IN_PROVIDER] },
        graph: {
          nodes: [createNode("slow", { provider: "shell" }), createNode("wordy", { provider: "pi" })],
        },
        validations: [createFileValidation("a"), createFileValidation("b")],
        constraints: { per_node: { slow: { max_seconds: 2 }, wordy: { max_tokens: 20_000 } } },
      },
      { script: () => ({ ...write("b", ""), usage: { input: 15_000, output: 10 } }) },
    );
    expect(run.status).toBe("completed");
    expect(run.requests).toHaveLength(1);
    expect(JSON.stringify(run.diagnostics)).toContain(
      'slow failed. Step \\"slow\\" exceeded its timeout of 2 s (max_seconds)',
    );
    expect(JSON.stringify(run.diagnostics)).toContain(
      "wordy failed. The step has spent 15010 of its 20000 tokens (max_tokens)",
    );
  });

  it("reject a forbidden command, and block a checkpoint's command until it is approved, then run it once", async () => {
    const turns = [
      combineCalls(
        bash("echo before >> out"),
        bash("rm  '-rf' src"),
        bash("git tag v1 && echo tagged >> out"),
      ),
      say("Done."),
    ];
    await using fixture = await startLoopFixture(
      {
        providers: { providers: [BUILT_IN_PROVIDER] },
        constraints: { global: { forbidden_commands: ["rm -rf"], human_checkpoint: ["git tag"] } },
      },
      { script: (request) => turns[getTurnIndex(request)] },
    );
    const blockedRun = await fixture.run();
    expect(blockedRun).toMatchObject({
      exitCode: 3,
      status: "blocked",
      next: "approve",
      hold: { subject: "command" },
    });
    expect(blockedRun.report()).toContain("git tag v1 && echo tagged >> out");
    expect(await fixture.command("resume")).toMatchObject({ exitCode: 3, hold: blockedRun.hold });
    expect((await fixture.command("resume", ["--approve", "0".repeat(16)])).error).toContain(
      "Nothing was approved",
    );

    expect((await fixture.command("resume", ["--approve", blockedRun.hold.digest])).status).toBe("completed");
    const { read, files } = fixture.github.getPublishedCommit();
    expect(read("out").toString()).toBe("before\ntagged\n");
    expect(Object.keys(files)).toContain("src/answer");
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.model.requests[1].text).toContain('\\"rm -rf\\" is forbidden here');
  });

  it("require approval for a networked provider, and then for publication, for a prose checkpoint, despite any grant", async () => {
    await using fixture = await startLoopFixture({
      providers: { providers: [createProvider("shell", "touch out", { cost_per_1k_tokens: 0 })] },
      constraints: { global: { human_checkpoint: ["changing a public API"] } },
    });
    const first = await fixture.run(["--allow-network"]);
    expect(first).toMatchObject({ status: "blocked", usage: { modelCalls: 0 }, hold: { subject: "start" } });
    expect(first.report()).toMatch(/network for the provider "shell"[^]*changing a public API/);
    const second = await fixture.command("resume", ["--allow-network", "--approve"]);
    expect(second.hold).toEqual({
      subject: "publication",
      digest: second.candidate.digest,
      items: ["changing a public API"],
    });
    expect(fixture.github.pullRequests).toEqual([]);
    expect(await fixture.command("resume", ["--allow-network", "--approve"])).toMatchObject({
      status: "completed",
      usage: { modelCalls: 1 },
    });
  });
});
