import { expect, it } from "vitest";
import { createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

const createSetupOverride = (run: string) => ({ setup: { run, rerunOn: null } });

it("exposes setup's output in the work tree and HOME, and excludes it from the Candidate", async () => {
  using repository = createRepository({ a: "1" });
  const install =
    "mkdir -p deps .venv ~/.local/bin; echo dep > deps/x; echo '*' > .venv/.gitignore; printf '#!/bin/sh\\necho tool' > ~/.local/bin/tool; chmod +x ~/.local/bin/tool";
  await using fixture = await openContainerRunner(repository.path, createSetupOverride(install));
  const { output, candidate } = await fixture.runAgentScript(
    "cat deps/x; tool; echo changed > deps/x; echo 1 > .venv/cache; echo 2 > a",
  );
  expect(output).toBe("dep\ntool\n");
  expect(candidate.changes.map(({ path }) => path)).toEqual(["a"]);
});

it("makes a Candidate's files newer than setup's", async () => {
  using repository = createRepository({ a: "1" });
  await using fixture = await openContainerRunner(repository.path, createSetupOverride("cp a built"));
  const { candidate } = await fixture.runAgentScript("echo 2 > a; touch -d 2001-01-01 a");
  expect((await fixture.runAgentScript("[ a -nt built ]", candidate)).exitCode).toBe(0);
});

it("names the tracked files that a setup changed", async () => {
  using repository = createRepository({ "package-lock.json": "{}", "d/b": "1" });
  await expect(
    openContainerRunner(repository.path, createSetupOverride("rm -r d; mkdir d; echo >> package-lock.json")),
  ).rejects.toThrow(/Setup changed tracked files: d\/b, package-lock.json\./);
});

it("shows the output of a setup that fails, also inside a pipeline", async () => {
  using repository = createRepository({ a: "1" });
  await expect(
    openContainerRunner(
      repository.path,
      createSetupOverride("{ echo no such package; exit 7; } | cat\necho unreached"),
    ),
  ).rejects.toThrow(/^Setup exited with 7\.\nno such package$/);
});
