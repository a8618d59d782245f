import { readConfigFile } from "../../../config/document/config-file.ts";
import { buildLoopWorkflow } from "../../../config/formats/loop/workflow.ts";
import { LOOP_PATHS } from "../../../config/paths.ts";
import { detectProject } from "../../../config/scaffold/detect.ts";
import { hasConfigInput, WORKFLOW_PATH } from "../../../config/scaffold/workflow.ts";
import { writeScaffoldFiles } from "../../../config/scaffold/write.ts";
import { findRepositoryRoot } from "../../../workspace/sources/local.ts";
import type { InitCommandOptions } from "./options.ts";
import { resolveDefaultConfigPath, createLocalRepositoryView } from "../../load-config.ts";
import { detectActionReference } from "./action-reference.ts";
import type { Terminal } from "../../terminal.ts";
import { ALLOW_PULL_REQUESTS_INSTRUCTION, printInitOutcome, buildWorkflowInstructions } from "./output.ts";
import { detectEnterpriseServer } from "./enterprise-server.ts";

export async function initWorkflow(options: InitCommandOptions, terminal: Terminal): Promise<number> {
  const root = await findRepositoryRoot(options.repo ?? ".", process.env);
  const repository = createLocalRepositoryView(root);
  const config = await readConfigFile(options.config ?? resolveDefaultConfigPath(root, LOOP_PATHS), root);
  const { workflow, diagnostics } = buildLoopWorkflow(config, await repository.getDefaultBranch());
  if (!workflow) return printInitOutcome(terminal, { files: {}, steps: [], diagnostics });

  const { toolchain } = await detectProject(repository, (await repository.listFiles()) ?? []);
  const action = options.action ?? (await detectActionReference());
  // The default workflow file is not overwritten if it belongs to another task, even with --force.
  const defaultWorkflow = await repository.readFile(WORKFLOW_PATH);
  const name =
    defaultWorkflow && !hasConfigInput(defaultWorkflow.toString(), config.repositoryPath)
      ? workflow.name
      : undefined;
  const path = name ? WORKFLOW_PATH.replace(/\.yml$/, `-${name}.yml`) : WORKFLOW_PATH;
  const isEnterpriseServer = await detectEnterpriseServer(root);
  const files = { [path]: workflow.renderYaml({ toolchain, action, name, isEnterpriseServer }) };
  await writeScaffoldFiles(root, files, options.force);
  const { secrets, commandVariables: variables } = workflow;
  const grantSteps = variables && [
    `Install the providers' commands in a step before Loopwright's. Only you can grant them \`allow-network: true\`${variables.length > 0 ? ` and \`allow-env: ${variables.join(",")}\`` : ""}, under its \`with\`.`,
  ];
  const commandSteps = name
    ? [
        `${WORKFLOW_PATH} still handles commands and pull requests. To include this loop's, give that workflow the same secrets and no \`config\`.`,
      ]
    : [];
  const steps = [
    ...(grantSteps ?? []),
    ...commandSteps,
    ...buildWorkflowInstructions(action, secrets, path, [ALLOW_PULL_REQUESTS_INSTRUCTION]),
  ];
  return printInitOutcome(terminal, { files, steps, diagnostics });
}
