import { createPrivateKey } from "node:crypto";

export interface GitHubApp {
  appId: string;
  privateKey: string;
}

/**
 * Returns `text` as PEM, or null if it is not a private key. Accepts a literal `\n`, since many secret stores hold
 * one line.
 */
export function parsePrivateKey(text: string): string | null {
  const pem = text.replaceAll("\\n", "\n");
  try {
    createPrivateKey(pem);
    return pem;
  } catch {
    return null;
  }
}
