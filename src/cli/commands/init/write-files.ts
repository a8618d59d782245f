import { loadPlan } from "../../../config/load.ts";
import type { LoadRequest } from "../../../config/load-request.ts";
import { writeScaffoldFiles, type ScaffoldFiles } from "../../../config/scaffold/write.ts";
import { isError, type Diagnostic } from "../../../core/diagnostic.ts";
import { buildLoadRequest } from "../../load-config.ts";
import type { Terminal } from "../../terminal.ts";

/** The files that `init` has generated and not yet written. */
export interface GeneratedConfigFiles {
  root: string | null;
  files: ScaffoldFiles;
  /** The keys in `files` of the configs. */
  configs: string[];
  trust?: Pick<LoadRequest, "registry" | "registrySha256">;
  force?: boolean;
}

/** Compiles the files as if they were committed, and writes them only if there is no error. */
export async function writeFilesIfValid(
  generated: GeneratedConfigFiles,
  terminal: Terminal,
): Promise<Diagnostic[]> {
  const { root, files, configs, trust, force } = generated;
  const request = buildLoadRequest({}, root, "skipped", terminal);
  const { repository } = request;
  const diagnostics: Diagnostic[] = [];
  for (const config of configs) {
    const loadResult = await loadPlan({
      ...request,
      ...trust,
      config: {
        name: config,
        bytes: Buffer.from(files[config] ?? ""),
        repositoryPath: config,
        directory: null,
      },
      repository: {
        ...repository,
        readFile: async (path) =>
          Object.hasOwn(files, path) ? Buffer.from(files[path] ?? "") : repository.readFile(path),
        listUncommittedFiles: undefined,
      },
    });
    // The configs share most settings, and so their diagnostics.
    const knownMessages = new Set(diagnostics.map(({ message }) => message));
    diagnostics.push(...loadResult.diagnostics.filter(({ message }) => !knownMessages.has(message)));
  }
  if (!diagnostics.some(isError)) await writeScaffoldFiles(root ?? ".", files, force);
  return diagnostics;
}
