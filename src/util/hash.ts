import { hash } from "node:crypto";
import canonicalize from "canonicalize";

export function computeSha256(data: string | Uint8Array): string {
  return hash("sha256", data);
}

/** Serializes `value` as RFC 8785 specifies. */
export function toCanonicalJson(value: object): string {
  return canonicalize(value) as string;
}

/** `label` provides domain separation: a hash computed for one purpose is never valid for another. */
export function computeDomainHash(label: string, value: object): string {
  return computeSha256(`${label}\0${toCanonicalJson(value)}`);
}

export function deriveId(prefix: string, label: string, value: object): string {
  return `${prefix}.${computeDomainHash(label, value).slice(0, 40)}`;
}
