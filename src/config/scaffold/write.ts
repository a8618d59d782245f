import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { getErrorMessage, DiagnosticError } from "../../core/diagnostic.ts";
import { CONFIG_DIRECTORY } from "../paths.ts";

/** File contents by path. */
export type ScaffoldFiles = Record<string, string>;

/** Unless `force` is true, throws before writing if a file exists with different content, or if all files exist. */
export async function writeScaffoldFiles(root: string, files: ScaffoldFiles, force = false): Promise<void> {
  const paths = Object.keys(files);
  const existing = paths.filter((path) => existsSync(resolve(root, path)));
  const contents = await Promise.all(
    existing.map((path) => readFile(resolve(root, path), "utf8").catch(() => null)),
  );
  const conflictingPath =
    existing.find((path, index) => contents[index] !== files[path]) ??
    (existing.length === paths.length ? paths[0] : undefined);
  if (conflictingPath && !force)
    throw new DiagnosticError("CLI_USAGE", "The file exists. Pass --force to replace it.", {
      file: conflictingPath,
    });
  for (const [file, text] of Object.entries(files)) {
    const path = resolve(root, file);
    try {
      await mkdir(dirname(path), { recursive: true });
      // A registry that others may write is refused.
      await writeFile(path, text, { mode: 0o644 });
    } catch (cause) {
      throw new DiagnosticError(
        "CLI_USAGE",
        `Cannot write the file (${getErrorMessage(cause)}). Check its path and permissions.`,
        { file },
      );
    }
  }
}

/** Serializes `schema` as a JSON Schema file for editors. */
export function renderJsonSchema(title: string, schema: object): string {
  return `${JSON.stringify({ $schema: "https://json-schema.org/draft/2020-12/schema", title, ...schema }, null, 2)}\n`;
}

/** Returns a YAML config file, and the JSON schema with which editors complete and validate it. */
export function buildConfigAndSchemaFiles(
  path: string,
  yaml: string,
  title: string,
  schema: object,
): ScaffoldFiles {
  const name = `${title.toLowerCase()}.schema.json`;
  return {
    [path]: `# yaml-language-server: $schema=${name}\n${yaml}`,
    [`${CONFIG_DIRECTORY}/${name}`]: renderJsonSchema(title, schema),
  };
}
