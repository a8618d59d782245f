import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { ACTION_METADATA } from "../../scripts/docs/action.ts";
import { DOC_CODE_BLOCKS } from "../../scripts/docs/pages.ts";
import { DOC_WORKFLOWS } from "../../scripts/docs/workflows.ts";
import { hasValidSignature } from "../../src/net/signature.ts";
import { loadSettingsFromFile } from "../../src/server/config/file.ts";
import { compileLoopSource } from "../loop/helpers.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

interface Workflow {
  jobs: Record<string, { steps: { uses?: string; with?: object }[] }>;
}

const configs = DOC_CODE_BLOCKS.filter(
  ({ language, location }) =>
    ["yaml", "markdown"].includes(language) &&
    !DOC_WORKFLOWS.some((workflow) => workflow.location === location),
);
const { endpoints = [], tasks = [] } = Object.groupBy(configs, ({ text }) =>
  text.includes("kind: EndpointConfig") ? "endpoints" : "tasks",
);

describe("code blocks in the docs", () => {
  it("include a task, an endpoint config and a workflow", () => {
    expect(tasks).not.toEqual([]);
    expect(endpoints).not.toEqual([]);
    expect(DOC_WORKFLOWS).not.toEqual([]);
  });

  it.each(tasks)("compile to a plan: $location", async ({ language, text }) => {
    const { plan, diagnostics } = await compileLoopSource(text, { path: `.loopwright/loop.${language}` });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(plan).not.toBeNull();
  });

  it.each(endpoints)("configure an endpoint: $location", async ({ text }) => {
    using directory = createTempDirectory({ "endpoint.yaml": text });
    const env = { APP_SECRET: "a-signing-secret", GITHUB_TOKEN: "a-github-token" };
    const { settings, diagnostics } = await loadSettingsFromFile(join(directory.path, "endpoint.yaml"), env);
    expect(diagnostics).toEqual([]);
    expect(settings).not.toBeNull();
  });

  it.each(DOC_WORKFLOWS)("pass only inputs that action.yml declares: $location", ({ text }) => {
    const steps = Object.values((parse(text) as Workflow).jobs)
      .flatMap((job) => job.steps)
      .filter(({ uses }) => uses?.startsWith("OWNER/loopwright@"));
    expect(steps).not.toEqual([]);
    const inputNames = steps.flatMap((step) => Object.keys(step.with ?? {}));
    expect(inputNames.filter((name) => !(name in ACTION_METADATA.inputs))).toEqual([]);
  });

  it("include a test vector with a valid signature", () => {
    const vectors = DOC_CODE_BLOCKS.flatMap(({ text }) => [
      ...text.matchAll(/^secret +(.+)\nbody +(.+)\nsignature +(.+)/g),
    ]);
    expect(vectors).toHaveLength(1);
    const [[, secret, body, signature]] = vectors;
    expect(hasValidSignature(Buffer.from(body), signature, secret)).toBe(true);
  });
});
