import type { Runtime } from "../../../core/runtime.ts";
import { buildDefaultImage } from "../../../sandbox/default-image.ts";
import { computeRuntimeConfigDigest } from "../../../sandbox/restrictions.ts";
import { compileSetup } from "../../resolve/setup.ts";
import { listItemsWithPointers } from "../../document/config-document.ts";
import type { RegistryDocument } from "./documents.ts";
import { INSTALLED } from "./installed.ts";
import type { RuntimeProfile } from "./profile-schema.ts";

/** The digest that a registry must have at `pointer`. `pin` writes it, and loading verifies it. */
export interface ExpectedDigest {
  pointer: string;
  value: string;
  description: string;
}

export function getRuntimeExtensions({
  mounts = [],
  setup,
}: RuntimeProfile): Pick<Runtime, "mounts" | "setup"> {
  return { mounts, setup: compileSetup(setup) };
}

/** Lists the expected digests for this Loopwright installation, skipping registry sections that have type errors. */
export async function listExpectedDigests(registry: RegistryDocument): Promise<ExpectedDigest[]> {
  const { spec } = registry.data;
  const listValidItems = <T>(pointer: string, getItems: () => T[]): [string, T][] =>
    registry.isSubtreeValid(pointer) ? listItemsWithPointers(pointer, getItems()) : [];
  const digests: ExpectedDigest[] = [];
  for (const [itemPointer, { implementation }] of listValidItems("/spec/handlers", () => spec.handlers)) {
    digests.push({
      pointer: `${itemPointer}/digest/hex`,
      value: INSTALLED.handlers[implementation],
      description: `this Loopwright's ${implementation}`,
    });
  }
  for (const [itemPointer, { mcp }] of listValidItems("/spec/roleProfiles", () => spec.roleProfiles)) {
    if (!mcp || !("scriptDigest" in mcp)) continue;
    digests.push({
      pointer: `${itemPointer}/mcp/scriptDigest/hex`,
      value: INSTALLED.localMcpScriptDigest,
      description: "this Loopwright's MCP script",
    });
  }
  for (const [itemPointer, runtime] of listValidItems("/spec/runtimeProfiles", () => spec.runtimeProfiles)) {
    const { image, identity } = runtime;
    digests.push(
      {
        pointer: `${itemPointer}/identity/graphDigest/hex`,
        value: INSTALLED.graphDigest,
        description: "this Loopwright's dependencies",
      },
      {
        pointer: `${itemPointer}/identity/configDigest/hex`,
        value: computeRuntimeConfigDigest(getRuntimeExtensions(runtime)),
        description: "the container's restrictions, mounts and setup",
      },
    );
    const value =
      image === undefined ? (await buildDefaultImage(identity.profile)).digest : image.split("@")[1];
    if (value)
      digests.push({
        pointer: `${itemPointer}/identity/imageDigest`,
        value,
        description: image ?? `the default image for ${identity.profile}`,
      });
  }
  return digests;
}

export async function checkRegistryDigests(registry: RegistryDocument): Promise<void> {
  for (const { pointer, value, description } of await listExpectedDigests(registry)) {
    if (registry.getValue(pointer) === value) continue;
    const message = `This is not the digest of ${description}. Use the Loopwright that pinned the registry, or review the change and run \`loopwright pin\`.`;
    registry.error("CONFIG_REFERENCE", pointer, message);
  }
}
