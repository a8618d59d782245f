import { createHash } from "node:crypto";
import { createReadStream, lstatSync, readFileSync } from "node:fs";
import { chmod, mkdir, mkdtemp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { SUBMODULE_MODE } from "../../core/candidate.ts";
import { DiagnosticError } from "../../core/diagnostic.ts";
import type { CheckoutOptions } from "../../core/plan.ts";
import { chownToSandboxUser } from "../../sandbox/user.ts";
import { Git, joinNulTerminated } from "../git/git.ts";
import { OverlayLayer, type ExternalContent } from "../overlay/layer.ts";
import type { RepositorySource } from "./source.ts";

interface CheckedOutRepository {
  git: Git;
  source: RepositorySource;
  commit: string;
  workTree: string;
}

const MAX_POINTER_BYTES = 1024;

/** Fetches the submodules and Git LFS content that `options` request, into a separate layer. */
export async function fetchExternalContent(
  rootRepository: CheckedOutRepository,
  options: CheckoutOptions,
  scratch: string,
  signal: AbortSignal,
): Promise<ExternalContent | null> {
  if (!options.submodules && !options.lfs) return null;
  const layer = await OverlayLayer.create(scratch);

  const fetchRecursively = async (
    repository: CheckedOutRepository,
    destination: string,
  ): Promise<string[]> => {
    if (options.lfs) await fetchLfs(repository, destination);
    const submodules = options.submodules ? await listSubmodules(repository) : [];
    for (const { path, url, commit } of submodules) {
      const source = repository.source.getSubmoduleSource(path, url);
      const workTree = join(destination, path);
      const git = await Git.init(await mkdtemp(join(scratch, "submodule-")));
      await source.fetchCommit(git, commit, 1);
      await mkdir(workTree, { recursive: true });
      await git.checkOut(commit, workTree, signal);
      await fetchRecursively({ git, source, commit, workTree }, workTree);
    }
    return submodules.map(({ path }) => path);
  };
  const submodules = new Set(await fetchRecursively(rootRepository, layer.workTree));
  await chownToSandboxUser(layer.root);
  return { layer, submodules };
}

/** Returns the submodules that have both a gitlink in the index and a URL in `.gitmodules`. */
async function listSubmodules({
  git,
  commit,
}: CheckedOutRepository): Promise<{ path: string; url: string; commit: string }[]> {
  const listing = await git.runForFields(
    ["config", "-z", "--no-includes", "--blob", `${commit}:.gitmodules`, "--list"],
    { allowedExitCodes: [128] },
  );
  const settings = new Map(listing.map((line) => line.split("\n", 2) as [string, string]));
  const urls = new Map(
    [...settings]
      .filter(([key]) => key.endsWith(".path"))
      .map(([key, path]) => [path, settings.get(key.replace(/path$/, "url"))]),
  );
  return (await git.listIndex()).flatMap(({ path, mode, id }) => {
    const url = urls.get(path);
    return mode === SUBMODULE_MODE && url ? { path, url, commit: id } : [];
  });
}

async function fetchLfs({ git, source, workTree }: CheckedOutRepository, destination: string): Promise<void> {
  const paths = await git.runForFields(["ls-files", "-z", "--", ":(attr:filter=lfs)"], { workTree });
  const objects = paths.flatMap((path) => {
    const stats = lstatSync(join(workTree, path));
    const text =
      stats.isFile() && stats.size <= MAX_POINTER_BYTES ? readFileSync(join(workTree, path), "latin1") : "";
    const [, oid, size] = /^version .*\noid sha256:([0-9a-f]{64})\nsize (\d+)\n/.exec(text) ?? [];
    return oid ? { path, oid, size: Number(size), file: join(destination, path), mode: stats.mode } : [];
  });
  if (objects.length === 0) return;

  for (const { file } of objects) await mkdir(dirname(file), { recursive: true });
  await source.fetchLfs(objects);
  for (const { path, oid, file, mode } of objects) {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
    if (hash.digest("hex") !== oid)
      throw new DiagnosticError(
        "CHECKOUT_FAILED",
        `The Git LFS content of ${path} does not match its pointer's hash. Push the object again.`,
      );
    await chmod(file, mode);
  }
  // Otherwise the agent's `git status` would show each file as modified.
  await git.run(["update-index", "--skip-worktree", "-z", "--stdin"], {
    workTree,
    input: joinNulTerminated(objects.map(({ path }) => path)),
  });
}
