import { describe, expect, it } from "vitest";
import type { JournalEntry } from "../../src/journal/entry.ts";
import { getTurnIndex } from "../recovery/recovery-fixture.ts";
import { createSharedClock } from "../helpers/faults.ts";
import { say, write } from "../helpers/model.ts";
import {
  createFileValidation,
  createGoal,
  createNode,
  BUILT_IN_PROVIDER,
  createProvider,
  runLoop,
  startLoopFixture,
  createValidation,
} from "./fixture.ts";

const PARALLEL = { mode: "fixed", max_parallel: 2 };

describe("a graph", () => {
  it("runs nodes concurrently, merges deletions, passes output to dependents, and retries a node after a conflict", async () => {
    const providerScript = `case $2 in
      survey) echo 'FOUND $(id)' ;;
      left) rm old; echo left > shared; touch out ;;
      right) sleep 1; grep -q left shared && echo right >> shared || echo right > shared ;;
    esac`;
    const createSiblingNode = (id: string) => createNode(id, { depends_on: ["survey"], goals: ["done"] });
    const run = await runLoop(
      {
        information: [{ key: "colour", value: "teal" }],
        providers: { providers: [createProvider("shell", providerScript)] },
        graph: {
          nodes: [
            createNode("survey", { role: "researcher", goals: ["done"] }),
            createSiblingNode("left"),
            createSiblingNode("right"),
          ],
          concurrency: PARALLEL,
        },
      },
      { files: { old: "", shared: "base\n" } },
    );
    expect(run.starts).toEqual(["survey", "left", "right", "right"]);
    const events = run.journal.map(
      (entry: JournalEntry) => `${entry.type} ${"stepId" in entry ? entry.stepId : ""}`,
    );
    expect(events.indexOf("step_started right")).toBeLessThan(events.indexOf("agent_finished left"));
    expect(run.prompts.left[0]).toMatch(/colour: teal[^]*stash[^]*FOUND \$\(id\)/);
    expect(run.prompts.right[1]).toContain("Another step also changed shared");
    expect(run.published.shared).toBe("left\nright\n");
    expect(run.published).not.toHaveProperty("old");
  });

  it("starts a phase once the preceding goals are satisfied, and does not rerun a node whose goals are", async () => {
    const providerScript = `case $2 in
      gather) [ -e notes ] && touch sources; touch notes ;;
      draft) [ -e sources ] && { [ -e sketch ] && touch out; touch sketch; } ;;
    esac; true`;
    const run = await runLoop({
      goals: [createGoal("sourced"), createGoal("done")],
      validations: [createFileValidation("sources", { target: "sourced" }), createFileValidation("out")],
      providers: { providers: [createProvider("shell", providerScript)] },
      execution_guidelines: {
        items: [
          { name: "first", guideline: "Write nothing yet." },
          { name: "second", guideline: "Write from the sources." },
        ],
        dependency: ["first -> second"],
      },
      graph: {
        nodes: [
          createNode("draft", { stage: "second", goals: ["done"] }),
          createNode("gather", { stage: "first", goals: ["sourced"] }),
        ],
      },
    });
    expect(run.status).toBe("completed");
    expect(run.starts).toEqual(["gather", "gather", "draft", "draft"]);
    expect(run.prompts.draft[1]).toMatch(
      /Write from the sources[^]*out is not in the tree[^]*Goals that hold: sourced/,
    );
  });

  it("with no nodes gets a builder per goal, in goal order, and the action outputs the satisfied goals", async () => {
    await using fixture = await startLoopFixture({
      goals: [createGoal("last", { depends_on: ["first"] }), createGoal("first"), createGoal("never")],
      validations: ["last", "first", "never"].map((target) => createFileValidation(target, { target })),
      providers: {
        providers: [createProvider("shell", `case $2 in first) touch first ;; last) cp first last ;; esac`)],
      },
      stop_gates: { max_iterations: 1 },
    });
    const { outputs } = await fixture.step({ with: { config: ".loopwright/loop.yaml" } });
    expect(outputs).toMatchObject({ status: "exhausted", goals: '["last","first"]' });
  });

  it("loses no node's changes if the run is killed between two nodes", async () => {
    const buildContent = (first: string, last: string) => `${first}\n${"=\n".repeat(8)}${last}\n`;
    const rightHasWritten = Promise.withResolvers<void>();
    await using fixture = await startLoopFixture(
      {
        providers: { providers: [BUILT_IN_PROVIDER] },
        graph: { nodes: [createNode("left"), createNode("right")], concurrency: PARALLEL },
        validations: [createFileValidation("file")],
      },
      {
        files: { file: buildContent("a", "b") },
        script: async (request) => {
          const isLeft = request.text.includes("work of left");
          if (getTurnIndex(request) === 0)
            return write("file", isLeft ? buildContent("LEFT", "b") : buildContent("a", "RIGHT"));
          if (isLeft) return rightHasWritten.promise.then(() => say("Done."));
          const isFirstTime =
            fixture.model.requests.filter(
              (previous) => previous.text.includes("work of right") && getTurnIndex(previous) === 1,
            ).length === 1;
          rightHasWritten.resolve();
          return isFirstTime ? new Promise(() => {}) : say("Done.");
        },
      },
    );
    using clock = createSharedClock();
    await fixture
      .run([], { ...clock.env, KILL_AT: "after agent_finished" })
      .catch(() => "It printed nothing.");
    expect((await fixture.command("resume")).status).toBe("completed");
    expect(fixture.github.getPublishedCommit().read("file").toString()).toBe(buildContent("LEFT", "RIGHT"));
  });
});

