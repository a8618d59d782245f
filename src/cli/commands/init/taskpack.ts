import { getApiKeyEnvName } from "../../../config/models/catalog.ts";
import { getDefaultConfigPath } from "../../../config/paths.ts";
import { ISSUE_TASK_LABEL, ISSUE_TASK_PATH } from "../../../config/scaffold/issue-task.ts";
import { WORKFLOW_PATH } from "../../../config/scaffold/workflow.ts";
import { scaffoldTaskpack } from "../../../config/formats/taskpack/scaffold.ts";
import { quoteShellWord } from "../../../util/shell.ts";
import { findRepositoryRoot } from "../../../workspace/sources/local.ts";
import type { InitCommandOptions } from "./options.ts";
import { createLocalRepositoryView, listLocalTasks } from "../../load-config.ts";
import type { Terminal } from "../../terminal.ts";
import { ALLOW_PULL_REQUESTS_INSTRUCTION, printInitOutcome, buildWorkflowInstructions } from "./output.ts";
import { writeFilesIfValid } from "./write-files.ts";
import { detectEnterpriseServer } from "./enterprise-server.ts";
import { detectProjectSettings } from "./project-settings.ts";
import { createWorkingTreeView } from "./working-tree-view.ts";

export async function initTaskpack(options: InitCommandOptions, terminal: Terminal): Promise<number> {
  const root = await findRepositoryRoot(options.repo ?? ".", process.env);
  const { scaffoldOptions, committedPaths } = await detectProjectSettings(
    options,
    createLocalRepositoryView(root),
  );
  const files = scaffoldTaskpack(scaffoldOptions, committedPaths, {
    getFile: createWorkingTreeView(root, committedPaths).getFile,
    existingTasks: await listLocalTasks(root),
    isEnterpriseServer: await detectEnterpriseServer(root),
    hasWritableFlag: options.writable !== undefined,
  });
  const configs = [getDefaultConfigPath(false), ISSUE_TASK_PATH].filter((path) => path in files);
  const issueSteps = [
    `To have an issue implemented, give it the label "${ISSUE_TASK_LABEL}" (gh label create ${ISSUE_TASK_LABEL}), or comment: /loopwright run`,
  ];
  const repoFlag = options.repo === undefined ? "" : ` --repo ${quoteShellWord(options.repo)}`;
  return printInitOutcome(terminal, {
    files,
    diagnostics: await writeFilesIfValid({ root, files, configs, force: options.force }, terminal),
    steps: [
      `Read the goal, scope and check in ${configs.join(" and ")}.`,
      ...buildWorkflowInstructions(
        scaffoldOptions.action,
        [getApiKeyEnvName(scaffoldOptions.model.provider)],
        WORKFLOW_PATH,
        [ALLOW_PULL_REQUESTS_INSTRUCTION],
      ),
      ...(ISSUE_TASK_PATH in files ? issueSteps : []),
    ],
    // Without --base, `verify` would also hold the last commit to the task's scope.
    closing: `To try the setup and the check first, with no model and no cost: loopwright verify --base HEAD${repoFlag}\n`,
  });
}
