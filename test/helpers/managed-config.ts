import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse, stringify } from "yaml";
import { pinConfigFiles } from "../../src/config/formats/controller/pin.ts";
import {
  renderControllerYaml,
  renderRegistryYaml,
  type ManagedScaffoldOptions,
} from "../../src/config/formats/controller/scaffold-templates.ts";
import { DOCKER_SOCKET, PLATFORM } from "./plan.ts";
import { writeFiles } from "./temp-directory.ts";

export type ManagedConfigPair = ReturnType<typeof parseConfigPair>;

/** Parses a registry and a controller config into mutable data, with shortcuts to their sections. */
export function parseConfigPair(registryYaml: string, controllerYaml: string) {
  const documents = { registry: parse(registryYaml), controller: parse(controllerYaml) };
  const registry = documents.registry.spec;
  const controller = documents.controller.spec;
  const task = controller.task.spec;
  const addHandler = (id: string, implementation: string, capabilities: string[], parameters: object) => {
    const kind = implementation.startsWith("pi.")
      ? "agent"
      : implementation === "commands.v1"
        ? "command"
        : "check";
    registry.handlers.push({
      id,
      version: 1,
      kind,
      implementation,
      digest: { algorithm: "sha256", hex: "<hash>" },
      capabilities,
      parameters,
    });
    return kind;
  };

  return {
    documents,
    registry,
    controller,
    task,
    profile: registry.roleProfiles[0],
    runtime: registry.runtimeProfiles[0],
    /** Adds a handler and a step that uses it. A check is also made required. */
    addStep(
      id: string,
      implementation: string,
      capabilities: string[],
      parameters: object,
      dependsOn: string[],
    ) {
      const kind = addHandler(id, implementation, capabilities, parameters);
      task.steps.push({ id, kind, uses: id, roleId: kind === "agent" ? task.roles[0].id : null, dependsOn });
      controller.profiles.steps.push({ stepId: id, handlerRef: id });
      if (!("checkId" in parameters && parameters.checkId)) return;
      const level = implementation === "gate.v1" ? "external_service" : "local_execution";
      task.acceptance.required.push(parameters.checkId);
      task.acceptance.checks.push({ id: parameters.checkId, allowedEvidenceLevels: [level] });
    },
  };
}

/** Returns the pair that `init --managed --publisher-url` writes. A test that publishes sets its own endpoint. */
export function createStarterPair() {
  const starter: ManagedScaffoldOptions = {
    name: "fix-tests",
    goal: "Make the failing tests pass.",
    scope: { writable: ["src"], protected: [] },
    setup: undefined,
    run: "npm test",
    repository: "acme/app",
    targetBranch: "main",
    model: {
      provider: "zai",
      id: "glm-5.3",
      api: "openai-completions",
      thinking: "high",
      maxTokens: 16_384,
    },
    platform: PLATFORM,
    dockerSocket: DOCKER_SOCKET,
    publisherUrl: "http://127.0.0.1:8787/",
  };
  return parseConfigPair(renderRegistryYaml(starter), renderControllerYaml(starter));
}

export const FIXTURES = join(import.meta.dirname, "../config/fixtures");

/** Loads the pair from the format's documentation. Its hosts and socket are never connected to. */
export function loadDocumentedPair() {
  const read = (name: string) => readFileSync(join(FIXTURES, name), "utf8");
  return parseConfigPair(read("registry.yaml"), read("controller.yaml"));
}

export const DOCUMENTED_ENV = {
  ZAI_API_KEY: "zai-key-0123456789",
  LOOPWRIGHT_MCP_TOKEN: "mcp-token-0123456789",
  LOOPWRIGHT_GATE_SIGNING_SECRET: "gate-secret-0123456789",
  LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: "publisher-secret-0123456789",
  UPSTREAM_TAG: "v1.2.3",
};

export function writeConfigPair({ documents }: ManagedConfigPair, configPath: string, registryPath: string) {
  const guide = readFileSync(join(FIXTURES, "context/release-guide.md"));
  writeFiles("/", {
    [configPath]: stringify(documents.controller),
    [registryPath]: stringify(documents.registry),
  });
  writeFiles(dirname(registryPath), { "context/release-guide.md": guide });
}

/** Writes both files, pins them, and returns the registry's SHA-256. */
export async function writePinnedPair(pair: ManagedConfigPair, configPath: string, registryPath: string) {
  writeConfigPair(pair, configPath, registryPath);
  const { registrySha256, diagnostics } = await pinConfigFiles({ configPath, registryPath, image: null });
  if (!registrySha256) throw new Error(JSON.stringify(diagnostics, null, 2));
  return registrySha256;
}
