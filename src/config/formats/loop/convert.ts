import { isDeepStrictEqual } from "node:util";
import { isNode, visit } from "yaml";
import { createErrorDiagnostic, createWarningDiagnostic, type Diagnostic } from "../../../core/diagnostic.ts";
import { LIMITS, MIB } from "../../../core/limits.ts";
import type { ConfigDocument } from "../../document/config-document.ts";
import type { ConfigFile } from "../../document/config-file.ts";
import { isLoopDocument } from "../../format-detection.ts";
import type { LoopFileFormat } from "../../paths.ts";
import type { Loop } from "./schema.ts";
import { parseLoop, readLoop } from "./parse.ts";
import { serializeLoop } from "./serialize.ts";

export interface LoopConversionResult {
  /** Null if and only if `diagnostics` has an error. */
  text: string | null;
  diagnostics: Diagnostic[];
}

/** Converts a loop file to `format`, with its defaults filled in. It must be well-formed, but may violate rules. */
export function convertLoop(
  { name: file, bytes }: Pick<ConfigFile, "name" | "bytes">,
  format: LoopFileFormat,
): LoopConversionResult {
  const createFailure = (diagnostics: Diagnostic[]): LoopConversionResult => ({ text: null, diagnostics });
  const document = parseLoop(file, bytes);
  if (Array.isArray(document)) return createFailure(document);
  if (!isLoopDocument(document))
    return createFailure([
      createErrorDiagnostic(
        "CLI_USAGE",
        "Only a loop file can be converted, and this file has a `kind` or a `spec`. Specify a loop file.",
        { file },
      ),
    ]);
  const { loop, collector, isWellFormed } = readLoop(document);
  const { diagnostics } = collector;
  if (!isWellFormed) return createFailure(diagnostics);

  const text = serializeLoop(loop, format);
  if (!isRoundTripEqual(loop, text, format))
    return createFailure([
      createErrorDiagnostic(
        "INTERNAL_ERROR",
        `The ${format} output does not parse back to the same loop, so nothing was written. Please report this bug, with the file.`,
        { file },
      ),
    ]);
  if (hasComments(document))
    diagnostics.push(
      createWarningDiagnostic(
        "CONFIG_SYNTAX",
        "Comments and prose are not part of the loop, and are not carried over. Copy any that you want to keep.",
        { file },
      ),
    );
  if (Buffer.byteLength(text) > LIMITS.configBytes)
    diagnostics.push(
      createWarningDiagnostic(
        "CONFIG_LIMIT",
        `The ${format} output is larger than ${LIMITS.configBytes / MIB} MiB, so it cannot be loaded. Keep the original file.`,
        { file },
      ),
    );
  return { text, diagnostics };
}

function isRoundTripEqual(loop: Loop, text: string, format: LoopFileFormat): boolean {
  const document = parseLoop(`loop.${format}`, text);
  if (Array.isArray(document)) return false;
  const reparsed = readLoop(document);
  return reparsed.isWellFormed && isDeepStrictEqual(reparsed.loop, loop);
}

function hasComments({ tree }: ConfigDocument): boolean {
  let hasComment = Boolean(tree.comment ?? tree.commentBefore);
  visit(tree, (_, node) => {
    hasComment ||= isNode(node) && Boolean(node.comment ?? node.commentBefore);
    return hasComment ? visit.BREAK : undefined;
  });
  return hasComment;
}
