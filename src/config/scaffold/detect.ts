import { parse as parseToml } from "smol-toml";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import { isTestPath, TEST_PATTERNS } from "../../core/test-paths.ts";
import type { RepositoryView } from "../load-request.ts";
import { createGlobMatcher, listParentPaths } from "../../util/glob.ts";

/** The setup, build and test commands of a repository, as detected from its files. */
export interface DetectedProject {
  setup?: string;
  build?: string;
  test?: string;
  /** The writable globs, for a language that keeps source files in any directory. */
  writable?: string[];
  /** Workflow steps that install the toolchain on the runner. */
  toolchain: WorkflowStep[];
}

export type WorkflowStep =
  { uses: string; version: string; with: Record<string, string | boolean> } | { run: string };

type ProjectFileReader = (path: string) => Promise<string | undefined>;
type ProjectDetector = (
  readText: ProjectFileReader,
  files: string[],
) => DetectedProject | Promise<DetectedProject>;

const SETUP_NODE = { uses: "actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce", version: "v7.2.0" };
const SETUP_GO = { uses: "actions/setup-go@d8cbb8045d7f43706b9177cceb36c1f91a6644d5", version: "v7.1.0" };

// Rust is preinstalled on GitHub's runners.
const RUST_PROJECT: DetectedProject = {
  setup: "cargo fetch",
  test: "cargo test --offline",
  writable: ["**/*.rs"],
  toolchain: [],
};
const MAKE_PROJECT: DetectedProject = { test: "make test", toolchain: [] };
/** The last major version of pnpm that reads each old lockfile version. */
const PNPM_BY_LOCKFILE: Partial<Record<string, string>> = { 5: "7", 6: "8" };

export async function detectProject(
  repository: Pick<RepositoryView, "readFile">,
  files: string[],
): Promise<DetectedProject> {
  const readText: ProjectFileReader = async (path) => {
    const bytes = await repository.readFile(path);
    return bytes ? new TextDecoder().decode(bytes) : undefined;
  };
  const hasMakeTest = /^test:/m.test((await readText("Makefile")) ?? "");
  const detectors: [isApplicable: boolean, detect: ProjectDetector][] = [
    [files.includes("package.json"), detectNodeProject],
    [files.includes("go.mod"), detectGoProject],
    [files.includes("Cargo.toml"), (): DetectedProject => RUST_PROJECT],
    [files.some(isPythonManifest), detectPythonProject],
    [hasMakeTest, (): DetectedProject => MAKE_PROJECT],
    [files.some((path) => path.endsWith(".py") && isTestPath(path)), detectPythonProject],
  ];
  const projects = await Promise.all(
    detectors.filter(([isApplicable]) => isApplicable).map(async ([, detect]) => detect(readText, files)),
  ).catch((cause: unknown) => {
    throw new DiagnosticError(
      "CLI_USAGE",
      `package.json or pyproject.toml cannot be read (${getErrorMessage(cause)}). Fix the file.`,
    );
  });
  // Prefer a project that has tests, since a manifest may exist only for a formatter.
  const chosen = projects.find(({ test }) => test) ?? projects[0] ?? { toolchain: [] };
  // A Makefile gives the test command but no setup or toolchain, so take those from another project type.
  return chosen === MAKE_PROJECT
    ? { ...MAKE_PROJECT, ...projects.find((project) => project !== MAKE_PROJECT), test: MAKE_PROJECT.test }
    : chosen;
}

async function detectGoProject(readText: ProjectFileReader): Promise<DetectedProject> {
  const version = /^go (\d+\.\d+)/m.exec((await readText("go.mod")) ?? "")?.[1] ?? "stable";
  return {
    setup: "go mod download",
    test: "go test ./...",
    writable: ["**/*.go"],
    toolchain: [{ ...SETUP_GO, with: { "go-version": version, cache: false } }],
  };
}

