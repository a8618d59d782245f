import { expect, it } from "vitest";
import { startEndpoint } from "../helpers/dist.ts";
import { generateSecret } from "../helpers/managed-fixture.ts";
import { done, createHttpError, write } from "../helpers/model.ts";
import { startTaskpackFixture } from "../helpers/taskpack.ts";

it("prints a resume command that works for a run that does not publish", async () => {
  await using fixture = await startTaskpackFixture({
    script: [createHttpError(401), write("src/answer", "42\n"), done()],
  });
  const flags = ["--base-url", fixture.model.url];
  const { stdout } = await fixture.cli(["run", "--no-publish", ...flags]);
  const resumeArgs = /loopwright (resume .*)\. That/.exec(stdout)![1].replaceAll("'", "").split(" ");

  const githubEnv = { GITHUB_TOKEN: fixture.github.token, GITHUB_REPOSITORY: "this clone" };
  const publishing = await fixture.cli([...resumeArgs.slice(0, -1), ...flags], githubEnv);
  expect(publishing.stderr).toContain("began with publishing off");
  expect((await fixture.cli([...resumeArgs, ...flags])).stdout).toMatch(
    /Verified[^]*since publishing is off/,
  );
});

it("prints no resume command for `verify`, or for a run that lacks its GitHub credential", async () => {
  await using fixture = await startTaskpackFixture({ script: [], spec: { setup: "false" } });
  const [verify, run] = await Promise.all([
    fixture.cli(["verify", "--json"]),
    fixture.cli(["run", "--json"], { GITHUB_REPOSITORY: "acme/app" }),
  ]);
  expect(JSON.parse(verify.stdout)).toMatchObject({ diagnostics: [{ code: "SETUP_FAILED" }], next: null });
  expect(JSON.parse(run.stdout).diagnostics).toMatchObject([{ code: "CONFIG_ENV_MISSING" }]);
  expect(run.stdout).not.toContain("resume");
});

it("reports in `doctor` a signing secret that differs from the endpoint's", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  const secretEnv = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() };
  const { token, apiUrl } = fixture.github;
  await using endpoint = await startEndpoint(fixture.action, {
    ...secretEnv,
    GITHUB_TOKEN: token,
    GITHUB_API_URL: apiUrl,
  });
  const runDoctor = (env: object) =>
    fixture.cli(["doctor", "--publisher-url", endpoint.url], { GITHUB_REPOSITORY: "acme/app", ...env });
  const [matching, mismatched] = await Promise.all([
    runDoctor(secretEnv),
    runDoctor({ LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret() }),
  ]);

  expect(matching).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^ok +endpoint/m) });
  expect(mismatched).toMatchObject({ exitCode: 4, stderr: expect.stringContaining("the signing secrets") });
  expect(fixture.github.listWriteRequests()).toEqual([]);
});

it("reports that a missing key is not a config error, and needs a new workflow run", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  expect((await fixture.run({ env: { ZAI_API_KEY: "" } })).summary).toMatch(
    /cannot be run[^]*start a new workflow run/,
  );
});
