import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installPackage, launchNode, PROJECT_ROOT, startEndpoint } from "./dist.ts";
import { startGitHub } from "./github.ts";
import { generateSecret } from "./managed-fixture.ts";
import { done, edit, read, startScriptedModel } from "./model.ts";
import { DOCKER_SOCKET, PLATFORM } from "./plan.ts";
import { commitAll, git, createRepository } from "./repository.ts";
import { createTempDirectory } from "./temp-directory.ts";
import { NODE_MOUNTS } from "./taskpack.ts";

const EXAMPLE_DIRECTORY = join(PROJECT_ROOT, "examples/managed");

/** The first attempt fixes only one of the two tests, and claims to be done. */
const SCRIPT = [
  read("src/slug.mjs"),
  edit("src/slug.mjs", 'replace(" ", "-")', 'replaceAll(" ", "-")'),
  done("slug replaced only the first space. All tests should pass now."),
  edit("src/slug.mjs", 'replaceAll(" ", "-")', 'match(/[a-z0-9]+/g)?.join("-") ?? ""'),
  done("slug now keeps the runs of letters and digits, and joins them with hyphens."),
];

/** Sets up examples/managed as its README says, with every service on loopback. */
export async function startManagedExample() {
  await using stack = new AsyncDisposableStack();
  const action = stack.use(installPackage()).path;
  const env = {
    ANTHROPIC_API_KEY: generateSecret(),
    LOOPWRIGHT_GATE_SIGNING_SECRET: generateSecret(),
    LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: generateSecret(),
  };

  const repo = stack.use(createRepository({})).path;
  cpSync(join(EXAMPLE_DIRECTORY, "repository"), repo, { recursive: true });
  const github = stack.use(await startGitHub({ repository: "acme/app", from: repo }));
  const model = stack.use(await startScriptedModel(SCRIPT));
  const gate = stack.use(
    launchNode([join(EXAMPLE_DIRECTORY, "gate/gate.mjs")], { env: { ...env, PORT: "0" } }),
  );
  const appEnv = {
    GITHUB_APP_ID: github.appId,
    GITHUB_APP_PRIVATE_KEY: github.appPrivateKey,
    GITHUB_API_URL: github.apiUrl,
  };
  const endpoint = stack.use(await startEndpoint(action, { ...env, ...appEnv }, "--repository", "acme/app"));

  const registry = join(stack.use(createTempDirectory()).path, "registry.yaml");
  const localRegistryYaml = readFileSync(join(EXAMPLE_DIRECTORY, "registry.yaml"), "utf8")
    .replace("https://gate.example.com", (await gate.waitForOutput(/Listening on (\S+)/))[1])
    .replace("https://publisher.example.com", endpoint.url)
    .replace("/var/run/docker.sock", DOCKER_SOCKET)
    .replace("linux/arm64", PLATFORM);
  writeFileSync(registry, localRegistryYaml, { mode: 0o600 });
  const pinArgs = [
    join(action, "dist/cli.js"),
    "pin",
    "--config",
    ".loopwright/controller.yaml",
    "--registry",
    registry,
  ];
  const pinned = await launchNode(pinArgs, { cwd: repo }).ended;
  if (pinned.exitCode !== 0) throw new Error(pinned.stderr);
  commitAll(repo, "Add the example");
  git(repo, "push", "--quiet", github.gitDirectory, "main");

  const inputs = {
    registry: readFileSync(registry).toString("base64"),
    "registry-sha256": pinned.stdout.trim(),
    "base-url": model.url,
    mounts: NODE_MOUNTS.join("\n"),
  };
  const resources = stack.move();
  return { action, github, with: inputs, env, repo, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}
