import { LIMITS } from "../../../core/limits.ts";
import type { Plan } from "../../../core/plan.ts";
import { listItemsWithPointers, walkStrings } from "../../document/config-document.ts";
import type { LoadRequest } from "../../load-request.ts";
import { readEnvSecret, validateSecret } from "../../resolve/secrets.ts";
import { listEndpoints } from "../../../plan/queries.ts";
import type { ControllerDocument, RegistryDocument } from "./documents.ts";
import { EXPANSION_TOO_LONG_MESSAGE } from "./interpolate.ts";
import { expandEnvTemplate, listTemplateVariables } from "./env-template.ts";

/** Expands the template of each credential that the config declares, and binds the result in the vault. */
export function bindCredentials(
  controller: ControllerDocument,
  registry: RegistryDocument,
  { env, vault, credentials: mode, publishes }: LoadRequest,
): void {
  const readVariable = (name: string): string => readEnvSecret(env, name);
  controller.requireUniqueKey("/spec/credentials", "ref");
  for (const [itemPointer, { template }] of listItemsWithPointers(
    "/spec/credentials",
    controller.data.spec.credentials,
  )) {
    const pointer = `${itemPointer}/template`;
    const binding = controller.resolveReference(
      `${itemPointer}/ref`,
      registry.data.spec.credentialBindings,
      "credential binding of the registry",
    );
    if (!binding) continue;
    if (template !== binding.template) {
      controller.error(
        "CONFIG_CREDENTIAL_INVALID",
        pointer,
        `This template differs from the template of "${binding.id}" in the registry. Copy the registry's template exactly.`,
      );
    }
    if (mode === "skipped" || controller.hasErrorAt(pointer)) continue;

    const variables = listTemplateVariables(template);
    for (const name of variables) vault.registerSecret(readVariable(name));
    if (binding.consumer === "publisher" && !publishes) continue;
    const secret = expandEnvTemplate(template, readVariable);
    const missingName = variables.find((name) => !readVariable(name));
    if (missingName && mode === "no_model" && ["provider", "mcp"].includes(binding.consumer)) continue;
    const diagnostic = missingName
      ? validateSecret(missingName, "", mode)
      : validateSecret(variables.join(" and "), secret, mode);
    if (secret.length > LIMITS.interpolatedBytes)
      controller.error("CONFIG_LIMIT", pointer, EXPANSION_TOO_LONG_MESSAGE);
    else if (diagnostic) controller[diagnostic.severity](diagnostic.code, pointer, diagnostic.message);
    else vault.bindCredential(binding.id, binding.consumer, secret);
  }
  for (const [pointer, text] of walkStrings(controller.data, "")) {
    if (vault.hasNoSecrets(text)) continue;
    controller.error(
      "CONFIG_CREDENTIAL_INVALID",
      pointer,
      "This string contains the value of a credential, which would leak into prompts and reports. Change the string or the credential.",
    );
  }
}

/** Compares the credentials that the config declares with those that its Plan uses. */
export function checkCredentialUse(controller: ControllerDocument, plan: Plan): void {
  const { credentials } = controller.data.spec;
  const usedRefs = new Set(listEndpoints(plan).flatMap(({ credentialRefs }) => credentialRefs));
  const undeclared = [...usedRefs].filter((ref) => !credentials.some((credential) => credential.ref === ref));
  if (undeclared.length > 0) {
    controller.error(
      "CONFIG_REFERENCE",
      "/spec/credentials",
      `The task needs "${undeclared.join('" and "')}". Add each with its template from the registry.`,
    );
  }
  for (const [itemPointer, { ref }] of listItemsWithPointers("/spec/credentials", credentials)) {
    if (!usedRefs.has(ref))
      controller.warn(
        "CONFIG_REFERENCE",
        `${itemPointer}/ref`,
        `Nothing in the task uses the credential "${ref}". If you remove the credential, update the indexes of the later ones in the registry's \`environmentBindings\`.`,
      );
  }
}
