import { isIP } from "node:net";
import { isDeepStrictEqual } from "node:util";
import type { CredentialConsumer } from "../../../vault/vault.ts";
import { joinPointer, listItemsWithPointers } from "../../document/config-document.ts";
import { checkCommandParameters, checkSetupConfig, checkShellLines } from "../../schema/shared-rules.ts";
import { validateEndpointUrl } from "../../schema/url.ts";
import { getHandlerCapabilities } from "./capabilities.ts";
import type { RegistryDocument } from "./documents.ts";
import type { RoleProfile } from "./profile-schema.ts";
import {
  CREDENTIAL_TEMPLATE_POINTER_PATTERN,
  validateTemplateSyntax,
  listTemplateVariables,
} from "./env-template.ts";

const RESERVED_HEADERS =
  /^(authorization|x-api-key|api-key|x-goog-api-key|cookie|proxy-authorization|host|content-length)$/i;
const ID_LIST_KEYS = [
  "handlers",
  "roleProfiles",
  "resources",
  "runtimeProfiles",
  "credentialBindings",
  "gateEndpoints",
  "publicationEndpoints",
];

/** Checks the rules that the registry's schema cannot express. Each runs only if its sections have valid types. */
export function checkRegistryRules(registry: RegistryDocument): void {
  const areSectionsValid = (...sections: string[]): boolean =>
    registry.isSubtreeValid(...sections.map((name) => `/spec/${name}`));
  for (const name of ID_LIST_KEYS.filter((key) => areSectionsValid(key)))
    registry.requireUniqueKey(`/spec/${name}`);
  if (areSectionsValid("handlers", "gateEndpoints")) checkHandlers(registry);
  if (areSectionsValid("roleProfiles", "runtimeProfiles", "credentialBindings")) checkRoleProfiles(registry);
  if (areSectionsValid("runtimeProfiles")) checkRuntimes(registry);
  if (areSectionsValid("credentialBindings", "environmentBindings")) checkBindings(registry);
  if (areSectionsValid("gateEndpoints", "publicationEndpoints", "credentialBindings"))
    checkEndpoints(registry);
}

function checkHandlers(registry: RegistryDocument): void {
  const { handlers, gateEndpoints } = registry.data.spec;
  for (const [itemPointer, handler] of listItemsWithPointers("/spec/handlers", handlers)) {
    const expected = getHandlerCapabilities(handler.implementation);
    if (!isDeepStrictEqual(new Set(handler.capabilities), new Set(expected))) {
      registry.error(
        "CONFIG_SCHEMA",
        `${itemPointer}/capabilities`,
        `${handler.implementation} has exactly these capabilities: [${expected.join(", ")}].`,
      );
    }
    if (handler.implementation === "gate.v1")
      registry.resolveReference(`${itemPointer}/parameters/endpointRef`, gateEndpoints, "gate endpoint");
    if (handler.implementation === "commands.v1") checkShellLines(registry, `${itemPointer}/parameters/run`);
    if (handler.implementation === "command.v1")
      checkCommandParameters(registry, `${itemPointer}/parameters`);
  }
}

function checkRoleProfiles(registry: RegistryDocument): void {
  const { roleProfiles, runtimeProfiles } = registry.data.spec;
  for (const [itemPointer, profile] of listItemsWithPointers("/spec/roleProfiles", roleProfiles)) {
    const { provider, thinking, customProvider } = profile.selection;
    registry.resolveReference(`${itemPointer}/runtimeRef`, runtimeProfiles, "runtime profile");
    checkCredential(registry, `${itemPointer}/providerCredentialRef`, "provider", provider);
    checkMcp(registry, `${itemPointer}/mcp`, profile);
    if (!customProvider) continue;
    checkUrl(registry, `${itemPointer}/selection/customProvider/baseUrl`);
    if (!customProvider.reasoning && thinking !== "off") {
      registry.error(
        "CONFIG_SCHEMA",
        `${itemPointer}/selection/thinking`,
        "The provider has `reasoning: false`, so `thinking` must be `off`.",
      );
    }
    for (const name of Object.keys(customProvider.headers ?? {}).filter(
      (header) => RESERVED_HEADERS.test(header) || !/^[\w-]+$/.test(header),
    )) {
      const message = "This header cannot be set here. An API key belongs in `providerCredentialRef`.";
      registry.error(
        "CONFIG_SCHEMA",
        joinPointer(`${itemPointer}/selection/customProvider/headers`, name),
        message,
      );
    }
  }
}

function checkMcp(registry: RegistryDocument, itemPointer: string, { mcp, tools }: RoleProfile): void {
  const reportInvalid = (key: string, message: string): void =>
    registry.error("CONFIG_SCHEMA", itemPointer + key, message);
  const isUsed = tools.includes("mcp__workspace__read_file");
  if (!mcp && isUsed)
    reportInvalid(
      "",
      "The profile has the tool mcp__workspace__read_file, so it needs `mcp`. Add the `mcp` key.",
    );
  if (!mcp) return;

  for (const [key, value] of [
    ["names", "mcp__workspace__read_file"],
    ["effects", "read_only"],
  ] as const) {
    if (mcp[key].length > 0 === isUsed) continue;
    reportInvalid(
      `/${key}`,
      isUsed
        ? `The profile has the MCP tool, so \`${key}\` must be [${value}].`
        : `The profile does not have the MCP tool, so \`${key}\` must be [].`,
    );
  }
  if (mcp.absoluteTimeoutSeconds < mcp.idleTimeoutSeconds)
    reportInvalid(
      "/absoluteTimeoutSeconds",
      `absoluteTimeoutSeconds must be at least idleTimeoutSeconds (${mcp.idleTimeoutSeconds}).`,
    );
  if (!("transport" in mcp)) return;

  checkCredential(registry, `${itemPointer}/credentialRef`, "mcp", mcp.destinationRef);
  checkUrl(registry, `${itemPointer}/endpoint`);
  if (!/^(https:\/\/[^/]+|http:\/\/127\.0\.0\.1:\d+)\/mcp$/.test(mcp.endpoint))
    reportInvalid("/endpoint", "Use https://<hostname>/mcp, or http://127.0.0.1:<port>/mcp.");
  const host = URL.parse(mcp.endpoint)?.hostname.replace(/[[\]]/g, "") ?? "";
  for (const [index, address] of mcp.approvedAddresses.entries()) {
    if (!isIP(address))
      reportInvalid(
        `/approvedAddresses/${index}`,
        "This is not an IP address. Use the server's IPv4 or IPv6 address.",
      );
    if (isIP(host) && address !== host)
      reportInvalid(
        `/approvedAddresses/${index}`,
        `The endpoint's host is the IP address ${host}, so only that address can be approved.`,
      );
  }
}

