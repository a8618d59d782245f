import { expect, it } from "vitest";
import { done, write } from "../helpers/model.ts";
import { ANSWER, startRecoveryFixture } from "../recovery/recovery-fixture.ts";

// test/iteration/limits.test.ts covers the names of the same limits in a loop file.

const cost = { input: 10, output: 10, cacheRead: 10, cacheWrite: 10 };

it.each([
  ["totalTokens", 100_000],
  ["maxCostUsd", 1],
])("names a Taskpack's %s when the run reaches it", async (name, max) => {
  const turns = [{ ...write("src/answer.json", ANSWER), usage: { input: 99_980, output: 20 } }, done()];
  const spec = { models: [{ provider: "zai", id: "glm-5.3", cost }], limits: { [name]: max } };
  await using fixture = await startRecoveryFixture({ turns, spec });

  expect((await fixture.cli("run")).diagnostics).toContainEqual(
    expect.objectContaining({
      code: "BUDGET_EXHAUSTED",
      message: expect.stringMatching(`The budget ${name} is ${max},.*Raise ${name},`),
    }),
  );
});