async function detectNodeProject(readText: ProjectFileReader, files: string[]): Promise<DetectedProject> {
  const manifest = JSON.parse((await readText("package.json")) ?? "{}") as {
    scripts?: Record<string, string | undefined>;
    packageManager?: string;
  };
  const { scripts = {}, packageManager = "" } = manifest;
  const nodeVersion =
    /lts\/\w+|\d[\d.]*/.exec((await readText(".nvmrc")) ?? (await readText(".node-version")) ?? "")?.[0] ??
    "lts/*";
  const tool = files.includes("pnpm-lock.yaml") ? "pnpm" : files.includes("yarn.lock") ? "yarn" : "npm";
  const lockfileVersion =
    /^lockfileVersion: \W?(\d+)/.exec((await readText("pnpm-lock.yaml")) ?? "")?.[1] ?? "";
  const version = /@([\d.]+)/.exec(packageManager)?.[1] ?? PNPM_BY_LOCKFILE[lockfileVersion] ?? "latest";
  const isModernYarn = tool === "yarn" && files.includes(".yarnrc.yml");
  const hasDependencies = Object.keys(manifest).some((key) => /dependencies$|^workspaces$/i.test(key));
  const setup = {
    pnpm: "pnpm install --frozen-lockfile",
    yarn: isModernYarn ? "yarn install --immutable" : "yarn install --frozen-lockfile",
    npm: files.includes("package-lock.json")
      ? "npm ci"
      : hasDependencies
        ? "npm install --no-package-lock"
        : undefined,
  }[tool];
  const install = { run: isModernYarn ? "corepack enable" : `npm install --global ${tool}@${version}` };
  return {
    setup,
    build: scripts.build && `${tool} run build`,
    // Ignore the placeholder test script that `npm init` writes.
    test: scripts.test && !scripts.test.includes("no test specified") ? `${tool} test` : undefined,
    toolchain: [
      { ...SETUP_NODE, with: { "node-version": nodeVersion, "package-manager-cache": false } },
      ...(tool === "npm" ? [] : [install]),
    ],
  };
}

interface PyProject {
  project?: { "optional-dependencies"?: object };
  "dependency-groups"?: object;
  tool?: { poetry?: object };
}

const SETUP_PYTHON = {
  uses: "actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0",
  version: "v7.1.0",
};
const TEST_GROUP_PATTERN = /^(dev|tests?|testing)$/;
const REQUIREMENTS_FILE_PATTERN = /^requirements([\w-]*|\/(base|common|local|dev|tests?|testing))\.txt$/;
// The sandbox has ~/.local/bin first on its PATH.
const PIP_INSTALL = "~/.local/bin/pip install";
const POETRY_INSTALL_COMMANDS = [
  "python3 -m venv /tmp/poetry",
  "/tmp/poetry/bin/pip install poetry",
  "VIRTUAL_ENV=~/.local /tmp/poetry/bin/poetry install",
];

function isPythonManifest(path: string): boolean {
  return ["pyproject.toml", "setup.py"].includes(path) || REQUIREMENTS_FILE_PATTERN.test(path);
}

async function detectPythonProject(readText: ProjectFileReader, files: string[]): Promise<DetectedProject> {
  const version = /\d+\.\d+/.exec((await readText(".python-version")) ?? "")?.[0] ?? "3.13";
  const manifest = parseToml((await readText("pyproject.toml")) ?? "") as PyProject;
  const install = manifest.tool?.poetry
    ? [...POETRY_INSTALL_COMMANDS, `${PIP_INSTALL} pytest`]
    : buildPipCommands(manifest, files);
  return {
    setup: ["python3 -m venv ~/.local", ...install].join(" && "),
    test: "python -m pytest",
    toolchain: [{ ...SETUP_PYTHON, with: { "python-version": version } }],
  };
}

function buildPipCommands({ project, "dependency-groups": allGroups }: PyProject, files: string[]): string[] {
  const listTestGroups = (table: object = {}): string[] =>
    Object.keys(table).filter((name) => TEST_GROUP_PATTERN.test(name));
  const extras = listTestGroups(project?.["optional-dependencies"]);
  const groups = listTestGroups(allGroups).map((name) => `--group ${name}`);
  const editableInstall = extras.length > 0 ? `-e '.[${extras.join(",")}]'` : "-e .";
  const packages = [
    ...files.filter((path) => REQUIREMENTS_FILE_PATTERN.test(path)).map((path) => `-r ${path}`),
    ...(project || files.includes("setup.py") ? [editableInstall] : []),
    ...groups,
    "pytest",
  ];
  // The pip bundled with older Python versions does not support `--group`.
  return [
    ...(groups.length > 0 ? [`${PIP_INSTALL} --upgrade pip`] : []),
    `${PIP_INSTALL} ${packages.join(" ")}`,
  ];
}

const SOURCE_DIRECTORIES = ["src", "lib", "app", "apps", "packages", "crates", "cmd", "internal", "pkg"];
const BUILD_DIRECTORIES = ["dist", "build", "out"];

/** Returns the conventional source directories, build output directories and test globs that match `files`. */
export function detectProjectDirectories(files: string[]): Record<"sources" | "outputs" | "tests", string[]> {
  const paths = [...new Set(files.flatMap((path) => [path, ...listParentPaths(path)]))];
  const hasMatch = (pattern: string): boolean => paths.some(createGlobMatcher([pattern]));
  return {
    sources: SOURCE_DIRECTORIES.filter(hasMatch),
    outputs: BUILD_DIRECTORIES.filter(hasMatch),
    tests: TEST_PATTERNS.filter(hasMatch),
  };
}
