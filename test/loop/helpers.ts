import { stringify } from "yaml";
import { loadPlan } from "../../src/config/load.ts";
import { convertLoop } from "../../src/config/formats/loop/convert.ts";
import type { LoopFileFormat } from "../../src/config/paths.ts";
import type { LoadRequest } from "../../src/config/load-request.ts";
import type { Diagnostic } from "../../src/core/diagnostic.ts";
import { getById } from "../../src/core/plan.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { EMPTY_REPOSITORY, NO_GRANTS } from "../config/helpers.ts";

export const buildGoal = (name: string, overrides = {}) => ({
  name,
  description: "Every page is translated.",
  ...overrides,
});
export const buildNode = (id: string, overrides = {}) => ({
  id,
  role: "builder",
  instruction: "Translate the next chapter.",
  ...overrides,
});
export const buildProvider = (id: string, overrides = {}) => ({
  id,
  kind: "byok",
  command: "ask",
  args: ["{prompt}"],
  ...overrides,
});
export const buildPhase = (name: string) => ({ name, guideline: "Keep to the glossary." });
export const buildValidation = (name: string, overrides = {}) => ({
  target: "translated",
  name,
  mode: "objective",
  statement: "No page is missing.",
  detector: { type: "script", command: "./count-pages" },
  ...overrides,
});
export const PI_PROVIDER = { id: "agent", kind: "pi", provider: "zai", model: "glm-5.3" };
export const JUDGE_NODE = buildNode("proofread", { role: "judge" });

/** Produces no errors and no warnings. */
export const VALID_LOOP = {
  name: "handbook",
  pre_execution: [{ step: "Translated one chapter", done: true }],
  goals: [buildGoal("translated")],
  validations: [buildValidation("pages"), buildValidation("whole", { target: "overall" })],
  stop_gates: { max_tokens: 1000 },
  graph: { nodes: [buildNode("translate"), JUDGE_NODE] },
  providers: { providers: [buildProvider("near"), buildProvider("far")] },
};

/** The sections to override in `VALID_LOOP`, or the whole content of a file. */
type LoopSource = object | string | Buffer;

function toBytes(source: LoopSource): Buffer {
  if (Buffer.isBuffer(source)) return source;
  return Buffer.from(
    typeof source === "string"
      ? source
      : stringify({ ...VALID_LOOP, ...source }, { aliasDuplicateObjects: false }),
  );
}

export function loadLoopSource(source: LoopSource, name = "loop.yaml", overrides: Partial<LoadRequest> = {}) {
  return loadPlan({
    config: { name, bytes: toBytes(source), repositoryPath: null, directory: null },
    repository: EMPTY_REPOSITORY,
    registry: null,
    registrySha256: "",
    untrustedDirectories: [],
    env: {},
    vault: new CredentialVault(),
    credentials: "skipped",
    publishes: true,
    grants: NO_GRANTS,
    ...overrides,
  });
}

export interface LoopRepositoryOptions extends Partial<Pick<LoadRequest, "env" | "vault" | "credentials">> {
  path?: string;
  files?: Record<string, string>;
  grants?: Partial<LoadRequest["grants"]>;
}

/** Loads `source` as a file in a repository that contains `files`. */
export async function compileLoopSource(
  source: LoopSource,
  { path = "loop.yaml", files, grants, ...overrides }: LoopRepositoryOptions = {},
) {
  const loaded = await loadLoopSource(source, path, {
    config: { name: path, bytes: toBytes(source), repositoryPath: path, directory: null },
    repository: {
      ...EMPTY_REPOSITORY,
      readFile: async (file) => (files && file in files ? Buffer.from(files[file]) : null),
      listFiles: async () => (files ? Object.keys(files) : null),
    },
    grants: { ...NO_GRANTS, ...grants },
    ...overrides,
  });
  const plan = loaded.plan!;
  // The JSON round trip erases the type, so that a test can read the fields of any kind of step.
  const getStep = (id: string) => JSON.parse(JSON.stringify(getById(plan.steps, id)));
  return { ...loaded, plan, getStep, diagnosticLines: loaded.diagnostics.map(formatDiagnosticLine) };
}

const formatDiagnosticLine = ({ severity, path, message }: Diagnostic) => `${severity} ${path}: ${message}`;

/** Returns each diagnostic as `severity path: message`. */
export async function getDiagnosticLines(source: LoopSource, name?: string) {
  const { diagnostics } = await loadLoopSource(source, name);
  return diagnostics.map(formatDiagnosticLine);
}

export function convertLoopSource(source: LoopSource, from: LoopFileFormat, to: LoopFileFormat) {
  return convertLoop({ name: `loop.${from}`, bytes: toBytes(source) }, to);
}

/** Returns the parsed loop with its defaults filled in. */
export function parseLoopSource(source: LoopSource, from: LoopFileFormat = "yaml") {
  const { text, diagnostics } = convertLoopSource(source, from, "json");
  if (text === null) throw new Error(JSON.stringify(diagnostics));
  return JSON.parse(text);
}
