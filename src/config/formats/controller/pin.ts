import { writeFile } from "node:fs/promises";
import { isError, getErrorMessage, DiagnosticError, type Diagnostic } from "../../../core/diagnostic.ts";
import { computeSha256 } from "../../../util/hash.ts";
import { buildDefaultImage } from "../../../sandbox/default-image.ts";
import {
  ConfigDocument,
  collectDocumentDiagnostics,
  listItemsWithPointers,
} from "../../document/config-document.ts";
import { DocumentEditor, type DocumentValueChange } from "../../document/document-editor.ts";
import { readConfigFile, type ConfigFile } from "../../document/config-file.ts";
import { validateDocument } from "../../document/validate-schema.ts";
import type { ControllerConfig } from "./controller-schema.ts";
import { listExpectedDigests } from "./digests.ts";
import { TASK_POINTER, type RegistryDocument } from "./documents.ts";
import { readRegistryFile, type RegistryFile } from "./registry-file.ts";
import type { TrustedRegistry } from "./registry-schema.ts";
import { readResources } from "./resources.ts";
import { validators } from "./validators.ts";

export interface PinRequest {
  configPath: string;
  registryPath: string;
  image: { reference: string; digest: string } | null;
}

export interface PinResult {
  /** Null if there is an error, in which case nothing was written. */
  registrySha256: string | null;
  changes: DocumentValueChange[];
  diagnostics: Diagnostic[];
}

interface PinnedFilesResult extends PinResult {
  /** The new content of each changed file, by file name. */
  rewritten: Map<string, Buffer>;
}

/** Writes every digest into the config and the registry. */
export async function pinConfigFiles({ configPath, registryPath, image }: PinRequest): Promise<PinResult> {
  // Only a run restricts the registry's location. A registry that will be stored in a secret may be anywhere.
  const [config, file] = await Promise.all([
    readConfigFile(configPath, null),
    readRegistryFile(registryPath, []),
  ]);
  const { rewritten, ...pinned } = await computePinnedFiles(config, file, image);
  for (const [path, bytes] of rewritten) await overwriteFile(path, bytes);
  return pinned;
}

/**
 * Computes the pinned files without writing them. Validates only their structure, so it needs no environment
 * variables.
 */
export async function computePinnedFiles(
  config: Pick<ConfigFile, "name" | "bytes">,
  file: RegistryFile,
  image: PinRequest["image"],
): Promise<PinnedFilesResult> {
  const diagnostics: Diagnostic[] = [];
  const rewritten = new Map<string, Buffer>();
  const controller = ConfigDocument.parse<ControllerConfig>(config.name, config.bytes, diagnostics);
  const registry = ConfigDocument.parse<TrustedRegistry>(file.name, file.bytes, diagnostics);
  const createFailure = (): PinnedFilesResult => ({
    registrySha256: null,
    changes: [],
    diagnostics: [...diagnostics, ...collectDocumentDiagnostics(registry, controller)],
    rewritten,
  });
  if (!registry?.requireKind("TrustedRegistry") || !controller?.requireKind("ControllerConfig"))
    return createFailure();

  validateDocument(registry, validators.getValidator("TrustedRegistry"), {
    isExempt: (pointer) => /[Dd]igest\/hex$|\/imageDigest$/.test(pointer),
  });
  if (registry.hasErrors) return createFailure();
  const registryEditor = new DocumentEditor(registry);
  const controllerEditor = new DocumentEditor(controller);
  await pinImages(registry, registryEditor, image);
  for (const { pointer, value } of await listExpectedDigests(registry))
    registryEditor.replaceValue(pointer, value);

  const contents = await readResources(registry, file, () => true);
  const pinResources = (document: ConfigDocument, editor: DocumentEditor, pointer: string): void => {
    const resources = document.getValue(pointer);
    for (const [itemPointer] of listItemsWithPointers(pointer, Array.isArray(resources) ? resources : [])) {
      const bytes = contents.get(document.getValue(`${itemPointer}/id`) as string);
      if (bytes) editor.replaceValue(`${itemPointer}/digest/hex`, computeSha256(bytes));
    }
  };
  pinResources(registry, registryEditor, "/spec/resources");
  pinResources(controller, controllerEditor, `${TASK_POINTER}/trustedContext/resources`);
  const pinned = registryEditor.applyEdits(file.bytes);
  controllerEditor.replaceValue("/spec/registry/digest/hex", computeSha256(pinned));
  if (collectDocumentDiagnostics(registry, controller).some(isError)) return createFailure();

  if (registryEditor.changes.length > 0) rewritten.set(file.name, pinned);
  if (controllerEditor.changes.length > 0)
    rewritten.set(config.name, controllerEditor.applyEdits(config.bytes));
  return {
    registrySha256: computeSha256(pinned),
    changes: [...registryEditor.changes, ...controllerEditor.changes],
    diagnostics: collectDocumentDiagnostics(registry),
    rewritten,
  };
}

/** Sets `image` on the runtime profiles that reference it, or on the only runtime profile. */
async function pinImages(
  registry: RegistryDocument,
  editor: DocumentEditor,
  image: PinRequest["image"],
): Promise<void> {
  const runtimes = listItemsWithPointers("/spec/runtimeProfiles", registry.data.spec.runtimeProfiles);
  const isSelected = (reference?: string): boolean => reference === image?.reference || runtimes.length === 1;
  if (image && !runtimes.some(([, runtime]) => isSelected(runtime.image))) {
    registry.error(
      "CONFIG_REFERENCE",
      "/spec/runtimeProfiles",
      `There are several runtimes. Set \`image: ${image.reference}\` on those that --image applies to.`,
    );
  }
  for (const [itemPointer, runtime] of runtimes) {
    if (image && isSelected(runtime.image)) {
      if (runtime.image === undefined) editor.insertKey(itemPointer, "identity", "image", image.reference);
      else editor.replaceValue(`${itemPointer}/image`, image.reference);
      // Changes only the parsed data, from which `listExpectedDigests` reads the digest as for any pinned
      // reference.
      runtime.image = `${image.reference.replace(/@.*/, "")}@${image.digest}`;
    } else if (runtime.image?.includes("@") === false) {
      const { imageDigest, profile } = runtime.identity;
      const isUnpinned =
        !/^sha256:[0-9a-f]{64}$/.test(imageDigest) ||
        imageDigest === (await buildDefaultImage(profile)).digest;
      const remedy = `Only Docker can resolve the image name to a digest. Pass --image ${runtime.image}`;
      if (isUnpinned) registry.error("CONFIG_REFERENCE", `${itemPointer}/identity/imageDigest`, `${remedy}.`);
      else
        registry.warn(
          "CONFIG_REFERENCE",
          `${itemPointer}/identity/imageDigest`,
          `The existing digest is kept, and determines which image runs. ${remedy} if you changed the image.`,
        );
    }
  }
}

async function overwriteFile(file: string, bytes: Buffer): Promise<void> {
  await writeFile(file, bytes).catch((cause: unknown) => {
    throw new DiagnosticError(
      "CLI_USAGE",
      `Cannot write the file (${getErrorMessage(cause)}). Make the file writable, and run \`pin\` again.`,
      { file },
    );
  });
}
