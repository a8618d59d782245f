import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ANSWER, startRecoveryFixture } from "../recovery/recovery-fixture.ts";
import { done, write } from "../helpers/model.ts";

it("publishes the rest of the work when a run that stopped unfinished is resumed with a raised limit", async () => {
  const turns = [
    write("src/answer.json", ANSWER),
    done("Half done.", "unfinished"),
    write("src/log", "more"),
    done(),
  ];
  await using fixture = await startRecoveryFixture({ turns, spec: { limits: { maxModelCalls: 2 } } });
  expect((await fixture.cli("run")).status).toBe("exhausted");

  const configPath = join(fixture.repo, ".loopwright/taskpack.yaml");
  writeFileSync(
    configPath,
    readFileSync(configPath, "utf8").replace("maxModelCalls: 2", "maxModelCalls: 50"),
  );

  expect((await fixture.cli("resume")).status).toBe("completed");
  expect(fixture.github.getPublishedCommit().read("src/log").toString()).toBe("more");
});
