import {
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
  type Dirent,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { createGlobMatcher, listParentPaths } from "../../util/glob.ts";
import { HOME } from "../../sandbox/restrictions.ts";
import { chownToSandboxUser } from "../../sandbox/user.ts";
import { OverlayLayer } from "../overlay/layer.ts";
import { DEPENDENCY_MANIFESTS } from "./manifests.ts";
import { DOWNLOAD_CACHES } from "./offline.ts";

const HOME_NAME = basename(HOME);
/** Caches, logs and update checks: a command writes other ones offline. */
const INCIDENTAL_PATH = /^home\/\.(cache|config|local\/state|yarnrc)$|\/(\.git|__pycache__|[^/]*\.log)$/;

export async function createOverrideLayer(
  scratch: string,
  overrides: Map<string, string>,
): Promise<OverlayLayer> {
  const layer = await OverlayLayer.create(scratch);
  for (const [path, content] of overrides) {
    mkdirSync(join(layer.workTree, dirname(path)), { recursive: true });
    writeFileSync(join(layer.workTree, path), content);
  }
  await chownToSandboxUser(layer.root);
  return layer;
}

/** Returns a layer with hard links to the files of `source` at `paths`. */
export async function createPartialLayer(
  scratch: string,
  source: OverlayLayer,
  paths: readonly string[],
): Promise<OverlayLayer> {
  const layer = await OverlayLayer.create(scratch);
  for (const path of paths.filter((path) => source.stat(path)?.isFile())) {
    mkdirSync(join(layer.workTree, dirname(path)), { recursive: true });
    linkSync(join(source.workTree, path), join(layer.workTree, path));
  }
  await chownToSandboxUser(layer.root);
  return layer;
}

/** Removes the files in the work tree of `layer`, except virtual environments and lockfiles. */
export function discardBuildOutput(layer: OverlayLayer, lowerLayers: readonly OverlayLayer[]): void {
  const isManifest = createGlobMatcher(DEPENDENCY_MANIFESTS);
  const clearDirectory = (directory: string): void => {
    for (const entry of readdirSync(join(layer.workTree, directory), { withFileTypes: true })) {
      const path = join(directory, entry.name);
      const absolutePath = join(layer.workTree, path);
      if (!entry.isDirectory()) {
        if (!isManifest(path)) rmSync(absolutePath);
      } else if (
        ![layer, ...lowerLayers].some((overlayLayer) => overlayLayer.hasFile(`${path}/pyvenv.cfg`))
      ) {
        clearDirectory(path);
        if (readdirSync(absolutePath).length === 0) rmdirSync(absolutePath);
      }
    }
  };
  if (layer.hasDirectory(".")) clearDirectory(".");
  layer.clearCache();
}

/** Moves the download caches out of `layer`, into a new layer. */
export async function extractCaches(scratch: string, layer: OverlayLayer): Promise<OverlayLayer> {
  const cacheLayer = await OverlayLayer.create(scratch);
  const paths = DOWNLOAD_CACHES.map((path) => `${HOME_NAME}/${path}`).filter((path) =>
    isRealDirectory(layer, path),
  );
  for (const path of paths) mkdirSync(join(cacheLayer.root, dirname(path)), { recursive: true });
  await chownToSandboxUser(cacheLayer.root);
  for (const path of paths) renameSync(join(layer.root, path), join(cacheLayer.root, path));

  // uv would reuse the wheels that it built from the base commit's sources.
  const uvCache = `${HOME_NAME}/.cache/uv`;
  for (const entry of paths.includes(uvCache) ? listDirectory(cacheLayer, uvCache) : []) {
    if (!entry.isDirectory() || !entry.name.startsWith("sdists-")) continue;
    for (const name of ["path", "editable"])
      rmSync(join(cacheLayer.root, uvCache, entry.name, name), { recursive: true, force: true });
  }
  return cacheLayer;
}

/**
 * Returns the `expectedFiles` that neither `actual` nor `lowerLayers` has, relative to the overlay's root.
 * A file counts as present if `actual` has another new file in the same top-level directory: its name may be random.
 */
export function findMissingFiles(
  expectedFiles: ReadonlySet<string>,
  actual: OverlayLayer,
  lowerLayers: readonly OverlayLayer[],
): string[] {
  const actualFiles = listOutputFiles(actual);
  const getGroup = (path: string): string => listParentPaths(path).slice(0, 2).at(-1) ?? "";
  const isInLowerLayer = (path: string): boolean =>
    lowerLayers.some(
      (layer) =>
        isRealDirectory(layer, dirname(path)) && lstatSync(join(layer.root, path), { throwIfNoEntry: false }),
    );
  const missing = Map.groupBy(
    [...expectedFiles.difference(actualFiles)].filter((path) => !isInLowerLayer(path)),
    getGroup,
  );
  const extra = Map.groupBy(actualFiles.difference(expectedFiles), getGroup);
  return [...missing].flatMap(([group, paths]) =>
    paths.length > (extra.get(group)?.length ?? 0) ? paths : [],
  );
}

/** Lists the non-empty files of `layer` outside caches and logs, relative to its root. */
export function listOutputFiles(layer: OverlayLayer): Set<string> {
  const files = new Set<string>();
  const caches = new Set(DOWNLOAD_CACHES.map((path) => `${HOME_NAME}/${path}`));
  const visitDirectory = (directory: string): void => {
    for (const entry of listDirectory(layer, directory)) {
      const path = join(directory, entry.name);
      if (caches.has(path) || INCIDENTAL_PATH.test(path)) continue;
      if (entry.isDirectory()) visitDirectory(path);
      else if (lstatSync(join(layer.root, path), { throwIfNoEntry: false })?.size) files.add(path);
    }
  };
  visitDirectory(".");
  return files;
}

/** Returns no entries if the directory is unreadable, or its name is not UTF-8. */
function listDirectory(layer: OverlayLayer, path: string): Dirent[] {
  try {
    return readdirSync(join(layer.root, path), { withFileTypes: true });
  } catch (error) {
    if (["EACCES", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

/** Returns true if `path`, relative to the root of `layer`, is a directory and has no symlink component. */
function isRealDirectory(layer: OverlayLayer, path: string): boolean {
  return [...listParentPaths(path), path].every((prefix) =>
    lstatSync(join(layer.root, prefix), { throwIfNoEntry: false })?.isDirectory(),
  );
}

/** Moves `.git` out of `layer`, into a new layer. Returns no layer if `layer` has no `.git`. */
export async function extractGitLayers(scratch: string, layer: OverlayLayer): Promise<OverlayLayer[]> {
  if (!layer.stat(".git")) return [];
  const gitLayer = await OverlayLayer.create(scratch);
  await chownToSandboxUser(gitLayer.root);
  renameSync(join(layer.workTree, ".git"), join(gitLayer.workTree, ".git"));
  layer.clearCache();
  return [gitLayer];
}
