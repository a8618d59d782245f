import { formatWrongKindMessage, type ConfigDocument } from "./document/config-document.ts";

// Detects the format of a config file without loading the code of any format.

/** Uses only the extension: guessing from the content would report YAML errors for a Markdown file. */
export function isMarkdownPath(path: string): boolean {
  return /\.(md|markdown)$/i.test(path);
}

function hasAnyKey(document: ConfigDocument, ...keys: string[]): boolean {
  return keys.some((key) => document.getValue(`/${key}`) !== undefined);
}

/** Returns true if `document` has a key that only a loop has, unlike an arbitrary file with no `kind`. */
export function hasLoopSections(document: ConfigDocument): boolean {
  return hasAnyKey(document, "goals", "validations");
}

/** A file with no `kind` is a loop, unless it has `apiVersion` or `spec` and no loop section. */
export function isLoopDocument(document: ConfigDocument): boolean {
  if (isMarkdownPath(document.name)) return true;
  return (
    !hasAnyKey(document, "kind") && (hasLoopSections(document) || !hasAnyKey(document, "apiVersion", "spec"))
  );
}

/** Formats the error for a file that is not a loop, a Taskpack or a ControllerConfig. */
export function formatUnknownFormatMessage(document: ConfigDocument): string {
  if (hasLoopSections(document))
    return "This file has a loop's sections, and a loop has no `kind`. Remove the `kind` key.";
  const isManaged = hasAnyKey(document, "spec/registry", "spec/task", "spec/trustedContext", "spec/handlers");
  return formatWrongKindMessage(document.getValue("/kind"), isManaged ? "ControllerConfig" : "Taskpack");
}
