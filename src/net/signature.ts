import { createHmac, hash, timingSafeEqual } from "node:crypto";

export const SIGNATURE_HEADER = "x-loopwright-signature";

function computeSignature(body: Buffer, secret: string): string {
  return createHmac("sha256", secret).update(body).digest("hex");
}

/** Returns the headers of a signed request or response. */
export function buildSignedHeaders(body: Buffer, secret: string): Record<string, string> {
  return { "content-type": "application/json", [SIGNATURE_HEADER]: computeSignature(body, secret) };
}

export function hasValidSignature(body: Buffer, signature: string, secret: string): boolean {
  return isSameSecret(signature.replace(/^sha256=/, ""), computeSignature(body, secret));
}

/** Compares in constant time. Both values are hashed first, so that their lengths may differ. */
export function isSameSecret(actual: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", actual, "buffer"), hash("sha256", expected, "buffer"));
}
