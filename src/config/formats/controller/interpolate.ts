import { KIB, LIMITS } from "../../../core/limits.ts";
import { walkStrings } from "../../document/config-document.ts";
import { formatUnsetVariableMessage } from "../../resolve/secrets.ts";
import type { ControllerDocument } from "./documents.ts";
import type { TrustedRegistry } from "./registry-schema.ts";
import {
  CREDENTIAL_TEMPLATE_POINTER_PATTERN,
  expandEnvTemplate,
  validateTemplateSyntax,
  listTemplateVariables,
} from "./env-template.ts";

type EnvironmentBindings = TrustedRegistry["spec"]["environmentBindings"];

/**
 * Expands the environment variables that the registry allows at each pointer. If `bindings` is null, checks
 * only the syntax. If `env` is null, checks where variables are used but does not expand them. Credential
 * templates are never expanded, so that the document never contains a secret.
 */
export function interpolateVariables(
  controller: ControllerDocument,
  bindings: EnvironmentBindings | null,
  env: NodeJS.ProcessEnv | null,
): void {
  for (const [pointer, template] of walkStrings(controller.data, "")) {
    const isCredential = CREDENTIAL_TEMPLATE_POINTER_PATTERN.test(pointer);
    const syntaxError = validateTemplateSyntax(template, isCredential);
    if (syntaxError) controller.error("CONFIG_ENV_SYNTAX", pointer, syntaxError);

    for (const name of listTemplateVariables(template)) {
      const denial = bindings && validateVariableUse(name, pointer, bindings);
      if (!bindings) controller.suppressErrorsAt(pointer);
      else if (denial) controller.error("CONFIG_ENV_DENIED", pointer, denial);
      else if (!isCredential && env && !env[name])
        controller.error("CONFIG_ENV_MISSING", pointer, formatUnsetVariableMessage(name));
    }
    if (!env && !isCredential && listTemplateVariables(template).length > 0)
      controller.suppressErrorsAt(pointer);
    if (isCredential || controller.hasErrorAt(pointer)) continue;

    const expanded = expandEnvTemplate(template, (name) => env?.[name] ?? "");
    if (Buffer.byteLength(expanded) <= LIMITS.interpolatedBytes) controller.setValue(pointer, expanded);
    else controller.error("CONFIG_LIMIT", pointer, EXPANSION_TOO_LONG_MESSAGE);
  }
}

export const EXPANSION_TOO_LONG_MESSAGE = `The string is longer than ${LIMITS.interpolatedBytes / KIB} KiB after expansion. Shorten the string or the values of its variables.`;

function validateVariableUse(name: string, pointer: string, bindings: EnvironmentBindings): string | null {
  const binding = bindings.find((entry) => entry.name === name);
  const escapeHint = `For the literal characters, write \`$\${${name}}\`.`;
  if (!pointer.startsWith("/spec/task/") && !CREDENTIAL_TEMPLATE_POINTER_PATTERN.test(pointer))
    return `Environment variables are not allowed here. ${escapeHint}`;
  if (!binding?.paths.includes(pointer)) {
    const allowed = binding
      ? `allows ${name} only at ${binding.paths.join(" and ")}`
      : `does not allow ${name}`;
    const remedy = "The operator can add this JSON pointer to `environmentBindings`.";
    return `The registry ${allowed}. ${remedy} ${CREDENTIAL_TEMPLATE_POINTER_PATTERN.test(pointer) ? "" : escapeHint}`.trimEnd();
  }
  if (CREDENTIAL_TEMPLATE_POINTER_PATTERN.test(pointer) === (binding.classification === "credential"))
    return null;
  return binding.classification === "credential"
    ? `${name} is a credential, and is allowed only in a credential's template. Remove the variable from this value.`
    : `${name} is classified as nonsecret, so it cannot be part of a credential. Classify it as \`credential\`.`;
}
