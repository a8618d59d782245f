import { HOME } from "../../sandbox/restrictions.ts";

const STATE_DIRECTORY = ".cache/loopwright";

/** Wheels of the build requirements that pip installs into an isolated build environment. */
export const WHEELHOUSE = `${HOME}/${STATE_DIRECTORY}/wheels`;
/** Carries the content of `/tmp` from one setup container to the next. */
export const SAVED_TMP = `${HOME}/${STATE_DIRECTORY}/tmp`;

/** Download caches, relative to `HOME`. A tool validates their entries by version or content hash. */
export const DOWNLOAD_CACHES = [
  WHEELHOUSE.slice(`${HOME}/`.length),
  ".npm",
  ".yarn/berry",
  ".bun/install/cache",
  ".cargo/registry",
  ".cargo/git",
  "go/pkg/mod",
  "go/pkg/sumdb",
  ".m2/repository",
  ".m2/wrapper",
  ".gradle/caches",
  ".gradle/wrapper",
  ".nuget/packages",
  ...["pnpm/store", "pnpm/.tools", "pnpm/package-manager-store", "uv/python"].map(
    (name) => `.local/share/${name}`,
  ),
  ...[
    "pip",
    "uv",
    "pypoetry/artifacts",
    "pypoetry/cache",
    "go-build",
    "composer",
    "deno",
    "yarn",
    "pnpm",
    "node",
    "node-gyp",
    "ms-playwright",
    "puppeteer",
    "Cypress",
    "electron",
    "prisma",
  ].map((name) => `.cache/${name}`),
];

/** Makes package managers use their caches without trying the network first. */
export const OFFLINE_ENV = {
  npm_config_offline: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
  pnpm_config_offline: "true",
  YARN_ENABLE_NETWORK: "0",
  PIP_NO_INDEX: "1",
  PIP_FIND_LINKS: WHEELHOUSE,
  UV_OFFLINE: "1",
  CARGO_NET_OFFLINE: "true",
  GOPROXY: "off",
  MAVEN_ARGS: "--offline",
};
