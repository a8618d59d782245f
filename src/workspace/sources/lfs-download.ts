import { writeFile } from "node:fs/promises";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import { fetchWithProxy } from "../../net/client.ts";
import type { LfsObject } from "./source.ts";

/** GitHub's limit on the objects in one batch request. */
const MAX_BATCH_SIZE = 100;
const MEDIA_TYPE = "application/vnd.git-lfs+json";

interface BatchResponse {
  objects: {
    oid: string;
    error?: { message: string };
    actions?: { download?: { href: string; header?: Record<string, string> } };
  }[];
}

/** Uses the Git LFS batch API, so that neither git-lfs nor the repository's settings for it are needed. */
export async function downloadLfs(
  server: string,
  authorization: string | null,
  objects: LfsObject[],
  signal: AbortSignal,
): Promise<void> {
  const sendRequest = async (url: string, init: RequestInit): Promise<Response> => {
    const response = await fetchWithProxy(url, { ...init, signal, redirect: "follow" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
  };
  try {
    for (let start = 0; start < objects.length; start += MAX_BATCH_SIZE) {
      const batch = objects.slice(start, start + MAX_BATCH_SIZE);
      const body = JSON.stringify({
        operation: "download",
        transfers: ["basic"],
        objects: batch.map(({ oid, size }) => ({ oid, size })),
      });
      const headers = {
        accept: MEDIA_TYPE,
        "content-type": MEDIA_TYPE,
        ...(authorization && { authorization }),
      };
      const batchResponse = (await (
        await sendRequest(`${server}/objects/batch`, { method: "POST", headers, body })
      ).json()) as BatchResponse;
      for (const { oid, file } of batch) {
        const { actions, error } = batchResponse.objects.find((object) => object.oid === oid) ?? {};
        if (!actions?.download)
          throw new Error(`${oid}: ${error?.message ?? "the response has no download URL"}`);
        await writeFile(
          file,
          (await sendRequest(actions.download.href, { headers: actions.download.header })).body ?? "",
        );
      }
    }
  } catch (cause) {
    signal.throwIfAborted();
    throw new DiagnosticError(
      "CHECKOUT_FAILED",
      `Could not fetch Git LFS content from ${server} (${getErrorMessage(cause)}). Check that the objects were pushed, and the account's quota.`,
    );
  }
}
