// Text that command checks and command steps share.
import type { Plan } from "../../core/plan.ts";
import { formatList } from "../../util/text.ts";

/** The shell's exit code for a program that it cannot find. */
export const NOT_FOUND_EXIT_CODE = 127;

/** Returns the first line of `command`, with an ellipsis if it has more. */
export function formatCommandName(command: string): string {
  return command.trim().replace(/\n[^]*/, " …");
}

/** `cause` is the subject and verb of the sentence whose object is `manifests`. */
export function describeNetworkNeed(cause: string, manifests: string[], { limitNames }: Plan): string {
  const alternative = limitNames.setupInputs ? `, or narrow \`${limitNames.setupInputs}\`` : "";
  return (
    `${cause} ${formatList(manifests)}, so setup must run again, and with network. ` +
    `The operator can permit that with allow-network${alternative}.`
  );
}
