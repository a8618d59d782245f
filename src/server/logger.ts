import type { CredentialVault } from "../vault/vault.ts";
import type { EndpointResponse } from "./request-handler.ts";

export type ServerLogger = (event: "request" | "dropped" | "stopping" | "stopped", fields?: object) => void;

/** Creates a logger that writes one redacted line of JSON for each event. */
export function createServerLogger(write: (line: string) => void, vault: CredentialVault): ServerLogger {
  return (event, fields) => {
    const json = JSON.stringify(vault.redactData({ at: new Date(), event, ...fields }));
    // The terminal's sanitizer escapes this Actions command prefix in a way that would make the JSON invalid.
    write(json.replaceAll("##[", "##\\u005b"));
  };
}

/** Returns the log fields of `response`. They contain no data from an unauthenticated client. */
export function buildLogFields(response: EndpointResponse): object {
  const { client } = response;
  const signer = client && { key: client.key.name, secret: client.key.secrets.indexOf(client.secret) + 1 };
  if ("status" in response) return { status: response.status, ...signer, reason: response.text };
  const { envelope, repository } = response.summary;
  const { outcome, externalUrl, reason } = response.receipt;
  const { kind, runId } = envelope;
  return {
    status: 200,
    ...signer,
    kind,
    runId,
    repository,
    outcome,
    externalUrl,
    reason,
    isCopy: response.isCopy,
    stack: response.stack,
  };
}
