import { createHmac } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { MAX_REQUEST_MIB } from "../config/formats/endpoint/schema.ts";
import { MIB } from "../core/limits.ts";
import { isSameSecret, SIGNATURE_HEADER } from "../net/signature.ts";
import type { ConnectionState } from "./connection-limiter.ts";
import type { EndpointSigningKey } from "./config/settings.ts";
import type { SpooledBody } from "./spool.ts";

/** An unsigned response, which therefore determines no outcome. */
export interface PlainTextResponse {
  status: number;
  text: string;
}

export interface AuthenticatedClient {
  key: EndpointSigningKey;
  /** The secret of `key` that signed the request. It also signs the response. */
  secret: string;
  /** Equal for all duplicates of a request, whichever secret of `key` signed them. */
  fingerprint: string;
}

const TOO_LARGE_RESPONSE: PlainTextResponse = {
  status: 413,
  text: `A request may have at most ${MAX_REQUEST_MIB} MiB.`,
};
// One response for both failures, so that neither secret can be guessed separately.
const UNAUTHORIZED_RESPONSE: PlainTextResponse = {
  status: 401,
  text: `${SIGNATURE_HEADER} is missing or made with another secret, or the bearer token is missing or wrong.`,
};

export function getSignatureHeader({ headers }: IncomingMessage): string {
  return String(headers[SIGNATURE_HEADER] ?? "").replace(/^sha256=/, "");
}

/** Reads `request` into `body`, and finds the key that signed it. Does not parse the body. */
export async function readAndAuthenticate(
  request: IncomingMessage,
  keys: EndpointSigningKey[],
  body: SpooledBody,
  onStateChange: (state: ConnectionState) => void,
): Promise<AuthenticatedClient | PlainTextResponse> {
  if (Number(request.headers["content-length"]) > MAX_REQUEST_MIB * MIB) return TOO_LARGE_RESPONSE;
  const signature = getSignatureHeader(request);
  const bearer = /^Bearer (.*)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
  const verifiers = keys
    .filter(({ bearerToken }) => signature && (!bearerToken || isSameSecret(bearer, bearerToken)))
    .flatMap((key) => key.secrets.map((secret) => ({ key, secret, hmac: createHmac("sha256", secret) })));
  if (verifiers.length > 0) onStateChange("verifying");

  // Even a request that matches no key is read to its end. Otherwise the client would get a connection reset, not a
  // 401.
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_REQUEST_MIB * MIB) return TOO_LARGE_RESPONSE;
    for (const { hmac } of verifiers) hmac.update(chunk);
    if (verifiers.length > 0) await body.appendChunk(chunk);
  }
  const results = verifiers.map(({ hmac, ...verifier }) => ({ ...verifier, digest: hmac.digest("hex") }));
  const match = results.find(({ digest }) => isSameSecret(signature, digest));
  if (!match) return UNAUTHORIZED_RESPONSE;
  body.markAuthenticated();
  onStateChange("authenticated");
  const { digest: fingerprint } = results.find(({ key }) => key === match.key) ?? match;
  return { key: match.key, secret: match.secret, fingerprint };
}
