import { toDiagnostic, type Diagnostic } from "../../../core/diagnostic.ts";
import { computeSha256 } from "../../../util/hash.ts";
import type { Plan } from "../../../core/plan.ts";
import { ConfigDocument, collectDocumentDiagnostics, walkStrings } from "../../document/config-document.ts";
import { warnOnUnmatchedGlobs } from "../../resolve/unmatched-globs.ts";
import type { LoadResult, LoadRequest } from "../../load-request.ts";
import { validateDocument } from "../../document/validate-schema.ts";
import { compileController } from "./compile.ts";
import { checkControllerRules } from "./controller-rules.ts";
import { bindCredentials, checkCredentialUse } from "./credentials.ts";
import { checkRegistryDigests } from "./digests.ts";
import { TASK_POINTER, type ControllerDocument, type RegistryDocument } from "./documents.ts";
import { bindSteps } from "./handlers.ts";
import { interpolateVariables } from "./interpolate.ts";
import type { RegistryFile } from "./registry-file.ts";
import { checkRegistryRules } from "./registry-rules.ts";
import type { TrustedRegistry } from "./registry-schema.ts";
import { loadResourceInstructions } from "./resources.ts";
import { bindRoles } from "./roles.ts";
import { listTemplateVariables } from "./env-template.ts";
import { formatStaleDigestMessage, loadTrustedRegistry } from "./trust.ts";
import { validators } from "./validators.ts";

/** Matches the parts of a task that do not reference the registry. */
const FREE_TEXT_POINTER_PATTERN = new RegExp(`^${TASK_POINTER}/(goal|taskpack|target|scope)(/|$)`);

/** Validates as much of each file as its errors allow, so that all errors are reported together. */
export async function loadController(
  controller: ControllerDocument | null,
  request: LoadRequest,
): Promise<LoadResult> {
  const readErrors: Diagnostic[] = [];
  const { isProposed = false } = request;
  const file =
    isProposed && request.registry === null
      ? null
      : await loadTrustedRegistry(request, controller?.getValue("/spec/registry/digest/hex")).catch(
          (error: unknown) => {
            readErrors.push(toDiagnostic(error));
            return null;
          },
        );
  const registry = file && ConfigDocument.parse<TrustedRegistry>(file.name, file.bytes, readErrors);

  if (registry?.requireKind("TrustedRegistry")) {
    validateDocument(registry, validators.getValidator("TrustedRegistry"));
    checkRegistryRules(registry);
    await checkRegistryDigests(registry);
  }
  if (controller?.requireKind("ControllerConfig")) {
    interpolateVariables(
      controller,
      registry?.isSubtreeValid("/spec/environmentBindings") ? registry.data.spec.environmentBindings : null,
      isProposed ? null : request.env,
    );
    validateDocument(controller, validators.getValidator("ControllerConfig"));
    checkControllerRules(controller);
    const files = await request.repository.listFiles();
    if (files) warnOnUnmatchedGlobs(controller, `${TASK_POINTER}/scope`, files);
  }
  const unbindableReason =
    isProposed && controller?.isSubtreeValid("/kind") ? findUnbindableReason(controller, request) : null;
  if (unbindableReason)
    controller?.warn("CONFIG_REFERENCE", unbindableReason.pointer, unbindableReason.message);
  const plan =
    controller && file && registry && !unbindableReason
      ? await bindToRegistry(controller, registry, file, request)
      : null;
  return { plan, diagnostics: [...readErrors, ...collectDocumentDiagnostics(registry, controller)] };
}

/** Returns the pointer and the reason if a proposed config cannot be bound to a registry, or null. */
function findUnbindableReason(
  controller: ControllerDocument,
  { registry }: LoadRequest,
): { pointer: string; message: string } | null {
  const unchecked = "so references to the registry went unchecked.";
  if (registry === null) {
    const remedy =
      "Forks and Dependabot get no secrets. Run `loopwright check` with the registry before you merge.";
    return { pointer: "/spec/registry", message: `This job has no registry, ${unchecked} ${remedy}` };
  }
  const [pointer] =
    walkStrings(controller.getValue(TASK_POINTER), TASK_POINTER).find(
      ([stringPointer, text]) =>
        !FREE_TEXT_POINTER_PATTERN.test(stringPointer) &&
        controller.hasErrorAt(stringPointer) &&
        listTemplateVariables(text).length > 0,
    ) ?? [];
  const remedy = "Run `loopwright check` with the environment variable set.";
  return pointer
    ? { pointer, message: `No variable is expanded in a proposed config, ${unchecked} ${remedy}` }
    : null;
}

/** Checks the references from the config to the registry, and compiles the Plan if there are no errors. */
async function bindToRegistry(
  controller: ControllerDocument,
  registry: RegistryDocument,
  file: RegistryFile,
  request: LoadRequest,
): Promise<Plan | null> {
  const areValid = (controllerPointers: string[], registryPointers: string[]): boolean =>
    controller.isSubtreeValid(...controllerPointers) && registry.isSubtreeValid(...registryPointers);
  const reportMismatch = (key: string, message: string): void =>
    controller.error("CONFIG_REFERENCE", `/spec/registry/${key}`, message);

  if (areValid(["/spec/registry"], ["/metadata"])) {
    const { name, digest } = controller.data.spec.registry;
    const { metadata } = registry.data;
    if (name !== metadata.name)
      reportMismatch("name", `The registry is called "${metadata.name}". Set \`name\` to that value.`);
    if (digest.hex !== computeSha256(file.bytes))
      reportMismatch("digest/hex", formatStaleDigestMessage(digest.hex, file, request));
  }
  if (areValid(["/spec/credentials"], ["/spec/credentialBindings", "/spec/environmentBindings"]))
    bindCredentials(controller, registry, request);
  if (
    areValid(["/spec/publication"], ["/spec/publicationEndpoints"]) &&
    controller.data.spec.publication?.mode === "pull_request"
  ) {
    controller.resolveReference(
      "/spec/publication/endpointRef",
      registry.data.spec.publicationEndpoints,
      "publication endpoint of the registry",
    );
  }
  const isOnDisk = request.registry !== null && "path" in request.registry;
  const [instructions, roles] = await Promise.all([
    areValid([`${TASK_POINTER}/trustedContext`], ["/spec/resources", "/spec/resourceVersion"]) &&
      loadResourceInstructions(controller, registry, file, isOnDisk),
    areValid(
      [`${TASK_POINTER}/roles`, `${TASK_POINTER}/budgets/perCallOutputTokens`, "/spec/profiles/roles"],
      ["/spec/roleProfiles"],
    ) && bindRoles(controller, registry, request.grants),
  ]);
  const steps =
    areValid(
      [`${TASK_POINTER}/steps`, `${TASK_POINTER}/acceptance`, "/spec/profiles/steps"],
      ["/spec/handlers"],
    ) && bindSteps(controller, registry);
  if (!roles || !steps || !instructions || controller.hasErrors || registry.hasErrors) return null;

  const plan = compileController(controller.data, registry.data, { roles, steps, instructions }, request);
  checkCredentialUse(controller, plan);
  return plan;
}
