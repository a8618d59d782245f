import { DiagnosticError } from "../../core/diagnostic.ts";
import { KIB } from "../../core/limits.ts";
import type { RunInput } from "../../core/run-input.ts";

/** The guidance must fit in the status comment's run record, from which `retry` reads it. */
const MAX_GUIDANCE_BYTES = 8 * KIB;

export function buildGuidanceSections(text: string): RunInput["material"] {
  if (Buffer.byteLength(text) > MAX_GUIDANCE_BYTES)
    throw new DiagnosticError(
      "CLI_USAGE",
      `Guidance has at most ${MAX_GUIDANCE_BYTES / KIB} KiB. Put a longer text in an issue, and run the task there.`,
    );
  return text ? [{ title: "Guidance from a maintainer", text }] : [];
}
