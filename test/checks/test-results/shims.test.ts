import { expect, it } from "vitest";
import { buildTestInstrumentation, readTestReports } from "../../../src/checks/test-results/recorder.ts";
import type { Runtime } from "../../../src/core/runtime.ts";
import { buildImage } from "../../helpers/image.ts";
import { createRepository } from "../../helpers/repository.ts";
import { openContainerRunner } from "../../helpers/sandbox.ts";

function createCommand(line: string) {
  return { label: "tests", line, timeoutMs: 60_000, instrumentation: buildTestInstrumentation(null) };
}

async function executeLine(line: string, runtime: Partial<Runtime> = {}) {
  await using stack = new AsyncDisposableStack();
  const repository = stack.use(createRepository({ "README.md": "" }));
  const { containerRunner, store } = stack.use(await openContainerRunner(repository.path, runtime));
  const execution = await containerRunner.executeCommand(store.base, [], createCommand(line));
  const resources = stack.move();
  return { execution, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}

it("leaves a missing runner missing, in an image without bash or grep", async () => {
  await using image = await buildImage();
  const line = "for name in go cargo python3 pytest uv mvn; do command -v $name || :; done; go test";
  await using fixture = await executeLine(line, {
    image: { reference: image.reference, digest: image.digest },
  });
  expect(fixture.execution.output).toMatch(/^sh: \d+: go: not found\n$/);
  expect(fixture.execution.exitCode).toBe(127);
});

it("records a virtual environment's Python that runs with another PYTHONPATH", async () => {
  await using fixture = await executeLine(
    "python3 -m venv --without-pip .venv; printf 'import unittest\\nclass A(unittest.TestCase):\\n def test_a(self): pass' >test_a.py",
  );
  const rerun = await fixture.execution.continueWith(
    createCommand("PYTHONPATH=. .venv/bin/python -m unittest"),
  );
  const [report] = await readTestReports(rerun, []);
  expect(report.tests.map(({ name }) => name)).toEqual(["A.test_a"]);
});

it("does not read the report file of the previous execution", async () => {
  await using fixture = await executeLine("printf '1..1\\nok 1 a\\n' >report.tap");
  expect(await readTestReports(fixture.execution, ["*.tap"])).toHaveLength(1);
  const rerun = await fixture.execution.continueWith(createCommand("test -f report.tap"));
  expect(rerun.exitCode).toBe(0);
  expect(await readTestReports(rerun, ["*.tap"])).toEqual([]);
});
