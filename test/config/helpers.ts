import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pinConfigFiles } from "../../src/config/formats/controller/pin.ts";
import { readConfigFile } from "../../src/config/document/config-file.ts";
import { loadPlan } from "../../src/config/load.ts";
import type { Grants, LoadRequest } from "../../src/config/load-request.ts";
import { computeSha256 } from "../../src/util/hash.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import {
  DOCUMENTED_ENV,
  loadDocumentedPair,
  writeConfigPair,
  type ManagedConfigPair,
} from "../helpers/managed-config.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

export const NO_GRANTS: Grants = {
  baseUrl: null,
  allowNetwork: false,
  mounts: [],
  allowEnv: [],
  setupEnv: [],
  publisherUrl: null,
};

export const EMPTY_REPOSITORY: LoadRequest["repository"] = {
  getName: async () => "acme/app",
  getDefaultBranch: async () => "trunk",
  defaultBaseRevision: null,
  readFile: async () => null,
  readLink: async () => null,
  listFiles: async () => null,
};

/** Creates a repository with a config, and an operator directory with a registry. */
export function createManagedConfigFixture() {
  const directory = createTempDirectory();
  const repo = join(directory.path, "repo");
  const paths = {
    configPath: join(repo, "ci/controller.yaml"),
    registryPath: join(directory.path, "operator/registry.yaml"),
  };
  const vault = new CredentialVault();
  return {
    ...directory,
    ...paths,
    repo,
    vault,
    write: (pair: ManagedConfigPair) => writeConfigPair(pair, paths.configPath, paths.registryPath),
    pin: (image: { reference: string; digest: string } | null = null) => pinConfigFiles({ ...paths, image }),
    async load(overrides: Partial<LoadRequest> = {}) {
      return loadPlan({
        config: await readConfigFile(paths.configPath, repo),
        repository: EMPTY_REPOSITORY,
        registry: { path: paths.registryPath },
        registrySha256: computeSha256(readFileSync(paths.registryPath)),
        untrustedDirectories: [repo],
        env: DOCUMENTED_ENV,
        vault,
        credentials: "required",
        publishes: true,
        grants: NO_GRANTS,
        ...overrides,
      });
    },
  };
}

/** Applies `modify` to the documented config pair, pins it if possible, and loads it. */
export async function loadModifiedConfig(
  modify: (pair: ManagedConfigPair) => unknown,
  overrides: Partial<LoadRequest> = {},
) {
  using fixture = createManagedConfigFixture();
  const pair = loadDocumentedPair();
  modify(pair);
  fixture.write(pair);
  await fixture.pin();
  const loaded = await fixture.load(overrides);
  // An invalid registry cannot be pinned. Ignore the resulting digest errors, which are not under test.
  const errors = loaded.diagnostics.filter(
    ({ severity, message }) => severity === "error" && !message.includes("to fill it in"),
  );
  return { ...loaded, errors, vault: fixture.vault };
}

/** Sets the value at `pointer`, or deletes the key if `value` is undefined. */
export function setValueAtPointer(document: object, pointer: string, value: unknown) {
  const keys = pointer.split("/").slice(1);
  const lastKey = keys.pop()!;
  const parent = keys.reduce((node, key) => Reflect.get(node, key), document);
  if (value === undefined) Reflect.deleteProperty(parent, lastKey);
  else Reflect.set(parent, lastKey, value);
}

/** Lists the JSON pointers of all descendants of `value`. */
export function listPointers(value: unknown, pointer = ""): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    `${pointer}/${key}`,
    ...listPointers(child, `${pointer}/${key}`),
  ]);
}
