import { Type, type Static } from "typebox";
import {
  defineObject,
  addDescription,
  defineDigest,
  defineKindFields,
  Identifier,
  defineInteger,
  defineArray,
  definePatternString,
  defineNullable,
  defineOptional,
  RelativePath,
  defineUniqueArray,
  defineString,
  VariableName,
} from "../../schema/fields.ts";
import { RegistryHandler } from "./handler-schema.ts";
import { RoleProfile, RuntimeProfile } from "./profile-schema.ts";

export const RegistryResource = defineObject({
  id: addDescription(Identifier, "The resource's id, which the task references and the agents see."),
  kind: addDescription(
    Type.Enum(["instruction", "skill", "document"]),
    "The type of the resource, as labelled in the agents' prompt.",
  ),
  path: addDescription(
    RelativePath,
    "The file's path, relative to the registry's directory or, for a registry in a secret, to the repository root.",
  ),
  digest: defineDigest("the file's bytes"),
});
export type RegistryResource = Static<typeof RegistryResource>;

const EndpointCommon = {
  id: addDescription(Identifier, "The endpoint's id, which an `endpointRef` references."),
  url: addDescription(defineString(2048), "https, or http on 127.0.0.1 or [::1] with a port."),
  signingCredentialRef: addDescription(
    Identifier,
    "The credential that signs requests and verifies responses.",
  ),
  authCredentialRef: addDescription(
    defineNullable(Identifier),
    "A credential to send as a bearer token, or null.",
  ),
  timeoutMs: addDescription(defineInteger(1000, 60_000), "The timeout of one request, in milliseconds."),
};

const GateEndpoint = defineObject({
  ...EndpointCommon,
  maxPollMs: addDescription(defineInteger(1000, 600_000), "The total polling timeout, in milliseconds."),
  pollInitialMs: addDescription(
    defineInteger(100, 30_000),
    "The initial backoff delay between requests, in milliseconds. It doubles after each request.",
  ),
  pollMaxMs: addDescription(
    defineInteger(100, 600_000),
    "The maximum backoff delay in milliseconds, between `pollInitialMs` and `maxPollMs`.",
  ),
  jitter: addDescription(
    defineInteger(0, 1000),
    "The maximum random jitter added to a delay, in milliseconds.",
  ),
  sendCandidate: defineOptional(Type.Boolean(), "Sends the changed files too.", false),
});

const CredentialBinding = defineObject({
  id: addDescription(
    Identifier,
    "The credential's id, which profiles, endpoints and a config's `credentials` reference.",
  ),
  consumer: addDescription(
    Type.Enum(["provider", "mcp", "gate", "publisher"]),
    "The only component that receives the secret.",
  ),
  destinationRef: addDescription(
    Identifier,
    "The service that the credential is for: a provider's name, or an MCP server's `destinationRef`. For a gate or a publisher it is only a label.",
  ),
  environmentNames: addDescription(
    defineUniqueArray(VariableName),
    "The environment variables that the template may use.",
  ),
  template: addDescription(
    defineString(),
    "The template that produces the secret, such as `${API_KEY}`. The config must repeat it exactly.",
  ),
});

const EnvironmentBinding = defineObject({
  name: addDescription(VariableName, "The environment variable's name."),
  classification: addDescription(
    Type.Enum(["credential", "nonsecret"]),
    "A `credential` is allowed only in a credential's template, and a `nonsecret` only under `/spec/task/`.",
  ),
  paths: addDescription(
    defineUniqueArray(
      definePatternString(
        /^(\/([^~/]|~[01])*)+$/,
        1024,
        "Use a JSON pointer, such as /spec/credentials/0/template.",
      ),
    ),
    "The only locations in the config that may use the variable, as JSON pointers.",
  ),
});

export const TrustedRegistry = defineObject(
  {
    ...defineKindFields("TrustedRegistry"),
    metadata: defineObject(
      {
        name: addDescription(
          defineString(64),
          "The registry's name, which a config's `registry.name` must match.",
        ),
      },
      "The registry's metadata.",
    ),
    spec: defineObject(
      {
        version: Type.Literal(1, { description: "The version of the registry's format." }),
        resourceVersion: addDescription(
          defineString(128),
          "Your label for this set of resources. A task's `trustedContext.revision` must match it.",
        ),
        handlers: addDescription(defineArray(RegistryHandler), "The handlers that a task's steps may use."),
        roleProfiles: addDescription(
          defineArray(RoleProfile),
          "The models and tools that a task's roles may have.",
        ),
        resources: addDescription(
          defineArray(RegistryResource),
          "Pinned text that a task may give its agents.",
        ),
        runtimeProfiles: addDescription(
          defineArray(RuntimeProfile, 1),
          "The container settings that steps run with.",
        ),
        credentialBindings: addDescription(
          defineArray(CredentialBinding),
          "The secrets, each bound to one consumer.",
        ),
        environmentBindings: addDescription(
          defineArray(EnvironmentBinding),
          "The environment variables that a config may use, and where.",
        ),
        gateEndpoints: defineOptional(
          defineArray(GateEndpoint, 0, 16),
          "The services that a `gate.v1` handler may call.",
        ),
        publicationEndpoints: defineOptional(
          defineArray(defineObject(EndpointCommon), 0, 16),
          "The signed endpoints that may open a pull request.",
        ),
      },
      "The allowed handlers, profiles, resources, credentials and endpoints.",
    ),
  },
  "What an operator allows Loopwright to run, and with which credentials.",
);
export type TrustedRegistry = Static<typeof TrustedRegistry>;
