// Needs `act` on the PATH.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { startManagedExample } from "../helpers/managed-example.ts";
import { git } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

it("runs the example's workflow under act", async () => {
  await using example = await startManagedExample();
  const { github, with: inputs } = example;
  const localInputs = `        with:\n          base-url: ${inputs["base-url"]}\n          mounts: ${JSON.stringify(inputs.mounts)}\n`;
  const workflow = readFileSync(join(example.repo, ".github/workflows/loopwright.yml"), "utf8");
  // act 0.2.87 rejects `environment.deployment` as an unknown key.
  const actWorkflow = workflow
    .replace("        with:\n", localInputs)
    .replaceAll("      deployment: false\n", "");
  using home = createTempDirectory({ "workflow.yml": actWorkflow });
  git(example.repo, "remote", "add", "origin", `${github.serverUrl}/acme/app`);

  const buildFlags = (flag: string, values: object) =>
    Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);
  const args = [
    "workflow_dispatch",
    "-W",
    join(home.path, "workflow.yml"),
    "-P",
    "ubuntu-24.04-arm=-self-hosted",
    "--action-offline-mode",
    "--container-daemon-socket",
    "-",
    "--no-cache-server",
    "--artifact-server-addr",
    "127.0.0.1",
    "--local-repository",
    `${/uses: (\S+)/.exec(workflow)![1]}=${example.action}`,
    ...buildFlags("--secret", {
      ...example.env,
      LOOPWRIGHT_REGISTRY: inputs.registry,
      GITHUB_TOKEN: github.token,
    }),
    ...buildFlags("--var", { LOOPWRIGHT_REGISTRY_SHA256: inputs["registry-sha256"] }),
    ...buildFlags("--env", {
      GITHUB_SERVER_URL: github.serverUrl,
      GITHUB_API_URL: github.apiUrl,
      GITHUB_REPOSITORY: "acme/app",
    }),
  ];
  const env = {
    PATH: process.env.PATH,
    HOME: home.path,
    DOCKER_HOST: process.env.DOCKER_HOST,
    ACT_DISABLE_VERSION_CHECK: "1",
  };
  const { stdout } = await promisify(execFile)("act", args, { cwd: example.repo, env });

  expect(stdout).toMatch(/status=completed[^]*Success - Post[^]*Job succeeded/);
  expect(github.pullRequests).toMatchObject([
    { comments: [expect.stringContaining(github.getPublishedCommit().tree)] },
  ]);
});
