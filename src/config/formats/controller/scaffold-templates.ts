import { parse } from "yaml";
import type { Model } from "../../../core/role.ts";
import type { Platform } from "../../../core/runtime.ts";
import { SIGNING_SECRET_ENV_NAME } from "../../../core/env-names.ts";
import { getApiKeyEnvName } from "../../models/catalog.ts";
import type { DetectedFormatter } from "../../scaffold/formatter.ts";
import type { StarterTask } from "../../scaffold/task.ts";
import { getDefaultPullRequestNaming } from "../../resolve/target.ts";

/** The values that vary between repositories in the generated config and registry. */
export interface ManagedScaffoldOptions extends StarterTask {
  repository: string;
  targetBranch: string;
  formatter?: DetectedFormatter | null;
  model: Pick<Model, "provider" | "id" | "api" | "thinking" | "maxTokens">;
  platform: Platform;
  dockerSocket: string;
  /** If undefined, the `publication` section is commented out. */
  publisherUrl?: string;
}

export function renderRegistryYaml({
  run,
  formatter,
  setup: projectSetup,
  model,
  platform,
  dockerSocket,
  publisherUrl,
}: ManagedScaffoldOptions): string {
  const { provider, id, thinking, api, maxTokens } = model;
  const apiKeyEnvName = getApiKeyEnvName(provider);
  const setup = formatter?.setup ?? projectSetup;
  const formatHandler = formatter
    ? `
    - id: format
      version: 1
      kind: command
      implementation: commands.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [sandboxed_execution, workspace_write]
      parameters: { run: [${formatYamlScalar(formatter.format)}] }`
    : "";
  return `# What may run, and with which credentials. After any edit, run \`loopwright pin\`.
apiVersion: loopwright.dev/v1alpha1
kind: TrustedRegistry
metadata: { name: operator }
spec:
  version: 1
  resourceVersion: rev-1
  handlers:
    - id: author
      version: 1
      kind: agent
      implementation: pi.agent.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [pi]
      parameters: { purpose: task, prompt: Reach the goal with the smallest change. }${formatHandler}
    - id: tests
      version: 1
      kind: check
      implementation: command.v1
      digest: { algorithm: sha256, hex: <hash> }
      capabilities: [sandboxed_execution]
      parameters: { checkId: tests, run: ${formatYamlScalar(run)}, timeoutSeconds: 600 }
  roleProfiles:
    - id: builder
      selection: { provider: ${provider}, model: ${formatYamlScalar(id)}, thinking: ${thinking}, api: ${api} }
      tools: [read, write, edit, bash]
      context:
        version: 2
        mode: estimated_guard
        estimator: lw-pi-final-json-bytes-v1
        proofId: null
        evidence: estimated
        workingWindowCeiling: 400000
        maxRequestBytes: 400000
        serviceMargin: 32768
        toolReserve: 32768
        maxOutputTokens: ${maxTokens}
      runtimeRef: runner
      providerCredentialRef: model-key
  resources: []
  runtimeProfiles:
    - id: runner
      dockerExecutable: /usr/bin/docker
      dockerSocket: ${formatYamlScalar(dockerSocket)} # on the machine that runs the task
      ${setup ? `setup: ${formatYamlScalar(setup)}` : "# setup: a shell line that installs the dependencies"}
      identity:
        sdkIntegrity: pi-sdk-v1
        graphDigest: { algorithm: sha256, hex: <hash> }
        imageDigest: sha256:<hash>
        configDigest: { algorithm: sha256, hex: <hash> }
        profile: ${platform}
  credentialBindings:
    - id: model-key
      consumer: provider
      destinationRef: ${provider}
      environmentNames: [${apiKeyEnvName}]
      template: \${${apiKeyEnvName}}
    - id: publisher-key
      consumer: publisher
      destinationRef: publisher
      environmentNames: [${SIGNING_SECRET_ENV_NAME}]
      template: \${${SIGNING_SECRET_ENV_NAME}}
  environmentBindings:
    - name: ${apiKeyEnvName}
      classification: credential
      paths: [/spec/credentials/0/template]
    - name: ${SIGNING_SECRET_ENV_NAME}
      classification: credential
      paths: [/spec/credentials/1/template]
  publicationEndpoints:
    - id: publisher
      url: ${formatYamlScalar(publisherUrl ?? "http://127.0.0.1:8787/")} # where \`loopwright serve\` listens
      signingCredentialRef: publisher-key
      authCredentialRef: null
      timeoutMs: 60000
`;
}

