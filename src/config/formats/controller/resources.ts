import { isDeepStrictEqual } from "node:util";
import { toDiagnostic } from "../../../core/diagnostic.ts";
import { computeSha256 } from "../../../util/hash.ts";
import { LIMITS, MIB } from "../../../core/limits.ts";
import type { Instruction } from "../../../core/plan.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import { readTextFiles } from "../../document/read-text-files.ts";
import { TASK_POINTER, type ControllerDocument, type RegistryDocument } from "./documents.ts";
import type { RegistryFile } from "./registry-file.ts";

/** Returns the content of each resource that `isRequested` selects, by id. Reports and omits unusable resources. */
export async function readResources(
  registry: RegistryDocument,
  file: RegistryFile,
  isRequested: (id: string) => boolean,
): Promise<Map<string, Buffer>> {
  const selected = listItemsWithPointers("/spec/resources", registry.data.spec.resources).filter(
    ([, { id }]) => isRequested(id),
  );
  const files = await readTextFiles(
    registry,
    selected.map(([itemPointer, resource]) => [`${itemPointer}/path`, resource]),
    {
      readFile: (path, pointer) =>
        file.readResource(path).catch((error: unknown) => {
          const { code, message } = toDiagnostic(error);
          registry.error(code, pointer, `${path}: ${message}`);
          return null;
        }),
      maxTotalBytes: LIMITS.configBytes,
      sizeLimitMessage: `The resources are over ${LIMITS.configBytes / MIB} MiB in total. Shorten the files.`,
      formatMissingMessage: (path) =>
        `The repository has no file ${path}, and a registry in a secret reads its resources from the repository. Commit the file.`,
    },
  );
  return new Map(files.map(({ id, bytes }) => [id, bytes]));
}

/**
 * Reads and verifies the resources that the task requests, or all of them if `readsAll` is true. A registry
 * in a secret may be shared by repositories that lack the others.
 */
export async function loadResourceInstructions(
  controller: ControllerDocument,
  registry: RegistryDocument,
  file: RegistryFile,
  readsAll: boolean,
): Promise<Instruction[]> {
  const { revision, resources: requested } = controller.data.spec.task.spec.trustedContext;
  const { resources, resourceVersion } = registry.data.spec;
  if (revision !== resourceVersion) {
    controller.error(
      "CONFIG_REFERENCE",
      `${TASK_POINTER}/trustedContext/revision`,
      `The registry's resourceVersion is "${resourceVersion}". Set \`revision\` to that value.`,
    );
  }
  const contents = await readResources(
    registry,
    file,
    (id) => readsAll || requested.some((resource) => resource.id === id),
  );
  for (const [itemPointer, { id, path, digest }] of listItemsWithPointers("/spec/resources", resources)) {
    const bytes = contents.get(id);
    if (bytes && computeSha256(bytes) !== digest.hex) {
      registry.error(
        "CONFIG_REFERENCE",
        `${itemPointer}/digest/hex`,
        `${path} has changed since it was pinned. Restore the file, or review the change and run \`loopwright pin\`.`,
      );
    }
  }

  controller.requireUniqueKey(`${TASK_POINTER}/trustedContext/resources`);
  return listItemsWithPointers(`${TASK_POINTER}/trustedContext/resources`, requested).map(
    ([itemPointer, resource]) => {
      const entry = controller.resolveReference(`${itemPointer}/id`, resources, "resource of the registry");
      if (entry && !isDeepStrictEqual(entry, resource)) {
        controller.error(
          "CONFIG_REFERENCE",
          itemPointer,
          "This resource differs from the registry's entry. Copy its kind and path, and run `loopwright pin`.",
        );
      }
      return {
        id: resource.id,
        kind: resource.kind,
        text: new TextDecoder().decode(contents.get(resource.id)),
      };
    },
  );
}
