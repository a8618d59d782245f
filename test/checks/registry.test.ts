import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { expect, it } from "vitest";
import { getCheckDefinition } from "../../src/checks/registry.ts";
import { listSourceFiles } from "../../src/config/formats/controller/installed.ts";
import type { CheckKind } from "../../src/core/plan.ts";

const KINDS = globSync("*.ts", { cwd: "src/checks/kinds" }).map((file) => file.slice(0, -3) as CheckKind);

it.each(KINDS)("guards command definitions if and only if the kind %s runs in a container", (kind) => {
  const { guardsCommands, requires } = getCheckDefinition({ kind });
  expect(guardsCommands).toBe(requires === "container");
});

it("loads no Docker, git or HTTP code with the table", () => {
  const script = `
    import { registerHooks } from "node:module";
    registerHooks({ load: (url, context, load) => (console.log(url), load(url, context)) });
    await import("./src/checks/registry.ts");`;
  const urls = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    encoding: "utf8",
  }).split("\n");

  expect(urls).toContainEqual(expect.stringContaining("src/checks/kinds/gate.ts"));
  const forbiddenPattern =
    /src\/(sandbox|workspace|publish|github)\/|node:(http|net|child_process)|dockerode|undici|rregex|smol-toml/;
  expect(urls.filter((url) => forbiddenPattern.test(url))).toEqual([]);
});

it.each([
  ["command", "src/checks/command/invocation.ts"],
  ["command", "src/checks/command/tree-changes.ts"],
  ["command", "src/checks/scope/run.ts"],
  ["command", "src/checks/test-results/runners/hooks/go.sh"],
  ["command", "src/checks/test-results/runners/javascript/hook/jest.ts"],
  ["gate", "src/checks/gate/run.ts"],
  ["gate", "src/publish/client/signed-request.ts"],
  ["scope", "src/checks/scope/command-definitions.ts"],
  ["scope", "src/core/scope.ts"],
  ["scope", "src/util/glob.ts"],
  ["no-change", "src/checks/context.ts"],
])("includes in the handler digest of %s the file %s", (kind, path) => {
  expect(listSourceFiles(`src/checks/kinds/${kind}.ts`)).toContain(path);
});
