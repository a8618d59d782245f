import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { quoteShellWord } from "../../util/shell.ts";
import { OVERLAY_ROOT } from "../../sandbox/restrictions.ts";
import type { OverlayLayer } from "../overlay/layer.ts";
import { tryParseObject } from "./command-effect.ts";
import { WHEELHOUSE } from "./offline.ts";

interface PyProject {
  project?: { name?: unknown };
  tool?: { poetry?: { name?: unknown } };
  "build-system"?: { requires?: unknown; "build-backend"?: unknown };
}

const INSTALLED_DISTRIBUTION =
  /^(.+)\/lib\/python[\w.]+\/site-packages\/([\w.]+)-([\w.+!]+)\.dist-info\/METADATA$/;
/** Requirements that a build backend requests at build time, in addition to `build-system.requires`. */
const DYNAMIC_BUILD_REQUIREMENTS: [backend: RegExp, requirements: string[]][] = [
  [/^setuptools/, ["wheel"]],
  [/^(hatchling|pdm)/, ["editables"]],
  [/^scikit_build_core/, ["cmake", "ninja"]],
  [/^mesonpy/, ["ninja", "patchelf"]],
];

export function parsePyProject(text = ""): PyProject {
  return tryParseObject(parseToml, text) ?? {};
}

/** Returns what pip installs to build the project in `directory` of `base`. */
export function getBuildRequirements(base: OverlayLayer, directory: string): string[] {
  const { requires = ["setuptools>=40.8.0"], "build-backend": backend = "setuptools" } =
    parsePyProject(base.read(posix.join(directory, "pyproject.toml"))?.toString())["build-system"] ?? {};
  const dynamic = DYNAMIC_BUILD_REQUIREMENTS.find(([pattern]) => pattern.test(String(backend)))?.[1] ?? [];
  return [...(Array.isArray(requires) ? requires.map(String) : []), ...dynamic];
}

/**
 * Returns shell lines that download the wheels needed to install the Python distributions in `outputFiles` again.
 * pip cannot install from its own cache offline. `outputFiles` are relative to the overlay's root.
 */
export function createWheelhouseLines(
  outputFiles: ReadonlySet<string>,
  base: OverlayLayer,
  baseFiles: readonly string[],
): string[] {
  const projectNames = findProjectNames(outputFiles, base, baseFiles);
  // A project installed by name, as with `--find-links dist`. pip could prefer its released wheel to the Candidate's.
  const excludedNames = new Set<string>();
  const distributions = [...outputFiles].flatMap((path) => {
    const [, prefix, name = "", version] = INSTALLED_DISTRIBUTION.exec(path) ?? [];
    const isInstalledByName = !outputFiles.has(posix.join(path, "../direct_url.json"));
    const isProject = projectNames.has(normalizeName(name));
    if (prefix && isInstalledByName && isProject) excludedNames.add(normalizeName(name));
    const isFromIndex = isInstalledByName && !isProject;
    return prefix ? { prefix, requirement: `${name}==${version}`, isFromIndex } : [];
  });
  const projectFiles = baseFiles.filter((path) => /^([^/]+\/){0,2}(pyproject\.toml|setup\.py)$/.test(path));
  const buildRequirements = projectFiles.map((path) => getBuildRequirements(base, posix.dirname(path)));

  const downloadLines = [...Map.groupBy(distributions, ({ prefix }) => prefix)].flatMap(
    ([prefix, installed]) => {
      const python = outputFiles.has(`${prefix}/pyvenv.cfg`)
        ? quoteShellWord(`${OVERLAY_ROOT}/${prefix}/bin/python`)
        : "python3";
      const pinned = installed.filter(({ isFromIndex }) => isFromIndex).map(({ requirement }) => requirement);
      const argumentLists = [
        ...(pinned.length > 0 ? [["--no-deps", ...pinned]] : []),
        ...(pinned.length < installed.length ? buildRequirements.filter((list) => list.length > 0) : []),
      ];
      // A failure is not fatal here: the offline build on the base commit shows whether a wheel is missing.
      return [
        ...new Set(
          argumentLists.map(
            (list) =>
              `${python} -B -m pip wheel --quiet --wheel-dir ${WHEELHOUSE} ${list.map(quoteShellWord).join(" ")} || true`,
          ),
        ),
      ];
    },
  );
  // A build requirement may depend on the project.
  const removalLines = [...excludedNames].map(
    (name) =>
      `[ ! -d ${WHEELHOUSE} ] || find ${WHEELHOUSE} -iname '${name.replaceAll("_", "[._]")}-*' -delete`,
  );
  return [...downloadLines, ...removalLines];
}

/** Returns the normalized names of the repository's own distributions. */
function findProjectNames(
  outputFiles: ReadonlySet<string>,
  base: OverlayLayer,
  baseFiles: readonly string[],
): Set<string> {
  const declaredNames = baseFiles.flatMap((path): unknown[] => {
    if (!/(^|\/)(pyproject\.toml|setup\.(py|cfg))$/.test(path)) return [];
    const text = base.read(path)?.toString() ?? "";
    if (path.endsWith(".cfg")) return [/^name\s*[=:]\s*(\S+)/m.exec(text)?.[1]];
    if (path.endsWith(".py")) return [/\bsetup\([^]*?\bname\s*=\s*["']([\w.-]+)["']/.exec(text)?.[1]];
    const { project, tool } = parsePyProject(text);
    return [project?.name, tool?.poetry?.name];
  });
  // setup.py may compute the name. setuptools then records it in the source directory.
  const builtNames = [...outputFiles].map((path) =>
    path.includes("/site-packages/") ? undefined : /([\w.]+)\.egg-info\/PKG-INFO$/.exec(path)?.[1],
  );
  return new Set(
    [...declaredNames, ...builtNames].filter((name) => typeof name === "string").map(normalizeName),
  );
}

function normalizeName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, "_");
}
