import { describe, expect, it } from "vitest";
import { isRunnableConfig } from "../../src/config/discovery.ts";
import { listSecretDecodings } from "../../src/config/formats/controller/registry-secret.ts";
import {
  compileLoopSource,
  convertLoopSource,
  getDiagnosticLines,
  parseLoopSource,
  buildProvider,
  buildValidation,
} from "../loop/helpers.ts";
import { loadModifiedConfig } from "./helpers.ts";

const TASKPACK = `apiVersion: loopwright.dev/v1alpha1
kind: Taskpack
metadata: { name: fix-tests }
spec:
  goal: Make the tests pass.
  scope:
    writable: [src]
  verification:
    localChecks:
      - id: tests
        implementation: command.v1
        parameters:
          run: npm test
  models:
    - provider: zai
      id: glm-5.3
`;

/** Compiles TASKPACK with `original` replaced by `replacement`. With no `original`, appends it to `spec`. */
function compileEditedTaskpack(replacement: string, original?: string) {
  const text = original ? TASKPACK.replace(original, () => replacement) : `${TASKPACK}  ${replacement}\n`;
  return compileLoopSource(text, { path: "taskpack.yaml", files: { "src/a.js": "" } });
}

describe("common mistakes in a Taskpack", () => {
  it.each<[string, string | undefined, RegExp]>([
    ["Fix issue #12 in the parser", "Make the tests pass.", /^warning.*From " #" on, this is a comment/],
    ["“npm test”", "npm test", /^warning.*Curly quotes are part of the value/],
    ["npm\u00a0test", "npm test", /^warning.*no-break space/],
    ["npm test –-watch", "npm test", /^warning.*long dash/],
    ["npm test\n            npm run lint", "npm test", /^warning.*joins these lines into one command/],
    [">\n            npm test\n            npm run lint", "npm test", /^warning.*joins these lines/],
    ["' '", "npm test", /^error.*runs nothing and would always pass/],
    ["|\n            # npm test", "npm test", /^error.*runs nothing/],
    ["[ -f a ] && npm test", "npm test", /^error.*quotes around the whole of a value/],
    ["script: scripts/none.sh", "run: npm test", /^warning.*No such file is committed/],
    ['"Fix C:\\users"', "Make the tests pass.", /^error.*a backslash starts an escape/],
    ["' '", "Make the tests pass.", /^error.*The goal is blank/],
    ["goal:Make", "goal: Make", /^error.*a space after its colon/],
    ["writable: src", "writable: [src]", /^error.*Write `\[a, b\]`/],
    ["TaskContract", "Taskpack", /^error.*goes under `spec.task` of a ControllerConfig/],
    ["EndpointConfig", "Taskpack", /^error.*is for `loopwright serve --config`/],
    ["// The task.\nkind:", "kind:", /^error.*this comment syntax/],
    ["<<<<<<< HEAD\nkind:", "kind:", /^error.*merge conflict/],
    ["    apiKeyEnv: ${{ secrets.ZAI_API_KEY }}", undefined, /^error.*variable's name alone/],
    ["protected: [test]", undefined, /^error.*The key belongs under "scope"/],
    ["skipIfPassing: yes", undefined, /^error.*Write true or false/],
    ["limits:", undefined, /^error.*Give a value, or remove the key/],
    ["limits: { maxCostUsd: $5 }", undefined, /^error.*no quotes, separators or unit/],
    ["limits: { maxCostUsd: 2,50 }", undefined, /^error.*a comma ends a value/],
    [
      "limits: { wallTimeMs: 30 }",
      undefined,
      /^error.*The minimum is 1000. The run's timeout in milliseconds/,
    ],
    ["limits: { totalTokens: 10000 }", undefined, /^warning.*rejects almost every call/],
    ["limits: { perCallOutputTokens: 900000 }", undefined, /^warning.*output limit is lowered/],
    ["limits: { maxAttempts: 10 }", undefined, /^warning.*end a run after 6 attempts/],
    ["limits: { maxImplementationRepairs: 10 }", undefined, /^warning.*ends a run after 4 repairs/],
    ["publication: { targetBranch: refs/heads/main }", undefined, /^error.*short branch name/],
    ["triggers: { commentPrefixes: [/bot] }", undefined, /^error.*always starts with \/loopwright/],
  ])("reports the cause for %j", async (replacement, original, cause) => {
    expect((await compileEditedTaskpack(replacement, original)).diagnosticLines).toEqual([
      expect.stringMatching(cause),
    ]);
  });

  it.each([
    ["$schema: taskpack.schema.json\nkind:", "kind:"],
    ["npm\n            test", "npm test"],
    ["zai #cheap", "zai"],
    ["npm test # all of them", "npm test"],
  ])("compiles to the original Plan with %j", async (replacement, original) => {
    const { plan, diagnosticLines } = await compileEditedTaskpack(replacement, original);
    expect(plan).toEqual((await compileEditedTaskpack("")).plan);
    expect(diagnosticLines).toEqual([]);
  });

  it.each([
    ["kind:", " kind:", 2],
    ["  scope:", "   scope:", 6],
    ["  scope:", "\n  # Not the tests.\n   scope:", 8],
    ["spec:", " spec:", 4],
    ["writable: [src]", "writable:\n    - src\n     protected: [test]", 9],
    ["  verification:", "   verification:", 8],
    ["        parameters:", "         parameters:", 12],
    ["      id: glm", "       id: glm", 16],
  ])("reports an extra space before %j on its own line", async (original, replacement, line) => {
    expect((await compileEditedTaskpack(replacement, original)).diagnostics).toMatchObject([{ line }]);
  });

  it("preserves strings that YAML parses as numbers or booleans", async () => {
    const { plan } = await compileEditedTaskpack(
      "setup: true\n  sandbox: { env: { A: 1.10, B: True, C: 007 } }",
    );
    expect(plan.runtimes).toMatchObject([
      { setup: { run: "true" }, env: { A: "1.10", B: "True", C: "007" } },
    ]);
  });
});

describe("common mistakes in a loop", () => {
  it.each<[object, string]>([
    [
      { validations: [buildValidation("a", { detector: { type: "script", command: "npm test" } })] },
      "Put the arguments in `args`",
    ],
    [
      { providers: { providers: [buildProvider("a", { command: "./ask -p" })] } },
      "Put the arguments in `args`",
    ],
    [{ context: { summary_provider: "near", carry_summaries: 0 } }, "no summary is carried"],
  ])("reports the cause for %j", async (change, cause) => {
    expect(await getDiagnosticLines(change)).toContainEqual(expect.stringContaining(cause));
  });

  it.each(["yaml", "md"] as const)(
    "preserves intentional punctuation in %s, with no warning",
    async (format) => {
      const information = ["`code`", "“said”", "a <!-- b -->"].map((value) => ({ key: "fact", value }));
      const { text } = convertLoopSource(
        JSON.stringify({ ...parseLoopSource({}), information }),
        "json",
        format,
      );
      expect(parseLoopSource(text!, format).information).toEqual(information);
      expect(await getDiagnosticLines(text!, `loop.${format}`)).toEqual([]);
    },
  );
});

describe("common mistakes in a managed config pair", () => {
  it("says where a workflow's expression belongs", async () => {
    const { errors } = await loadModifiedConfig(({ task }) => (task.goal = "${{ inputs.goal }}"));
    expect(errors).toMatchObject([{ message: expect.stringContaining("only in a workflow") }]);
  });

  it("warns of a role that no step uses", async () => {
    const { diagnostics } = await loadModifiedConfig(({ task, controller }) => {
      task.roles.push({ ...task.roles[0], id: "idle" });
      controller.profiles.roles.push({ ...controller.profiles.roles[0], roleId: "idle" });
    });
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ severity: "warning", path: "/spec/task/spec/roles/1/id" }),
    );
  });

  it("restores the blank lines that GitHub strips from the end of a secret", () => {
    expect(listSecretDecodings("kind: TrustedRegistry").map(String)).toContain("kind: TrustedRegistry\n\n");
  });

  it("does not treat an EndpointConfig as runnable", () => {
    expect(isRunnableConfig(Buffer.from("kind: EndpointConfig"))).toBe(false);
    expect(isRunnableConfig(Buffer.from("kind: Taskpack"))).toBe(true);
  });
});
