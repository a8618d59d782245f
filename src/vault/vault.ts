import { DiagnosticError } from "../core/diagnostic.ts";
import { stripTerminalEscapes } from "../util/terminal-escapes.ts";
import { getSecretEncodings, removeLineBreaks, toLineWrapPattern } from "./encodings.ts";

export type CredentialConsumer = "provider" | "mcp" | "gate" | "publisher" | "setup" | "command";

/** A shorter value occurs in ordinary text, so it cannot be redacted reliably. */
export const MIN_SECRET_LENGTH = 8;

/** Returns the credential reference of the environment variable `name`, when it is granted to setup. */
export function getSetupCredentialRef(name: string): string {
  return `setup:${name}`;
}

/** Returns the credential reference of the environment variable `name`, when it is granted to a command provider. */
export function getCommandCredentialRef(name: string): string {
  return `command:${name}`;
}

const REDACTED = "[redacted]";

/** Stores credentials in memory, returns each only to its consumer, and redacts all of them from strings. */
export class CredentialVault {
  readonly #bindings = new Map<string, { consumer: CredentialConsumer; secret: string }>();
  readonly #encodings = new Set<string>();
  #patterns: { unbroken: RegExp; wrapped: RegExp } | null = null;

  /** Redacts `secret` from now on, unless it is shorter than MIN_SECRET_LENGTH. */
  registerSecret(secret: string): void {
    if (secret.length < MIN_SECRET_LENGTH || this.#encodings.has(secret)) return;
    for (const encoding of getSecretEncodings(secret)) this.#encodings.add(encoding);
    const longestFirst = [...this.#encodings].sort((a, b) => b.length - a.length);
    this.#patterns = {
      unbroken: new RegExp(
        longestFirst.map((encoding) => RegExp.escape(removeLineBreaks(encoding))).join("|"),
      ),
      wrapped: new RegExp(longestFirst.map(toLineWrapPattern).join("|"), "g"),
    };
  }

  bindCredential(ref: string, consumer: CredentialConsumer, secret: string): void {
    this.registerSecret(secret);
    this.#bindings.set(ref, { consumer, secret });
  }

  getSecret(ref: string, consumer: CredentialConsumer): string {
    const binding = this.#bindings.get(ref);
    if (binding?.consumer !== consumer) {
      throw new DiagnosticError(
        "CONFIG_CREDENTIAL_INVALID",
        `The vault has no credential "${ref}" for the ${consumer}.`,
      );
    }
    return binding.secret;
  }

  /** Redact before truncating: a partial secret is not recognised. */
  redactText(text: string): string {
    const redacted = this.#redact(text);
    // `grep --color` splits a secret with escape sequences, and a terminal displays it joined again.
    const plain = stripTerminalEscapes(redacted);
    const redactedPlain = plain === redacted ? plain : this.#redact(plain);
    return redactedPlain === plain ? redacted : redactedPlain;
  }

  #redact(text: string): string {
    // The `wrapped` pattern is slow to compile and to run, and is rarely needed.
    return this.#patterns?.unbroken.test(removeLineBreaks(text))
      ? text.replace(this.#patterns.wrapped, REDACTED)
      : text;
  }

  /** Redacts every string in the JSON-serialisable `data`. */
  redactData<T>(data: T): T {
    const json = JSON.stringify(data, (_, value: unknown) =>
      typeof value === "string" ? this.redactText(value) : value,
    );
    return JSON.parse(json) as T;
  }

  /** Redacts a stream. Buffers the end of each chunk, since a secret may continue in the next. */
  async *redactStream(chunks: AsyncIterable<string>): AsyncGenerator<string> {
    const bufferedLength = 2 * Math.max(0, ...[...this.#encodings].map(({ length }) => length));
    let pending = "";
    for await (const chunk of chunks) {
      pending = this.redactText(pending + chunk);
      const safeLength = Math.max(0, pending.length - bufferedLength);
      const end = /[\ud800-\udbff]/.test(pending.charAt(safeLength - 1)) ? safeLength - 1 : safeLength;
      yield pending.slice(0, end);
      pending = pending.slice(end);
    }
    yield pending;
  }

  hasNoSecrets(data: string | Buffer): boolean {
    const text = data.toString("latin1");
    return this.redactText(text) === text;
  }

  /**
   * Throws SECRET_EXPOSED if `data` contains a secret. The final check before data is stored or sent. `description`
   * names `data` in the message.
   */
  assertNoSecrets(data: string | Buffer, description: string): void {
    if (!this.hasNoSecrets(data)) {
      throw new DiagnosticError(
        "SECRET_EXPOSED",
        `A credential was found in ${this.redactText(description)}, which was therefore neither stored nor sent. ` +
          "Find out how it got there, and rotate it.",
      );
    }
  }
}
