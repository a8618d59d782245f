import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import {
  APP_ID,
  getAppPrivateKey,
  checkAppJwt,
  createInstallationToken,
  INSTALLATION_ID,
  generateToken,
} from "./github-app.ts";
import { queryDiscussion } from "./github-discussion.ts";
import { HostedRepository } from "./github-git.ts";
import { startHttpServer, type HttpHandler } from "./http-server.ts";
import {
  ApiError,
  Page,
  type TokenIdentity,
  type Permissions,
  type PullRequest,
  type EmulatorState,
} from "./github-api.ts";
import { createUserActions } from "./github-user-actions.ts";
import { getHeadCommit, toPullRequestJson, ROUTES } from "./github-rest.ts";
import { createTempDirectory } from "./temp-directory.ts";

export interface LoggedRequest {
  /** Such as `POST /repos/acme/app/pulls`, or `GET /acme/app/info/refs` for git. */
  line: string;
  token: string;
  /** Parsed, for the REST API. */
  body: unknown;
  at: number;
}

export interface GitHubFault {
  /** Tested against a request's `line`. */
  on: RegExp;
  /** The number of requests that the fault applies to. The default is 1. */
  times?: number;
  /** Awaited before the request is handled. */
  before?: () => unknown;
  /** Replaces the real response. "truncate" sends the headers of a success and then drops the connection. */
  response?: "drop" | "truncate" | { status: number; message?: string; headers?: Record<string, string> };
  /** Whether the request takes effect despite `response`. */
  isApplied?: boolean;
}

const API = "/api/v3";
const GRAPHQL = "/api/graphql";
export const ACTIONS_LOGIN = "github-actions[bot]";
export const APP_LOGIN = "loopwright-test[bot]";
const MAX_BODY_BYTES = 50 * 1024 * 1024;

export type EmulatedGitHub = Awaited<ReturnType<typeof startGitHub>>;

/** Starts a GitHub emulator on loopback, hosting a copy of the git repository at `from`. Git and the REST API share one
 * bare repository. It runs in this process, so start its clients asynchronously.
 */
