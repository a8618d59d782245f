import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { DiagnosticError } from "../../core/diagnostic.ts";
import { retryOnError } from "../../util/backoff.ts";
import { HostToolError } from "../../sandbox/host-tool.ts";
import { Git } from "../git/git.ts";
import {
  buildFetchCommitArgs,
  formatDepthOption,
  FETCH_ARGS,
  FETCH_CONFIG,
  createNotOnBranchError,
  buildSourceEnv,
  createUnknownRevisionError,
  type ResolvedRevision,
  type RepositorySource,
} from "./source.ts";

export interface RemoteSourceOptions {
  url: string;
  token: string;
  /** The commit that `HEAD` resolves to: the one that the workflow runs on. */
  head: string;
  scratch: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Most bases are recent, so the whole history is fetched only if they are not. */
const SEARCH_DEPTHS = [256, 0];
const RETRY_DELAYS_MS = [1000, 1000];
const PERMANENT_FAILURE_PATTERN =
  /Authentication failed|could not read Username|not found|not our ref|error: 40[134]/i;

function formatBasicAuth(token: string): string {
  return `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
}

/** Runs git commands that reach the remote. The token stays in git's environment, and is never written to disk. */
export function createRemoteGitRunner({
  url,
  token,
  env,
  signal,
}: Omit<RemoteSourceOptions, "head">): (git: Git, args: string[]) => Promise<string> {
  const authorization = token
    ? { [`http.${url}.extraHeader`]: `Authorization: ${formatBasicAuth(token)}` }
    : {};
  const options = {
    env: buildSourceEnv(env),
    signal,
    config: {
      ...FETCH_CONFIG,
      "credential.helper": "",
      "http.lowSpeedLimit": "1",
      "http.lowSpeedTime": "60",
      ...authorization,
    },
  };
  const isTransient = (error: unknown): boolean =>
    error instanceof HostToolError && !PERMANENT_FAILURE_PATTERN.test(error.message);
  return (git, args) =>
    retryOnError(() => git.runForText(args, options), isTransient, { delaysMs: RETRY_DELAYS_MS }).catch(
      (cause: unknown) => {
        if (!(cause instanceof HostToolError)) throw cause;
        const remedy = PERMANENT_FAILURE_PATTERN.test(cause.message)
          ? "Check that the commit exists, and that `github-token` has `contents: read`."
          : "Check GitHub's status and the proxy, and run again.";
        throw new DiagnosticError("CHECKOUT_FAILED", `Could not read ${url} (${cause.message}). ${remedy}`);
      },
    );
}

/** A repository on GitHub. */
export function createRemoteSource(remote: RemoteSourceOptions): RepositorySource {
  const { url, token, head, scratch, signal } = remote;
  const runRemoteGit = createRemoteGitRunner(remote);
  const noRepository = new Git("/dev/null");

  /** Returns the commits reachable from `refspecs` whose ids start with `prefix`. No tree or file is fetched. */
  const searchCommits = async (refspecs: string[], prefix: string): Promise<string[]> => {
    const history = await Git.init(await mkdtemp(join(scratch, "history-")));
    for (const depth of SEARCH_DEPTHS) {
      await runRemoteGit(history, [
        ...FETCH_ARGS,
        "--filter=tree:0",
        formatDepthOption(depth),
        "--",
        url,
        ...refspecs,
      ]);
      const matches = (await history.runForText(["rev-list", "--all"]))
        .split("\n")
        .filter((id) => id.startsWith(prefix));
      if (matches.length > 0) return matches;
    }
    return [];
  };

  return {
    withSignal: (extraSignal) =>
      createRemoteSource({ ...remote, signal: AbortSignal.any([signal, extraSignal]) }),

    async resolveRevision(revision, branch): Promise<ResolvedRevision> {
      const names = [
        `refs/tags/${revision}^{}`,
        `refs/tags/${revision}`,
        `refs/heads/${revision}`,
        `${revision}^{}`,
        revision,
      ];
      const target = `refs/heads/${branch ?? ""}`;
      // The server lists every ref of the requested kinds, and a repository can have very many tags.
      const kinds = /^(HEAD|refs\/heads\/.*|[0-9a-fA-F]{40})$/.test(revision)
        ? ["--heads"]
        : ["--heads", "--tags"];
      const listing = await runRemoteGit(noRepository, ["ls-remote", ...kinds, "--", url, ...names, target]);
      const refs = new Map(
        listing.split("\n").map((line) => line.split("\t").reverse() as [string, string]),
      ).set("HEAD", head);
      if (branch !== null && !refs.has(target)) {
        throw new DiagnosticError(
          "TARGET_MISMATCH",
          `${url} has no branch "${branch}". Correct \`publication.targetBranch\`.`,
        );
      }

      const refCommit = names.map((name) => refs.get(name)).find(Boolean);
      const id = /^[0-9a-f]{40}$/i.test(revision)
        ? revision.toLowerCase()
        : (refCommit ?? revision.toLowerCase());
      if (!/^[0-9a-f]{4,40}$/.test(id)) throw createUnknownRevisionError(revision, url);
      if (id.length === 40 && (branch === null || id === refs.get(target)))
        return { commit: id, warnings: [] };

      const refspecs = (branch === null ? ["refs/heads/*", "refs/tags/*"] : [target]).map(
        (ref) => `+${ref}:${ref}`,
      );
      const [commit, secondMatch] = await searchCommits(refspecs, id);
      if (!commit && branch !== null) throw createNotOnBranchError(revision, branch);
      if (!commit || secondMatch) throw createUnknownRevisionError(revision, url);
      return { commit, warnings: [] };
    },

    async findBranchCommit(branch): Promise<string | null> {
      const ref = `refs/heads/${branch}`;
      const listing = await runRemoteGit(noRepository, ["ls-remote", "--heads", "--", url, ref]);
      return (
        listing
          .split("\n")
          .find((line) => line.endsWith(`\t${ref}`))
          ?.split("\t")[0] ?? null
      );
    },

    async fetchCommit(destination, commit, depth): Promise<void> {
      await runRemoteGit(destination, buildFetchCommitArgs(url, commit, depth));
    },

    async getDefaultBranch(): Promise<string> {
      const listing = await runRemoteGit(noRepository, ["ls-remote", "--symref", "--", url, "HEAD"]);
      return /^ref: refs\/heads\/(\S+)/.exec(listing)?.[1] ?? "main";
    },

    getSubmoduleSource(path, submoduleUrl): RepositorySource {
      const { origin, hostname } = new URL(url);
      const sshPrefix = new RegExp(`^(ssh://)?git@${RegExp.escape(hostname)}[:/]`);
      const resolvedUrl = URL.parse(
        submoduleUrl.replace(sshPrefix, `${origin}/`),
        /^\.\.?\//.test(submoduleUrl) ? `${url}/` : undefined,
      );
      // The repository controls this URL, so the token is sent only to the server that issued it.
      if (resolvedUrl?.origin === origin) return createRemoteSource({ ...remote, url: resolvedUrl.href });
      if (resolvedUrl?.protocol === "https:")
        return createRemoteSource({ ...remote, url: resolvedUrl.href, token: "" });
      throw new DiagnosticError(
        "CHECKOUT_FAILED",
        `The submodule ${path} is neither on this server nor at an https URL. Change its URL in .gitmodules.`,
      );
    },

    async fetchLfs(objects): Promise<void> {
      const { downloadLfs } = await import("./lfs-download.ts");
      await downloadLfs(
        `${url.replace(/(\.git)?\/?$/, ".git")}/info/lfs`,
        token ? formatBasicAuth(token) : null,
        objects,
        signal,
      );
    },
  };
}
