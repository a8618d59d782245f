import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { createSandboxError } from "./docker.ts";
import { HOME } from "./restrictions.ts";

/** The host's tools that are available in a container. */
export interface Toolchain {
  /** Mounted read-only, each at its own path. */
  mounts: string[];
  /** Private directories inside `mounts`. An empty tmpfs is mounted over each. */
  maskedPaths: string[];
  env: Record<string, string>;
}

const ETC_FILES = [
  "alternatives",
  "ld.so.cache",
  "os-release",
  "protocols",
  "services",
  "mime.types",
  "fonts",
  "ssl/certs",
  "ssl/openssl.cnf",
  "maven/m2.conf",
  "maven/logging",
  "perl",
  "php",
];
const VERSIONED_ETC_FILES = /^(java-|python3)/;
const HOME_BINS = [".local/bin", ".cargo/bin", "go/bin", "bin"].map((path) => `${HOME}/${path}`);
const SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export interface ToolchainRequest {
  hostEnv: NodeJS.ProcessEnv;
  /** The operator's own mounts. */
  mounts: string[];
  /** The config of a named image, which has its own tools. Null for the default image. */
  image: { Env?: string[] | null } | null;
  /** Directories that hold credentials or the user's own clone. */
  privateDirectories: string[];
}

export function resolveToolchain({
  hostEnv,
  mounts: grantedMounts,
  image,
  privateDirectories,
}: ToolchainRequest): Toolchain {
  const missingMount = grantedMounts.find((path) => !existsSync(path));
  if (missingMount)
    throw createSandboxError(
      `The mount ${missingMount} does not exist on this machine. Create that path, or remove it from \`mounts\`.`,
    );

  const hostTools = image ? { mounts: [], env: {} } : findHostTools(hostEnv);
  const mounts = [...new Set([...hostTools.mounts, ...grantedMounts])];
  const isMounted = (path: string): boolean => isInsideAnyDirectory(mounts, path);
  const hostPath = (hostEnv.PATH ?? "").split(delimiter).filter(isMounted);
  const imagePath =
    image?.Env?.find((assignment) => assignment.startsWith("PATH="))?.slice("PATH=".length) ?? SYSTEM_PATH;
  const toolVariables = Object.entries(hostTools.env).filter(([, path]) => isMounted(path));
  const maskedPaths = privateDirectories
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => isMounted(path) && !mounts.includes(path));

  const PATH = [...new Set([...HOME_BINS, ...hostPath, ...imagePath.split(":")])].join(":");
  return { mounts, maskedPaths, env: { ...Object.fromEntries(toolVariables), PATH } };
}

export function isInsideAnyDirectory(directories: readonly string[], path: string): boolean {
  return directories.some((directory) => `${path}/`.startsWith(`${directory}/`));
}

function findHostTools(env: NodeJS.ProcessEnv): Pick<Toolchain, "mounts" | "env"> {
  const home = env.HOME ?? "/nonexistent";
  const rustup = env.RUSTUP_HOME ?? join(home, ".rustup");
  const directories = [
    "/usr",
    env.RUNNER_TOOL_CACHE ?? "/opt/hostedtoolcache",
    join(env.CARGO_HOME ?? join(home, ".cargo"), "bin"),
    rustup,
    // pnpm/action-setup points PNPM_HOME at the .bin beside the package.
    (env.PNPM_HOME ?? "").replace(/\/node_modules\/\.bin$/, "/node_modules"),
  ];
  const etcFiles = [...ETC_FILES, ...readdirSync("/etc").filter((name) => VERSIONED_ETC_FILES.test(name))];
  const mounts = [...directories, ...etcFiles.map((name) => `/etc/${name}`)];
  return {
    mounts: mounts.filter((path) => isAbsolute(path) && path !== home && existsSync(path)),
    env: { RUSTUP_HOME: rustup, JAVA_HOME: env.JAVA_HOME ?? "", LD_LIBRARY_PATH: getPythonLibraryPath(env) },
  };
}

/** The Python of actions/setup-python finds its shared library only through this variable. */
function getPythonLibraryPath(env: NodeJS.ProcessEnv): string {
  return env.pythonLocation ? join(env.pythonLocation, "lib") : "";
}

/** Returns the proxy variables for a container with network. A URL with a password is a credential, and is omitted. */
export function getProxyEnv(env: NodeJS.ProcessEnv): Record<string, string> {
  const names = ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [name, name.toUpperCase()]);
  return Object.fromEntries(
    names.flatMap((name) => (env[name] && !env[name].includes("@") ? [[name, env[name]]] : [])),
  );
}
