export type Platform = "linux/arm64" | "linux/amd64";

export interface Runtime {
  id: string;
  /** If null, `DOCKER_HOST` selects the socket. */
  dockerSocket: string | null;
  /** Never executed. A missing file causes only a warning. */
  dockerExecutable: string | null;
  /** If null, the engine's platform. */
  platform: Platform | null;
  /** Null is the default image, which mounts the host's toolchain. An image with no `digest` is not verified. */
  image: { reference: string; digest: string | null } | null;
  /** Host paths, mounted read-only at the same path. */
  mounts: string[];
  setup: RuntimeSetup | null;
  /** The operator's permission to run `setup` again on a Candidate's changed dependency manifests. */
  allowNetwork: boolean;
  /** True if agents and checks have network access. */
  network: boolean;
  env: Record<string, string>;
  /** Environment variables with credentials, which only the base commit's setup gets. */
  setupCredentials: string[];
  memoryMiB: number;
  processes: number;
}

/** A runtime with no setup, mounts or grants. */
export const DEFAULT_RUNTIME: Runtime = {
  id: "default",
  dockerSocket: null,
  dockerExecutable: null,
  platform: null,
  image: null,
  mounts: [],
  setup: null,
  allowNetwork: false,
  network: false,
  env: {},
  setupCredentials: [],
  memoryMiB: 6144,
  processes: 2048,
};

export interface RuntimeSetup {
  run: string;
  /** Globs whose change makes setup run again. Null means the usual manifests and lockfiles. */
  rerunOn: string[] | null;
  /**
   * True if `run` was generated from a loop's skills. No author wrote `rerunOn` then, so the runner derives the
   * inputs from the skills' commands. No digest covers this field.
   */
  installsSkills?: boolean;
}

/** Describes the image of a runtime and each exception that the operator granted. */
export function describeRuntime({ image, platform, network, setupCredentials }: Runtime): string {
  const parts = [
    platform,
    image
      ? `${image.reference} (${image.digest ?? "unpinned"})`
      : "the default image with the runner's toolchain (unpinned)",
    network && "with network for agents and checks",
    setupCredentials.length > 0 && `with ${setupCredentials.join(" and ")} in the container of setup`,
  ];
  return parts.filter(Boolean).join(", ");
}
