import type { EmulatedGitHub } from "./github.ts";
import { startHttpServer } from "./http-server.ts";

export interface StoredArtifact {
  id: number;
  name: string;
  workflowRunId: number;
  attempt: number;
  zip: Buffer;
  isFinal: boolean;
  /** A test may change these. */
  branch: string;
  isFromFork: boolean;
}

const REPOSITORY_ID = 7;
const SERVICE = "/twirp/github.actions.results.api.v1.ArtifactService/";

/** Starts a fake of the runner's artifact service and its blob store, and adds their REST routes to `github`. */
export async function startArtifactService(github: EmulatedGitHub) {
  let stored: StoredArtifact[] = [];
  let lastId = 0;
  const blocks = new Map<string, Buffer>();
  const settings = { mayReadActions: true };
  const getBlobUrl = ({ id }: StoredArtifact) => `${server.url}/account/container/${id}.zip`;

  function handleServiceCall(method: string, body: Record<string, string>): [number, object] {
    const [workflowRunId, attempt] = body.workflow_run_backend_id.split("-").map(Number);
    const visible = stored.filter((candidate) => candidate.workflowRunId === workflowRunId);
    const namedArtifact = visible.findLast(({ name }) => name === body.name);
    switch (method) {
      case "CreateArtifact": {
        if (namedArtifact?.attempt === attempt)
          return [
            409,
            { code: "already_exists", msg: "an artifact with this name already exists on the workflow run" },
          ];
        const origin = { workflowRunId, attempt, branch: "main", isFromFork: false };
        stored.push({ id: ++lastId, name: body.name, zip: Buffer.alloc(0), isFinal: false, ...origin });
        return [200, { ok: true, signed_upload_url: getBlobUrl(stored.at(-1)!) }];
      }
      case "FinalizeArtifact":
        namedArtifact!.isFinal = true;
        return [200, { ok: true, artifact_id: String(namedArtifact!.id) }];
      case "ListArtifacts": {
        const artifacts = visible
          .filter(({ id, isFinal }) => isFinal && (!body.id_filter || body.id_filter === String(id)))
          .map(({ id, name, zip }) => ({
            ...body,
            id_filter: undefined,
            database_id: String(id),
            name,
            size: String(zip.length),
          }));
        return [200, { artifacts }];
      }
      default:
        return [200, { signed_url: getBlobUrl(namedArtifact!) }];
    }
  }

  const server = await startHttpServer((request, bytes, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://host");
    if (pathname.startsWith(SERVICE)) {
      const [status, responseBody] = handleServiceCall(
        pathname.slice(SERVICE.length),
        JSON.parse(bytes.toString()),
      );
      return response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify(responseBody));
    }
    const artifact = stored.find((candidate) => getBlobUrl(candidate).endsWith(pathname))!;
    if (request.method === "GET")
      return response.writeHead(200, { "content-type": "application/zip" }).end(artifact.zip);
    if (searchParams.get("comp") === "block") blocks.set(searchParams.get("blockid")!, bytes);
    else
      artifact.zip = Buffer.concat(
        [...bytes.toString().matchAll(/<Latest>(.*?)</g)].map(([, id]) => blocks.get(id)!),
      );
    return response.writeHead(201).end();
  });

  github.addRoute(/^GET \S+\/actions\/artifacts/, (request, _, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://host");
    const sendJson = (status: number, data: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(data));
    if (!settings.mayReadActions) return sendJson(403, { message: "Resource not accessible by integration" });
    const requested = stored.find(({ id }) => pathname.endsWith(`/${id}/zip`));
    if (requested) return response.writeHead(302, { location: getBlobUrl(requested) }).end();
    const artifacts = stored
      .filter(({ name, isFinal }) => isFinal && name === searchParams.get("name"))
      .map(({ id, name, workflowRunId, branch, isFromFork }) => ({
        id,
        name,
        expired: false,
        workflow_run: {
          id: workflowRunId,
          repository_id: REPOSITORY_ID,
          head_repository_id: REPOSITORY_ID + Number(isFromFork),
          head_branch: branch,
        },
      }));
    return sendJson(200, { total_count: artifacts.length, artifacts });
  });

  return {
    settings,
    listArtifacts: () => stored,
    removeArtifacts: (shouldRemove: (artifact: StoredArtifact) => boolean) =>
      void (stored = stored.filter((candidate) => !shouldRemove(candidate))),
    /** Returns the environment variables that the runner sets for `attempt` of `workflowRunId`. */
    getEnv(workflowRunId: number, attempt: number) {
      const claims = { scp: `Actions.Results:${workflowRunId}-${attempt}:job` };
      return {
        GITHUB_RUN_ID: String(workflowRunId),
        GITHUB_RUN_ATTEMPT: String(attempt),
        // The client treats any other host as an Enterprise Server. git resolves this one to loopback by itself.
        GITHUB_SERVER_URL: github.serverUrl.replace("127.0.0.1", "github.localhost"),
        ACTIONS_RESULTS_URL: server.url,
        ACTIONS_RUNTIME_TOKEN: `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`,
      };
    },
    [Symbol.asyncDispose]: server[Symbol.asyncDispose],
  };
}
