import { Document, visit } from "yaml";
import type { LoopFileFormat } from "../../paths.ts";
import { isInCurlyQuotes } from "../../document/yaml-hints.ts";
import { pruneEmptyDefaults } from "./defaults.ts";
import { escapeUnsafeCharacters, hasUnsafeCharacters } from "./escapes.ts";
import { renderLoopMarkdown } from "./markdown/render.ts";
import type { Loop } from "./schema.ts";

export function serializeLoop(loop: Loop, format: LoopFileFormat): string {
  switch (format) {
    case "json":
      return escapeUnsafeCharacters(`${JSON.stringify(loop, null, 2)}\n`);
    case "yaml":
      return escapeUnsafeCharacters(renderYaml(pruneEmptyDefaults(loop)));
    case "md":
      return escapeUnsafeCharacters(renderLoopMarkdown(pruneEmptyDefaults(loop)));
  }
}

function renderYaml(data: object): string {
  // A YAML 1.1 parser would read an unquoted `no` as false.
  const document = new Document(data, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, scalar) {
      const { value } = scalar;
      // Editors strip whitespace at the start or end of a line, and block scalars do not preserve it reliably.
      if (
        typeof value === "string" &&
        (hasUnsafeCharacters(value) ||
          isInCurlyQuotes(value) ||
          /^\s|[^\S\n]\n|\n\n$|\s(?<!\n)$|^<<$/.test(value))
      )
        scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: "literal" });
}
