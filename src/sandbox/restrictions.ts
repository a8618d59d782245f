import { computeDomainHash } from "../util/hash.ts";
import { MIB } from "../core/limits.ts";
import { DEFAULT_RUNTIME, type Runtime } from "../core/runtime.ts";

/** One overlay holds both directories, so that package managers can link from `HOME` into the work tree. */
export const OVERLAY_ROOT = "/sandbox";
export const WORK_TREE = `${OVERLAY_ROOT}/repo`;
export const HOME = `${OVERLAY_ROOT}/home`;
/** The tmpfs for long tool output. It is separate from `/tmp`, so that excessive output cannot fill that. */
export const OUTPUT_DIRECTORY = "/output";

/** The container label whose value is the run's scratch directory. */
export const SCRATCH_LABEL = "dev.loopwright.scratch";

/** The `HostConfig` fields that restrict every container. */
export const RESTRICTIONS = {
  NetworkMode: "none",
  CapDrop: ["ALL"],
  SecurityOpt: ["no-new-privileges"],
  ReadonlyRootfs: true,
  IpcMode: "private",
  ...getResourceLimits(DEFAULT_RUNTIME),
  ShmSize: 512 * MIB,
  // A core file would be written to the work tree, and so in the Candidate.
  Ulimits: [{ Name: "core", Soft: 0, Hard: 0 }],
  LogConfig: { Type: "none", Config: {} },
  Tmpfs: { "/tmp": "exec,mode=1777,size=4g", [OUTPUT_DIRECTORY]: "mode=1777,size=256m" },
};

export function getResourceLimits({
  memoryMiB,
  processes,
}: Runtime): Record<"Memory" | "MemorySwap" | "PidsLimit", number> {
  return { Memory: memoryMiB * MIB, MemorySwap: memoryMiB * MIB, PidsLimit: processes };
}

/** Returns the value that a registry's `configDigest` pins. */
export function computeRuntimeConfigDigest({ mounts, setup }: Pick<Runtime, "mounts" | "setup">): string {
  return computeDomainHash("loopwright.dev/runtime-config/v1", {
    restrictions: RESTRICTIONS,
    mounts,
    setup: setup && { run: setup.run, rerunOn: setup.rerunOn },
  });
}
