import type { RepositoryView } from "../../../config/load-request.ts";
import { resolveModelChoice } from "../../../config/models/model-choice.ts";
import { detectProject } from "../../../config/scaffold/detect.ts";
import { detectFormatter } from "../../../config/scaffold/formatter.ts";
import type { ScaffoldOptions } from "../../../config/scaffold/task.ts";
import { DiagnosticError } from "../../../core/diagnostic.ts";
import type { Model } from "../../../core/role.ts";
import type { InitCommandOptions } from "./options.ts";
import { detectActionReference } from "./action-reference.ts";

const DEFAULT_MODEL = "anthropic/claude-sonnet-5";

export interface DetectedProjectSettings {
  scaffoldOptions: ScaffoldOptions & { model: Model };
  committedPaths: string[];
}

/** Detects settings from the repository's committed files. Flags in `options` override them. */
export async function detectProjectSettings(
  options: InitCommandOptions,
  repository: RepositoryView,
): Promise<DetectedProjectSettings> {
  const committedPaths = (await repository.listFiles()) ?? [];
  const project = { ...(await detectProject(repository, committedPaths)), ...options };
  const scaffoldOptions = {
    ...project,
    formatter: await detectFormatter(repository, committedPaths, project.setup),
    action: options.action ?? (await detectActionReference()),
    model: await resolveModelFlag(options.model),
  };
  return { scaffoldOptions, committedPaths };
}

/** Parses `provider/id`. The id may contain slashes. */
async function resolveModelFlag(flag = DEFAULT_MODEL): Promise<Model> {
  const [, provider, id] = /^([^/]+)\/(.+)$/.exec(flag) ?? [];
  if (!provider || !id)
    throw new DiagnosticError("CLI_USAGE", `Give --model as provider/id, such as ${DEFAULT_MODEL}.`);
  const model = await resolveModelChoice({ provider, id }, null);
  if (!("about" in model)) return model;
  throw new DiagnosticError(
    model.code,
    `--model: ${model.message} To do so, omit --model and edit the generated config.`,
  );
}
