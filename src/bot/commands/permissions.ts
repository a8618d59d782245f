import { DiagnosticError } from "../../core/diagnostic.ts";
import type { RepositoryClient } from "../../github/client.ts";
import { formatGitHubError, ignoreNotFound } from "../../github/errors.ts";

/**
 * Queries the API, since an event's `author_association` is MEMBER for every organization member, whatever
 * their access.
 */
export async function hasWriteAccess({ api, name }: RepositoryClient, username: string): Promise<boolean> {
  try {
    const response = await api.repos
      .getCollaboratorPermissionLevel({ ...name, username })
      .catch(ignoreNotFound);
    // The API reports `maintain` and custom roles as the base permission that they include.
    return ["admin", "write"].includes(response?.data.permission ?? "");
  } catch (error) {
    throw new DiagnosticError(
      "EVIDENCE_UNAVAILABLE",
      `Could not find out whether ${username} has write access, so nothing was done. ${formatGitHubError(error)} Give the command again.`,
    );
  }
}
