import type { RepositoryClient } from "../../github/client.ts";
import type { CredentialVault } from "../../vault/vault.ts";

/** The repository of a command, with the vault that redacts the text read from it and written to it. */
export interface CommandRepository extends RepositoryClient {
  vault: CredentialVault;
}
