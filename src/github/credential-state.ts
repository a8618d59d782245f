import { RateLimitBackoff } from "./rate-limit-backoff.ts";

export interface InstallationToken {
  token: string;
  /** Epoch milliseconds. */
  renewAt: number;
}

/**
 * The installation tokens and rate limits of one GitHub credential. Create one for each credential, and pass it to all
 * its clients. This module does not import Octokit, so that start-up code can load it.
 */
export class CredentialState {
  /** For calls with an App's JWT, whose rate limit is separate from those of its installations. */
  readonly appBackoff = new RateLimitBackoff();
  readonly #backoffsByAccount = new Map<string, RateLimitBackoff>();
  readonly #tokens = new Map<string, InstallationToken>();
  readonly #pendingTokens = new Map<string, Promise<InstallationToken>>();

  getBackoff(account: string): RateLimitBackoff {
    const backoff = this.#backoffsByAccount.get(account) ?? new RateLimitBackoff();
    this.#backoffsByAccount.set(account, backoff);
    return backoff;
  }

  /** Returns the token cached under `key`. Calls `createToken` if it is missing, due for renewal, or `rejectedToken`. */
  async getOrCreateToken(
    key: string,
    createToken: () => Promise<InstallationToken>,
    rejectedToken?: string,
  ): Promise<string> {
    // Another caller's error may be its own cancellation, so it is not propagated.
    while (this.#pendingTokens.has(key)) await this.#pendingTokens.get(key)?.catch(() => null);
    for (const [cachedKey, { token, renewAt }] of this.#tokens)
      if (token === rejectedToken || renewAt <= Date.now()) this.#tokens.delete(cachedKey);

    const cached = this.#tokens.get(key);
    if (cached) return cached.token;
    const pending = createToken()
      .then((created) => {
        this.#tokens.set(key, created);
        return created;
      })
      .finally(() => this.#pendingTokens.delete(key));
    this.#pendingTokens.set(key, pending);
    return (await pending).token;
  }
}
