import { expect, it } from "vitest";
import { LOG_MODULE_LOADS_ENV as env } from "../helpers/dist.ts";
import { loadExamplePayload } from "../helpers/github-events.ts";
import { done, write } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

it("loads the code for Docker and the agent only to run", async () => {
  await using fixture = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()] });
  const run = await fixture.cli(
    ["run", "--no-publish", "--run-id", "one", "--base-url", fixture.model.url],
    env,
  );
  expect(run.stderr).toContain("Loaded: Docker");
  expect(run.stderr).toContain("Loaded: agent");

  const event = { name: "issue_comment", payload: loadExamplePayload("issue_comment", "created") };
  const otherResults = await Promise.all([
    fixture.cli(["check"], env),
    fixture.cli(["status", "--run-id", "one"], env),
    fixture.run({ event, env }),
    fixture.run({ with: { mode: "check" }, env }),
  ]);
  for (const result of otherResults) expect(result).toMatchObject({ exitCode: 0, stderr: "" });
});
