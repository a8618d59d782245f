import { relative, resolve } from "node:path";
import { getApiKeyEnvName } from "../../../config/models/catalog.ts";
import { resolveRealPath, resolveTrustedPath } from "../../../config/formats/controller/registry-file.ts";
import { scaffoldManagedConfig } from "../../../config/formats/controller/scaffold.ts";
import { REGISTRY_SECRET_LABEL } from "../../../config/formats/controller/trust.ts";
import { isInsideDirectory } from "../../../config/document/config-file.ts";
import { getDefaultConfigPath } from "../../../config/paths.ts";
import { buildStarterTask } from "../../../config/scaffold/task.ts";
import {
  PIN_VARIABLE,
  REGISTRY_SECRET,
  RUNNER_DOCKER_SOCKET,
  WORKFLOW_PATH,
  renderWorkflowYaml,
} from "../../../config/scaffold/workflow.ts";
import { DiagnosticError, createWarningDiagnostic, type Diagnostic } from "../../../core/diagnostic.ts";
import { quoteShellWord } from "../../../util/shell.ts";
import { SIGNING_SECRET_ENV_NAME } from "../../../core/env-names.ts";
import type { InitCommandOptions } from "./options.ts";
import { resolveOptionalRepositoryRoot, createLocalRepositoryView } from "../../load-config.ts";
import type { Terminal } from "../../terminal.ts";
import { printInitOutcome, buildWorkflowInstructions } from "./output.ts";
import { writeFilesIfValid } from "./write-files.ts";
import { detectEnterpriseServer } from "./enterprise-server.ts";
import { detectProjectSettings } from "./project-settings.ts";

const DEFAULT_MANAGED_CONFIG_PATH = getDefaultConfigPath(true);

export async function initManagedConfig(options: InitCommandOptions, terminal: Terminal): Promise<number> {
  const root = await resolveOptionalRepositoryRoot(options.repo);
  const view = createLocalRepositoryView(root);
  const { config, registry } = await resolveOutputPaths(options, root ?? process.cwd());
  const { scaffoldOptions, committedPaths } = await detectProjectSettings(options, view);
  const { model, action, toolchain } = scaffoldOptions;
  const {
    platform = process.arch === "arm64" ? "linux/arm64" : "linux/amd64",
    dockerSocket = /^unix:\/\/(.+)/.exec(process.env.DOCKER_HOST ?? "")?.[1] ?? RUNNER_DOCKER_SOCKET,
    publisherUrl,
    force,
  } = options;
  const repository = options.repository ?? (await view.getName()) ?? "";
  const targetBranch = await view.getDefaultBranch();
  const scaffold = await scaffoldManagedConfig(
    {
      ...buildStarterTask(scaffoldOptions, committedPaths),
      formatter: scaffoldOptions.formatter,
      model,
      repository,
      targetBranch,
      platform,
      dockerSocket,
      publisherUrl,
    },
    { config, registry },
  );
  const { registrySha256 } = scaffold;
  if (registrySha256 === null)
    return printInitOutcome(terminal, { files: {}, steps: [], diagnostics: scaffold.diagnostics });

  const apiKeyEnvName = getApiKeyEnvName(model.provider);
  const secrets = [apiKeyEnvName, SIGNING_SECRET_ENV_NAME];
  const workflow = renderWorkflowYaml({
    toolchain,
    action,
    secrets,
    platform,
    isManaged: true,
    isEnterpriseServer: await detectEnterpriseServer(root),
    config: config === DEFAULT_MANAGED_CONFIG_PATH ? undefined : config,
  });
  // The registry is written first, since its directory is the most likely not to be writable.
  const files = { [registry]: scaffold.registry, [config]: scaffold.config, [WORKFLOW_PATH]: workflow };
  const trust = { registry: { secret: scaffold.registry }, registrySha256 };
  const loadDiagnostics = await writeFilesIfValid({ root, files, configs: [config], trust, force }, terminal);

  const pinCommand = `loopwright pin --config ${quoteShellWord(relative(".", resolve(root ?? ".", config)))} --registry ${quoteShellWord(registry)}`;
  const endpointInstruction = `Run the endpoint at ${publisherUrl ?? ""}, with the same ${SIGNING_SECRET_ENV_NAME}: loopwright serve --repository ${repository}`;
  return printInitOutcome(terminal, {
    files,
    data: { registrySha256 },
    diagnostics: [
      ...loadDiagnostics.map((diagnostic) =>
        diagnostic.file === REGISTRY_SECRET_LABEL ? { ...diagnostic, file: registry } : diagnostic,
      ),
      ...buildOmittedFlagWarnings(options, config, dockerSocket),
    ],
    steps: [
      `Read the goal and scope in ${config}, and the setup and check in the registry.`,
      `Pin them, as after every edit of the registry: pin=$(${pinCommand})`,
      `Store the registry: base64 < ${quoteShellWord(registry)} | gh secret set ${REGISTRY_SECRET}`,
      `Store its pin: gh variable set ${PIN_VARIABLE} --body "$pin"`,
      ...(publisherUrl === undefined
        ? buildWorkflowInstructions(action, [apiKeyEnvName], WORKFLOW_PATH, [])
        : buildWorkflowInstructions(action, secrets, WORKFLOW_PATH, [endpointInstruction])),
    ],
    closing: `The registry is for a ${platform} runner with Docker at ${dockerSocket}. Its pin is ${registrySha256}.\n`,
  });
}

/** Returns the config's path relative to `root`, and the registry's absolute path. */
async function resolveOutputPaths(
  options: InitCommandOptions,
  root: string,
): Promise<Record<"config" | "registry", string>> {
  if (options.registry === undefined)
    throw new DiagnosticError(
      "CLI_USAGE",
      "Set --registry to the path of the registry file to write, outside the repository.",
    );
  const config =
    options.config === undefined
      ? resolve(root, DEFAULT_MANAGED_CONFIG_PATH)
      : await resolveRealPath(options.config);
  if (!isInsideDirectory(root, config))
    throw new DiagnosticError(
      "CLI_USAGE",
      "A workflow can read only a file of the repository. Give --config a path inside it.",
    );
  await resolveTrustedPath(options.registry, [process.cwd(), root]);
  return { config: relative(root, config), registry: resolve(options.registry) };
}

/** Warns about omitted flags whose consequences would otherwise show only after a run. */
function buildOmittedFlagWarnings(
  { publisherUrl, dockerSocket }: InitCommandOptions,
  config: string,
  socket: string,
): Diagnostic[] {
  return [
    publisherUrl === undefined &&
      `Nothing will be published: a run spends its budget and only keeps a patch. To have it open a pull request, start \`loopwright serve\` and run this again with --publisher-url URL --force, or follow the comment at the end of ${config}.`,
    dockerSocket === undefined &&
      socket !== RUNNER_DOCKER_SOCKET &&
      `The registry names this machine's engine, ${socket}. For GitHub's runners, run this again with --docker-socket ${RUNNER_DOCKER_SOCKET} --force.`,
  ].flatMap((message) => (message ? createWarningDiagnostic("CLI_USAGE", message) : []));
}