export async function startGitHub({ repository, from }: { repository: string; from: string }) {
  const directory = createTempDirectory();
  const git = new HostedRepository(join(directory.path, "hosted.git"), from);
  const server = await startHttpServer(handle);
  const emulator: EmulatorState = {
    git,
    owner: repository.split("/")[0],
    webUrl: `${server.url}/${repository}`,
    pullRequests: [],
    issues: [],
    comments: [],
    settings: {
      permissions: { contents: "write", pull_requests: "write", issues: "write", members: "read" },
      actionsMayOpenPullRequests: true,
      listingLimit: 100_000,
    },
  };
  const token = generateToken();
  const identitiesByToken = new Map<string, TokenIdentity>();
  const lfs = new Map<string, string>();
  const requests: LoggedRequest[] = [];
  const faults: (GitHubFault & { times: number })[] = [];

  const extensions: { on: RegExp; handle: HttpHandler }[] = [];

  function findIdentity(presentedToken: string) {
    return presentedToken === token
      ? { login: ACTIONS_LOGIN, permissions: emulator.settings.permissions }
      : identitiesByToken.get(presentedToken);
  }

  function issueToken(identity: TokenIdentity) {
    const issued = generateToken();
    identitiesByToken.set(issued, identity);
    return issued;
  }

  function callApi({ line, token, body }: LoggedRequest, query: URLSearchParams) {
    if (/^(GET \S+\/installation|POST \/app\/.*)$/.test(line)) {
      checkAppJwt(token);
      if (line === `GET /repos/${repository}/installation`) return { id: INSTALLATION_ID };
      if (line !== `POST /app/installations/${INSTALLATION_ID}/access_tokens`)
        throw new ApiError(404, "Not Found");
      const installationPermissions = emulator.settings.permissions;
      const granted = createInstallationToken(
        (body as { permissions?: Permissions }).permissions ?? installationPermissions,
        installationPermissions,
      );
      identitiesByToken.set(granted.token, { login: APP_LOGIN, permissions: granted.permissions });
      return granted;
    }
    const identity = findIdentity(token);
    if (!identity) throw new ApiError(401, "Bad credentials");
    if (line === `POST ${GRAPHQL}` && /\bviewer\b/.test((body as { query: string }).query))
      return { data: { viewer: { login: identity.login } } };
    if (line === `POST ${GRAPHQL}` && /\bissueOrPullRequest\b/.test((body as { query: string }).query))
      return queryDiscussion(emulator, body as never, identity.login);
    for (const [route, handleRoute] of Object.entries(ROUTES)) {
      const match = new RegExp(`^${route.replace(" ", ` /repos/${RegExp.escape(repository)}`)}$`, "i").exec(
        line,
      );
      if (match) return handleRoute(emulator, { id: match[1], query, body: body as never, ...identity });
    }
    throw new ApiError(404, "Not Found");
  }

  function buildApiResponse(
    call: LoggedRequest,
    url: URL,
    size: number,
  ): [number, object | null, Record<string, string>?] {
    try {
      if (size > MAX_BODY_BYTES) throw new ApiError(422, "Sorry, your input was too large to process.");
      const result = callApi(call, url.searchParams);
      if (result instanceof Page)
        return [200, result.items, result.next ? buildNextPageLink(url, result.next) : {}];
      const isCreation = call.line.startsWith("POST") && url.pathname !== GRAPHQL;
      return [result === null ? 204 : isCreation ? 201 : 200, result];
    } catch (error) {
      const { status = 500, message, errors } = error as ApiError;
      return [status, { message, errors }];
    }
  }

  async function handle(request: IncomingMessage, bytes: Buffer, response: ServerResponse) {
    const url = new URL(request.url!, server.url);
    const isRest = url.pathname.startsWith(`${API}/`);
    const isApi = isRest || url.pathname === GRAPHQL;
    const path = decodeURIComponent(url.pathname.slice(isRest ? API.length : 0));
    const body: unknown = isApi && bytes.length > 0 ? JSON.parse(bytes.toString()) : {};
    const call = {
      line: `${request.method} ${path}`,
      token: parseToken(request, isApi),
      body,
      at: Date.now(),
    };
    requests.push(call);

    const fault = faults.find(({ on, times }) => times > 0 && on.test(call.line));
    if (fault) fault.times -= 1;
    await fault?.before?.();
    if (fault?.response) {
      if (fault.isApplied) buildApiResponse(call, url, bytes.length);
      if (fault.response === "drop") return response.destroy();
      if (fault.response === "truncate")
        return response
          .writeHead(200, { "content-type": "application/json" })
          .write("[", () => response.destroy());
      const { status, message = "Server Error", headers } = fault.response;
      return sendJson(response, status, { message }, headers);
    }
    if (extensions.some(({ on, handle }) => on.test(call.line) && handle(request, bytes, response) !== false))
      return;
    if (isApi) return sendJson(response, ...buildApiResponse(call, url, bytes.length));

    if (!findIdentity(call.token))
      return response.writeHead(401, { "www-authenticate": 'Basic realm="GitHub"' }).end();
    const route = new RegExp(`^/${RegExp.escape(repository)}(?:\\.git)?(/.+)$`).exec(path)?.[1];
    if (route === "/info/lfs/objects/batch") {
      const buildDownloadAction = (oid: string) => ({
        href: `${server.url}/${repository}/lfs/${oid}`,
        header: { authorization: request.headers.authorization },
      });
      const objects = JSON.parse(bytes.toString()).objects.map(({ oid }: { oid: string }) =>
        lfs.has(oid)
          ? { oid, actions: { download: buildDownloadAction(oid) } }
          : { oid, error: { code: 404, message: "Object does not exist" } },
      );
      return sendJson(response, 200, { objects });
    }
    if (route?.startsWith("/lfs/")) return response.end(lfs.get(route.slice("/lfs/".length)));
    return route ? git.serveHttp(route, request, bytes, response) : response.writeHead(404).end();
  }

  return {
    serverUrl: server.url,
    apiUrl: `${server.url}${API}`,
    token,
    /** The token that a workflow gets on a fork's pull request. */
    readOnlyToken: issueToken({
      login: ACTIONS_LOGIN,
      permissions: { contents: "read", pull_requests: "read", issues: "read" },
    }),
    createPersonalToken: (login: string) => issueToken({ login, permissions: emulator.settings.permissions }),
    appId: APP_ID,
    get appPrivateKey() {
      return getAppPrivateKey();
    },
    /** The bare repository, for a test to read or change with git. */
    gitDirectory: git.path,
    settings: emulator.settings,
    pullRequests: emulator.pullRequests,
    issues: emulator.issues,
    ...createUserActions(emulator),
    /** Serializes a pull request as the API and webhooks do. */
    toPullRequestJson: (pullRequest: PullRequest) => toPullRequestJson(emulator, pullRequest),
    /** Git LFS content by its id. */
    lfs,
    requests,
    /** Returns the POST, PATCH and DELETE requests to the repository. */
    listWriteRequests: () => requests.filter(({ line }) => /^(POST|PATCH|DELETE) \/repos\//.test(line)),
    injectFault: (fault: GitHubFault) => void faults.push({ times: 1, ...fault }),
    /** Adds a handler for requests whose `line` matches `on`. If `handle` returns false, the next route applies. */
    addRoute: (on: RegExp, handle: HttpHandler) => void extensions.push({ on, handle }),
    /** Returns the head commit of `pullRequest`, by default the first one. */
    getPublishedCommit(pullRequest: PullRequest = emulator.pullRequests[0]) {
      if (!pullRequest) throw new Error("No pull request was opened.");
      const commit = getHeadCommit(emulator, pullRequest);
      const [tree, parent, ...message] = git
        .runForText(["show", "-s", "--format=%T%n%P%n%B", commit])
        .split("\n");
      return {
        commit,
        tree,
        parent,
        message: message.join("\n"),
        /** Each path's mode. */
        files: Object.fromEntries(git.listTree(tree, "-r").map(({ path, mode }) => [path, mode])),
        read: (path: string) => git.runForBytes(["cat-file", "blob", `${tree}:${path}`]),
      };
    },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      directory[Symbol.dispose]();
    },
  };
}

function parseToken({ headers }: IncomingMessage, isApi: boolean) {
  const [scheme, value = ""] = (headers.authorization ?? "").split(" ");
  if (isApi) return /^(token|bearer)$/i.test(scheme) ? value : "";
  return /^x-access-token:(.*)$/.exec(Buffer.from(value, "base64").toString())?.[1] ?? "";
}

function buildNextPageLink(url: URL, page: number) {
  const next = new URL(url);
  next.searchParams.set("page", String(page));
  return { link: `<${next}>; rel="next"` };
}

function sendJson(
  response: ServerResponse,
  status: number,
  data: object | null,
  headers?: Record<string, string>,
) {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
  response.end(data && JSON.stringify(data));
}