describe("a command provider", () => {
  it("falls back to the next if it is missing, fails or hangs, discarding its changes but counting its cost", async () => {
    const metered = { usage_regex: "used ([\\d,]+)", cost_per_1k_tokens: 2 };
    const run = await runLoop({
      providers: {
        providers: [
          { id: "missing", kind: "byok", command: "no-such-program", args: ["{prompt}"] },
          createProvider("keyless", "touch keyless", { requires_env: ["OTHER_KEY"] }),
          createProvider("failing", "touch debris; echo used 500 >&2; exit 1", metered),
          createProvider("hanging", "sleep 600", { timeout_seconds: 1, usage_regex: "(0)" }),
          createProvider("good", "", {
            ...metered,
            args: ["-c", 'cat > prompt; printf %s "$1" > out; echo used 1,500', "sh", "{system}"],
            prompt_on_stdin: true,
          }),
        ],
      },
      constraints: { global: { rules: ["Say {prompt} and $HOME."] } },
    });
    expect(
      run.journal.flatMap((entry: JournalEntry) => (entry.type === "provider_failed" ? entry.roleId : [])),
    ).toEqual(["missing", "failing", "hanging"]);
    expect(run.published).toMatchObject({
      out: expect.stringContaining("Say {prompt} and $HOME."),
      prompt: expect.stringContaining("Reach the goal done"),
    });
    expect(run.published.debris).toBeUndefined();
    expect(run.published.keyless).toBeUndefined();
    expect(run.usage.costUsd).toBe(4);
  });

  it("gets an API key only by the operator's grant, and does not leak it", async () => {
    const key = "a-key-for-the-provider";
    const providerScript =
      'echo "key $TEAM_KEY, model ${ZAI_API_KEY:-none}"; [ -n "$TEAM_KEY" ] && touch out';
    await using fixture = await startLoopFixture({
      providers: { providers: [createProvider("shell", providerScript, { requires_env: ["TEAM_KEY"] })] },
      validations: [
        createValidation("keyless", {
          type: "script",
          command: "sh",
          args: ["-c", '[ -e out ] && [ -z "$TEAM_KEY" ]'],
        }),
      ],
    });
    expect(await fixture.run([], { TEAM_KEY: key })).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining("allow-env"),
    });
    const run = await fixture.run(["--allow-env", "TEAM_KEY"], { TEAM_KEY: key });
    expect(run).toMatchObject({
      status: "completed",
      summaries: [{ summary: "key [redacted], model none" }],
    });
    expect(run.report()).toContain("TEAM_KEY");
    expect(JSON.stringify([run.stdout, run.stderr, run.journal(), fixture.github.requests])).not.toContain(
      key,
    );
  });
});
