import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { buildLoopWorkflow } from "../../src/config/formats/loop/workflow.ts";
import { hasConfigInput } from "../../src/config/scaffold/workflow.ts";
import { VALID_LOOP, PI_PROVIDER, buildProvider } from "./helpers.ts";

function renderWorkflow(sections: object, path = ".loopwright/loop.yaml", name?: string) {
  const bytes = Buffer.from(stringify({ ...VALID_LOOP, ...sections }));
  const { workflow, diagnostics } = buildLoopWorkflow(
    { name: path, bytes, repositoryPath: path, directory: null },
    "trunk",
  );
  const text = workflow?.renderYaml({ toolchain: [], action: "acme/loopwright@1", name });
  return { workflow: text && parse(text), messages: diagnostics.map(({ message }) => message) };
}

it.each<[string | number, string, string?]>([
  ["30 4 * * 1", "30 4 * * 1"],
  ["0 0 * * 5-7", "0 0 * * 0,5,6"],
  ["0 0 1-31 * 1", "0 0 * * 1"],
  ["0,58 3 * * *", "0,58 3 * * *"],
  ["0,58 * * * *", "0 * * * *", "at most every 5 minutes"],
  ["* * * * *", "*/5 * * * *", "at most every 5 minutes"],
  ["0 9 13 * 5", "0 9 13 * *", "either the day of the month or the day of the week"],
  ["0 9 1-7 * 1", "0 9 * * 1", "either the day of the month or the day of the week"],
  [900, "*/15 * * * *"],
  [21_600, "0 */6 * * *"],
  [604_800, "0 0 * * 1"],
  [60, "*/5 * * * *", "at most every 5 minutes"],
  [5400, "0 */2 * * *", "no expression fires every 5400 seconds"],
  [172_800, "0 0 */2 * *", "no expression fires every"],
])("writes the schedule %j as %s", (schedule, cron, warning) => {
  const trigger =
    typeof schedule === "string" ? { type: "cron", expr: schedule } : { type: "interval", seconds: schedule };
  const { workflow, messages } = renderWorkflow({ schedules: [trigger] });
  expect(workflow.on.schedule).toEqual([{ cron }]);
  expect(messages).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

it("watches paths on the default branch only, passes the API keys, and grants nothing", () => {
  const { workflow } = renderWorkflow(
    {
      pre_execution: [{ step: "Not yet" }],
      schedules: [{ type: "file_change", path: "./c++/" }],
      providers: { providers: [PI_PROVIDER, buildProvider("cli", { requires_env: ["CLI_KEY"] })] },
    },
    "docs/loop.yaml",
  );
  expect(workflow.on.push).toEqual({ branches: ["trunk"], paths: ["docs/c\\+\\+", "docs/c\\+\\+/**"] });
  expect(workflow.jobs.run.steps).toEqual([
    {
      uses: "acme/loopwright@1",
      with: { config: "docs/loop.yaml" },
      env: { ZAI_API_KEY: "${{ secrets.ZAI_API_KEY }}", CLI_KEY: "${{ secrets.CLI_KEY }}" },
    },
  ]);
});

it("recognizes its own workflow after an editor has reformatted it", () => {
  const saved = stringify(renderWorkflow({}).workflow, { defaultStringType: "QUOTE_DOUBLE" }).replaceAll(
    "\n",
    "\r\n",
  );
  expect(hasConfigInput(saved, ".loopwright/loop.yaml")).toBe(true);
  expect(hasConfigInput(saved, "loop.yaml")).toBe(false);
});

it("leaves comments and pull requests to the first workflow", () => {
  const { workflow } = renderWorkflow({ schedules: [{ type: "manual" }] }, undefined, "handbook");
  expect(Object.keys(workflow.on)).toEqual(["workflow_dispatch"]);
  expect(Object.keys(workflow.jobs)).toEqual(["run"]);
});

it.each([
  [{ type: "cron", expr: "61 * * * *" }, "would never fire"],
  [{ type: "file_change", path: "../elsewhere" }, "is outside the repository"],
])("writes nothing for %j", (trigger, reason) => {
  expect(renderWorkflow({ schedules: [trigger] })).toEqual({
    workflow: undefined,
    messages: [expect.stringContaining(reason)],
  });
});
