import { isDeepStrictEqual } from "node:util";
import type { SignedEndpoint } from "../../core/plan.ts";
import { parseJsonOrNull } from "../../net/body.ts";
import { sendPostOnce, type HttpPostResponse } from "../../net/post.ts";
import { hasValidSignature, SIGNATURE_HEADER, buildSignedHeaders } from "../../net/signature.ts";
import type { CredentialConsumer, CredentialVault } from "../../vault/vault.ts";
import { validateMessage } from "../protocol/validate-message.ts";
import type { ProtocolMessage, ProtocolMessageName } from "../protocol/validators.ts";

export interface SignedRequestOptions<Name extends ProtocolMessageName> {
  endpoint: SignedEndpoint;
  consumer: CredentialConsumer;
  vault: CredentialVault;
  body: Buffer;
  /** The schema and size limit of the response. Each key that it shares with `echoes` must have the same value. */
  expected: { name: Name; maxBytes: number; echoes: object };
  signal?: AbortSignal;
}

/** A `problem` consists of full sentences: the cause, then the remedy. */
export type SignedResponse<T> =
  | { state: "verified"; message: T }
  | { state: "unsent" | "unanswered"; problem: string }
  | { state: "invalid"; problem: string; status: number; isAuthenticationFailure: boolean };

/** Sends one signed request. The response is `verified` only if it is signed and echoes the request's ids. */
export async function sendSignedRequest<Name extends ProtocolMessageName>(
  options: SignedRequestOptions<Name>,
): Promise<SignedResponse<ProtocolMessage<Name>>> {
  const { endpoint, consumer, vault, body, expected, signal } = options;
  const { url, timeoutMs, authCredentialRef } = endpoint;
  const secret = vault.getSecret(endpoint.signingCredentialRef, consumer);
  const headers = buildSignedHeaders(body, secret);
  if (authCredentialRef) headers.authorization = `Bearer ${vault.getSecret(authCredentialRef, consumer)}`;

  const result = await sendPostOnce({
    url,
    headers,
    body,
    maxReplyBytes: expected.maxBytes,
    timeoutMs,
    signal,
  });
  const formatProblem = (text: string): string =>
    vault.redactText(`The endpoint "${endpoint.id}" (${url}) ${text}`);
  if (result.state === "answered") {
    const validation = verifyResponse(result, secret, options);
    if ("message" in validation) return { state: "verified", ...validation };
    const { problem, isAuthenticationFailure = false } = validation;
    return {
      state: "invalid",
      problem: formatProblem(problem),
      status: result.status,
      isAuthenticationFailure,
    };
  }
  const problem =
    result.state === "unsent"
      ? `could not be reached: ${result.cause}. Check its URL, and that it is running.`
      : `gave no answer: ${result.cause}. See its log, or raise its timeoutMs.`;
  return { state: result.state, problem: formatProblem(problem) };
}

function verifyResponse<Name extends ProtocolMessageName>(
  { status, headers, body }: HttpPostResponse,
  secret: string,
  { endpoint, expected }: SignedRequestOptions<Name>,
): { message: ProtocolMessage<Name> } | { problem: string; isAuthenticationFailure?: boolean } {
  const secretRemedy = `Give it the same signing secret as the credential "${endpoint.signingCredentialRef}"`;
  if (status === 401 || status === 403) {
    const remedy = `${secretRemedy}, and check authCredentialRef.`;
    return {
      problem: `responded with HTTP ${status}: the signing secrets or the bearer tokens differ. ${remedy}`,
      isAuthenticationFailure: true,
    };
  }
  if (status >= 300 && status < 400)
    return { problem: "responded with a redirect, which is never followed. Use its final URL." };
  if (status !== 200)
    return { problem: `responded with HTTP ${status}, not 200. Check its URL, and see its log.` };
  if (!/^application\/json\s*(;|$)/i.test(headers.get("content-type") ?? "")) {
    return { problem: "did not respond with application/json. Check its URL." };
  }
  if (!body) return { problem: `responded with more than ${expected.maxBytes} bytes. Shorten its response.` };
  if (!hasValidSignature(body, headers.get(SIGNATURE_HEADER) ?? "", secret)) {
    return {
      problem: `responded without a valid signature. ${secretRemedy}.`,
      isAuthenticationFailure: headers.has(SIGNATURE_HEADER),
    };
  }
  const validation = validateMessage(expected.name, parseJsonOrNull(body));
  if ("problem" in validation)
    return { problem: `sent a malformed response: ${validation.problem}. Correct the endpoint.` };
  const mismatchedKey = findMismatchedKey(validation.message, expected.echoes);
  return mismatchedKey
    ? {
        problem: `responded to another request: ${mismatchedKey} differs. The response must echo the request's value.`,
      }
    : validation;
}

/** Returns the first key that has different values in `reply` and `echoes`, if any. */
export function findMismatchedKey(reply: object, echoes: object): string | undefined {
  const values = new Map<string, unknown>(Object.entries(reply));
  return Object.entries(echoes).find(
    ([key, value]) => values.has(key) && !isDeepStrictEqual(values.get(key), value),
  )?.[0];
}