export function renderControllerYaml(options: ManagedScaffoldOptions): string {
  const { name, goal, repository, scope, model, formatter } = options;
  const { provider, id, thinking, maxTokens } = model;
  const apiKeyEnvName = getApiKeyEnvName(provider);
  const formatStep = formatter
    ? "\n        - { id: format, kind: command, uses: format, roleId: null, dependsOn: [author] }"
    : "";
  const formatProfile = formatter ? " { stepId: format, handlerRef: format }," : "";
  return `# The task. It can ask only for what the registry allows.
apiVersion: loopwright.dev/v1alpha1
kind: ControllerConfig
spec:
  registry:
    name: operator
    digest: { algorithm: sha256, hex: <hash> }
  task:
    apiVersion: loopwright.dev/v1alpha1
    kind: TaskContract
    spec:
      goal: ${formatEscapedScalar(goal)}
      taskpack: ${formatEscapedScalar(name)}
      target: { repository: ${repository}, baseRevision: HEAD, sourceRevision: HEAD, matrix: null }
      scope:
        writable: [${scope.writable.map(formatEscapedScalar).join(", ")}]
        protected: [${scope.protected.map(formatEscapedScalar).join(", ")}]
      roles:
        - id: builder
          adapter: pi
          provider: ${provider}
          model: ${formatEscapedScalar(id)}
          thinking: ${thinking}
          tools: [read, write, edit, bash]
      trustedContext: { revision: rev-1, discovery: disabled, resources: [] }
      budgets:
        wallTimeMs: 1800000
        totalTokens: 2000000
        perCallOutputTokens: ${maxTokens}
        maxModelCalls: 80
        maxConcurrency: 1
        maxFormatRepairs: 1
        maxImplementationRepairs: 2
        maxTransportRetries: 5
        enforcement:
          wallTime: hard_admission
          tokens: hard_admission
          modelCalls: hard_admission
          concurrency: hard_admission
          formatRepairs: hard_admission
          implementationRepairs: hard_admission
          transportRetries: hard_admission
      steps:
        - { id: author, kind: agent, uses: author, roleId: builder, dependsOn: [] }${formatStep}
        - { id: tests, kind: check, uses: tests, roleId: null, dependsOn: [${formatter ? "format" : "author"}] }
      acceptance:
        required: [tests]
        checks: [{ id: tests, allowedEvidenceLevels: [local_execution] }]
  profiles:
    roles: [{ roleId: builder, profileRef: builder }]
    steps: [{ stepId: author, handlerRef: author },${formatProfile} { stepId: tests, handlerRef: tests }]
  controls:
    drainReserveMs: 120000
    maxAttempts: 4
    repeatFailureLimit: 2
    submission: { mode: artifact_or_assistant, path: null }
  credentials:
    - { ref: model-key, template: "\${${apiKeyEnvName}}" }
${renderPublicationYaml(options)}
`;
}

function renderPublicationYaml({ name, goal, targetBranch, publisherUrl }: ManagedScaffoldOptions): string {
  const { headBranchPrefix, titleTemplate } = getDefaultPullRequestNaming(name, goal);
  const text = `    - { ref: publisher-key, template: "\${${SIGNING_SECRET_ENV_NAME}}" }
  publication:
    mode: pull_request
    endpointRef: publisher
    targetBranch: ${formatEscapedScalar(targetBranch)}
    headBranchPrefix: ${formatEscapedScalar(headBranchPrefix)}
    titleTemplate: ${formatEscapedScalar(titleTemplate)}`;
  if (publisherUrl !== undefined) return text;
  return `  # No pull request is opened until you uncomment these lines and set the endpoint's URL in the registry.
${text.replace(/^ {2}/gm, "  # ")}`;
}

/** Formats `text` as a single-line YAML scalar that is valid in both flow and block context. */
function formatYamlScalar(text: string): string {
  return /^[\w/][\w ./&-]*$/.test(text) && parse(text) === text ? text : JSON.stringify(text);
}

/** Also escapes `$`, which would start a variable in a ControllerConfig. */
function formatEscapedScalar(text: string): string {
  return formatYamlScalar(text.replaceAll("$", () => "$$"));
}
