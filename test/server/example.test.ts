import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { TEST_SIGNING_SECRET, postSignedRequest, startPublishFixture } from "../publish/fixture.ts";
import { installPackage, launchNode, PROJECT_ROOT, startEndpoint } from "../helpers/dist.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const readExampleFile = (name: string) => readFileSync(join(PROJECT_ROOT, "examples/endpoint", name), "utf8");
const loopwright = installPackage();
afterAll(() => loopwright[Symbol.dispose]());

const PLATFORM = {
  PLATFORM_SECRET: "platform-new-value",
  PLATFORM_OLD_SECRET: "platform-old-value",
  PLATFORM_BEARER_TOKEN: "platform-bearer-value",
};

function createDeployment(files: Record<string, string> = {}) {
  return createTempDirectory({
    "endpoint.yaml": readExampleFile("endpoint.yaml"),
    "secrets/app": `${TEST_SIGNING_SECRET}\n`,
    ...files,
  });
}

function runServe(cwd: string, ...flags: string[]) {
  const args = [join(loopwright.path, "dist/cli.js"), "serve", "--config", "endpoint.yaml", ...flags];
  return launchNode(args, { cwd, env: { ...PLATFORM, GITHUB_TOKEN: "ghs_some_token" } }).ended;
}

it("publishes with the example's config, as an App that has the manifest's permissions and needs them all", async () => {
  await using fixture = await startPublishFixture();
  // Every App has `metadata`.
  const { metadata, ...permissions } = JSON.parse(readExampleFile("app-manifest.json")).default_permissions;
  fixture.github.settings.permissions = permissions;
  using directory = createDeployment({ "app.pem": fixture.github.appPrivateKey });
  const env = {
    ...PLATFORM,
    GITHUB_API_URL: fixture.github.apiUrl,
    GITHUB_APP_ID: fixture.github.appId,
    GITHUB_APP_PRIVATE_KEY_FILE: join(directory.path, "app.pem"),
  };
  await using endpoint = await startEndpoint(
    loopwright.path,
    env,
    "--config",
    join(directory.path, "endpoint.yaml"),
  );

  expect(await postSignedRequest(endpoint.url, fixture.buildRequestBody())).toMatchObject({
    outcome: "succeeded",
  });
  const tokenRequest = fixture.github.requests.find(({ line }) => line.endsWith("/access_tokens"))?.body;
  expect(tokenRequest).toEqual({ repositories: ["app"], permissions });
  expect(metadata).toBe("read");
});

it("prints the resolved config without its secrets", async () => {
  using directory = createDeployment();
  const { exitCode, stdout } = await runServe(directory.path, "--check", "--json");
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    keys: [
      { name: "app", secrets: 1, bearerToken: false, headBranchPrefixes: ["loopwright/"] },
      { name: "platform", secrets: 2, bearerToken: true, targetBranches: "any", allowWorkflows: false },
    ],
    limits: { concurrency: 4, queue: 64 },
  });
  expect(stdout).not.toMatch(/-value|signing-secret|ghs_/);
});

it("rejects policy flags together with --config, and names the equivalent settings", async () => {
  using directory = createDeployment();
  const { exitCode, stderr } = await runServe(
    directory.path,
    "--head-prefix",
    "loopwright/",
    "--allow-workflows",
  );
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(
    /--head-prefix cannot.*`headBranchPrefixes`[^]*--allow-workflows cannot.*`allowWorkflows`/,
  );
});
