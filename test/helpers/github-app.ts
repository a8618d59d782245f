import { generateKeyPairSync, randomBytes, verify, type KeyObject } from "node:crypto";
import { ApiError, type Permissions } from "./github-api.ts";

export const APP_ID = "4242";
export const INSTALLATION_ID = 77;

let keys: { publicKey: KeyObject; privateKey: KeyObject } | undefined;

// Generated lazily, since RSA key generation is slower than starting the rest of a fixture.
function getAppKeys() {
  return (keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 }));
}

export function getAppPrivateKey() {
  return getAppKeys().privateKey.export({ type: "pkcs1", format: "pem" }).toString();
}

export function generateToken() {
  return `ghs_${randomBytes(18).toString("hex")}`;
}

export function checkAppJwt(jwt: string) {
  const [header, payload = "", signature = ""] = jwt.split(".");
  const signed = Buffer.from(`${header}.${payload}`);
  if (!verify("sha256", signed, getAppKeys().publicKey, Buffer.from(signature, "base64url"))) {
    throw new ApiError(401, "A JSON web token could not be decoded");
  }
  const { iss, exp } = JSON.parse(Buffer.from(payload, "base64url").toString());
  if (String(iss) !== APP_ID || exp * 1000 < Date.now()) throw new ApiError(401, "Bad credentials");
}

export function createInstallationToken(requested: Permissions, granted: Permissions) {
  const names = Object.keys(requested) as (keyof Permissions)[];
  if (names.some((name) => granted[name] !== "write" && granted[name] !== requested[name])) {
    throw new ApiError(422, "The permissions requested are not granted to this installation.");
  }
  const expiry = new Date(Date.now() + 3_600_000).toISOString();
  return { token: generateToken(), permissions: requested, expires_at: expiry };
}
