import { KIB } from "../../../core/limits.ts";
import type { Instruction } from "../../../core/plan.ts";
import {
  collectDocumentDiagnostics,
  listItemsWithPointers,
  type ConfigDocument,
} from "../../document/config-document.ts";
import { readTextFiles } from "../../document/read-text-files.ts";
import type { LoadResult, LoadRequest, RepositoryView } from "../../load-request.ts";
import { resolveTaskTarget } from "../../resolve/target.ts";
import { validateDocument } from "../../document/validate-schema.ts";
import { compileTaskpack } from "./compile.ts";
import {
  checkTaskpackPaths,
  checkTaskpackRules,
  rejectInterpolation,
  getUnsupportedKeyHint,
} from "./rules.ts";
import type { Taskpack } from "./schema.ts";
import { validators } from "./validators.ts";

const MAX_TASKPACK_BYTES = 64 * KIB;
const MAX_INSTRUCTION_BYTES = 24 * KIB;

export async function loadTaskpack(
  document: ConfigDocument<Taskpack>,
  request: LoadRequest,
): Promise<LoadResult> {
  const createFailure = (): LoadResult => ({ plan: null, diagnostics: collectDocumentDiagnostics(document) });
  if (request.config.bytes.length > MAX_TASKPACK_BYTES) {
    document.error(
      "CONFIG_LIMIT",
      "",
      `A Taskpack has at most ${MAX_TASKPACK_BYTES / KIB} KiB. Move long text to \`instructions\`, and commands to scripts.`,
    );
    return createFailure();
  }
  rejectInterpolation(document);
  validateDocument(document, validators.getValidator("Taskpack"), {
    getUnknownKeyHint: getUnsupportedKeyHint,
  });
  checkTaskpackRules(document, request.grants);
  // Start the git commands first, so that they run while the model catalog loads.
  const [target, , instructions, roles] = await Promise.all([
    document.hasErrors ? null : resolveTaskTarget(request, document.data.spec.publication?.targetBranch),
    checkTaskpackPaths(document, request.repository),
    document.isSubtreeValid("/spec/instructions") ? readInstructions(document, request.repository) : [],
    document.getValue("/spec/models") &&
    document.isSubtreeValid("/spec/models", "/spec/roles", "/spec/limits")
      ? import("./roles.ts").then(({ resolveTaskpackRoles }) => resolveTaskpackRoles(document, request))
      : [],
  ]);
  if (target?.publishErrorMessage && document.data.spec.publication?.mode !== "disabled")
    document.error("TARGET_MISMATCH", "/spec/publication", target.publishErrorMessage);
  if (!target || document.hasErrors) return createFailure();

  return {
    plan: compileTaskpack(document.data, { ...target, roles, instructions }, request),
    diagnostics: collectDocumentDiagnostics(document),
    disabledEvents: listDisabledEvents(document.data.spec),
  };
}

function listDisabledEvents({ triggers }: Taskpack["spec"]): string[] {
  if (!triggers) return [];
  const { schedule = false, releasePublished = false, workflowDispatch = true } = triggers;
  const isEnabledByEvent = { schedule, release: releasePublished, workflow_dispatch: workflowDispatch };
  return Object.entries(isEnabledByEvent).flatMap(([event, isEnabled]) => (isEnabled ? [] : event));
}

/** Reads the files in `spec.instructions`. The id of each instruction is its path. */
async function readInstructions(
  document: ConfigDocument<Taskpack>,
  repository: RepositoryView,
): Promise<Instruction[]> {
  const pointer = "/spec/instructions";
  const instructions = document.data.spec.instructions;
  const paths =
    typeof instructions === "string"
      ? [[pointer, instructions] as const]
      : listItemsWithPointers(pointer, instructions);
  const files = await readTextFiles(
    document,
    paths.map(([itemPointer, path]) => [itemPointer, { path }]),
    {
      readFile: (path) => repository.readFile(path),
      maxTotalBytes: MAX_INSTRUCTION_BYTES,
      sizeLimitMessage: `The instruction files are over ${MAX_INSTRUCTION_BYTES / KIB} KiB in total, and every model call includes them. Shorten the files.`,
      formatMissingMessage: () =>
        "The repository has no regular file at this path. Use a path relative to the repository root; prompt text belongs in `goal`.",
    },
  );
  return files.map(({ path, bytes }) => ({
    id: path,
    kind: "instruction",
    text: new TextDecoder().decode(bytes),
  }));
}
