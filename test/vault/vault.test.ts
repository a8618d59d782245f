import { execFileSync } from "node:child_process";
import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { CredentialVault } from "../../src/vault/vault.ts";

const SECRET = 'sk-live/Ab+9 "quoted"?>~0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKL';

function createVault(secret = SECRET) {
  const vault = new CredentialVault();
  vault.bindCredential("key", "provider", secret);
  return vault;
}

it("returns a credential only to its consumer", () => {
  expect(createVault().getSecret("key", "provider")).toBe(SECRET);
  expect(() => createVault().getSecret("key", "publisher")).toThrow(/no credential "key" for the publisher/);
});

it("exposes nothing when it is printed or serialised", () => {
  expect(JSON.stringify(createVault())).toBe("{}");
});

it.each<[string, (text: string) => string]>([
  ["plain", (text) => text],
  ["colours", (text) => text.replace("Ab+9", "\u001b[01;31m\u001b[KAb+9\u001b[m\u001b[K")],
  ["JSON", (text) => JSON.stringify(text)],
  ["JSON twice", (text) => JSON.stringify(JSON.stringify(text))],
  ["URL", encodeURIComponent],
  ["form", (text) => new URLSearchParams({ text }).toString()],
  ["hex", (text) => Buffer.from(text).toString("hex")],
  ["base64", (text) => Buffer.from(text).toString("base64")],
  ["base64url", (text) => Buffer.from(text).toString("base64url")],
  ["wrapped base64", (text) => execFileSync("base64", { input: text }).toString()],
])("finds a secret in %s, wherever it starts", (_, encode) => {
  for (const prefix of ["", "a", "ab", "user:"]) {
    const text = encode(`${prefix}${SECRET} and more`);
    expect(() => createVault().assertNoSecrets(Buffer.from(text), "the file")).toThrow(/found in the file/);
    expect(createVault().redactText(text)).toContain("[redacted]");
    expect(() => createVault().assertNoSecrets(createVault().redactText(text), "the file")).not.toThrow();
  }
});

it("finds a secret that is not ASCII among binary data", () => {
  const data = Buffer.concat([Buffer.from([0xff, 0]), Buffer.from("pässwörd-1")]);
  expect(() => createVault("pässwörd-1").assertNoSecrets(data, "it")).toThrow();
});

it("finds a long key of many lines", () => {
  const key = `-----BEGIN KEY-----\n${"QUJD0123".repeat(8).concat("\n").repeat(50)}-----END KEY-----`;
  expect(createVault(key).redactText(`a ${JSON.stringify(key)} b`)).toBe('a "[redacted]" b');
});

it("does not modify other text", () => {
  expect(createVault().redactText("sk-live/ is only a prefix")).toBe("sk-live/ is only a prefix");
});

it("redacts a stream identically for any chunk boundaries", async () => {
  const text = `${"😀x".repeat(150)}${SECRET}${"y".repeat(400)}${SECRET}`;
  const property = fc.asyncProperty(fc.array(fc.nat(text.length)), async (boundaries) => {
    const ends = [0, ...boundaries.sort((a, b) => a - b), text.length];
    const chunks = ends.slice(1).map((end, index) => text.slice(ends[index], end));
    const redacted = await Array.fromAsync(createVault().redactStream(Readable.from(chunks)));
    expect(redacted.join("")).toBe(text.replaceAll(SECRET, "[redacted]"));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