function checkRuntimes(registry: RegistryDocument): void {
  for (const [itemPointer] of listItemsWithPointers(
    "/spec/runtimeProfiles",
    registry.data.spec.runtimeProfiles,
  ))
    checkSetupConfig(registry, `${itemPointer}/setup`);
}

function checkBindings(registry: RegistryDocument): void {
  const { credentialBindings, environmentBindings } = registry.data.spec;
  registry.requireUniqueKey("/spec/environmentBindings", "name");
  for (const [itemPointer, { template, environmentNames }] of listItemsWithPointers(
    "/spec/credentialBindings",
    credentialBindings,
  )) {
    const errorMessage = validateTemplateSyntax(template, true);
    const variables = listTemplateVariables(template);
    const unlistedName = variables.find((name) => !environmentNames.includes(name));
    if (errorMessage) registry.error("CONFIG_ENV_SYNTAX", `${itemPointer}/template`, errorMessage);
    if (unlistedName)
      registry.error(
        "CONFIG_ENV_DENIED",
        `${itemPointer}/template`,
        `${unlistedName} is not in this binding's \`environmentNames\`. Add the variable to that list.`,
      );
    if (/^Bearer /i.test(template))
      registry.warn(
        "CONFIG_CREDENTIAL_INVALID",
        `${itemPointer}/template`,
        'Loopwright adds "Bearer" where needed, so the prefix would be sent twice. Remove it from the template.',
      );
    if (variables.length === 0) {
      registry.error(
        "CONFIG_CREDENTIAL_INVALID",
        `${itemPointer}/template`,
        "A secret must not be written in a file. Put the secret in an environment variable, and write ${NAME}.",
      );
    }
  }
  for (const [itemPointer, { classification, paths }] of listItemsWithPointers(
    "/spec/environmentBindings",
    environmentBindings,
  )) {
    for (const [pointer, path] of listItemsWithPointers(`${itemPointer}/paths`, paths)) {
      if (
        classification === "credential"
          ? CREDENTIAL_TEMPLATE_POINTER_PATTERN.test(path)
          : path.startsWith("/spec/task/")
      )
        continue;
      const allowed =
        classification === "credential"
          ? "/spec/credentials/<n>/template"
          : "a JSON pointer under /spec/task/";
      registry.error(
        "CONFIG_ENV_DENIED",
        pointer,
        `A ${classification} variable is allowed only at ${allowed}. Correct the path or the classification.`,
      );
    }
  }
}

function checkEndpoints(registry: RegistryDocument): void {
  const { gateEndpoints, publicationEndpoints } = registry.data.spec;
  const checkEndpoint = (itemPointer: string, consumer: CredentialConsumer): void => {
    checkUrl(registry, `${itemPointer}/url`);
    for (const key of ["signingCredentialRef", "authCredentialRef"])
      checkCredential(registry, `${itemPointer}/${key}`, consumer, null);
  };
  for (const [itemPointer] of listItemsWithPointers("/spec/publicationEndpoints", publicationEndpoints))
    checkEndpoint(itemPointer, "publisher");
  for (const [itemPointer, { pollInitialMs, pollMaxMs, maxPollMs }] of listItemsWithPointers(
    "/spec/gateEndpoints",
    gateEndpoints,
  )) {
    checkEndpoint(itemPointer, "gate");
    if (pollMaxMs < pollInitialMs || pollMaxMs > maxPollMs) {
      registry.error(
        "CONFIG_SCHEMA",
        `${itemPointer}/pollMaxMs`,
        `pollMaxMs must be between pollInitialMs (${pollInitialMs}) and maxPollMs (${maxPollMs}).`,
      );
    }
  }
}

function checkUrl(registry: RegistryDocument, pointer: string): void {
  const errorMessage = validateEndpointUrl(registry.getValue(pointer) as string);
  if (errorMessage) registry.error("CONFIG_SCHEMA", pointer, errorMessage);
}

function checkCredential(
  registry: RegistryDocument,
  pointer: string,
  consumer: CredentialConsumer,
  destination: string | null,
): void {
  if (registry.getValue(pointer) === null) return;
  const binding = registry.resolveReference(
    pointer,
    registry.data.spec.credentialBindings,
    "credential binding",
  );
  if (!binding) return;
  const reportMisuse = (key: string, actual: string, expected: string): void =>
    registry.error(
      "CONFIG_REFERENCE",
      pointer,
      `The credential "${binding.id}" has the ${key} "${actual}", but this use needs "${expected}". Use another credential, or fix the binding.`,
    );
  if (binding.consumer !== consumer) reportMisuse("consumer", binding.consumer, consumer);
  if (destination !== null && binding.destinationRef !== destination)
    reportMisuse("destinationRef", binding.destinationRef, destination);
}
