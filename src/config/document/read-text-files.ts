import { isUtf8 } from "node:buffer";
import type { ConfigDocument } from "./config-document.ts";

export interface TextFileSource {
  /** Returns null if `path` does not exist. */
  readFile(path: string, pointer: string): Promise<Buffer | null>;
  /** The limit on the combined size of all files. */
  maxTotalBytes: number;
  sizeLimitMessage: string;
  formatMissingMessage(path: string): string;
}

/** Reads the text files in `references`. Reports and omits each that is missing, over the size limit or not UTF-8. */
export async function readTextFiles<T extends { path: string }>(
  document: ConfigDocument,
  references: [pointer: string, file: T][],
  source: TextFileSource,
): Promise<(T & { bytes: Buffer })[]> {
  const validReferences = references.filter(([pointer]) => !document.hasErrorAt(pointer));
  const contents = await Promise.all(
    validReferences.map(([pointer, { path }]) => source.readFile(path, pointer)),
  );
  let totalBytes = 0;
  return validReferences.flatMap(([pointer, file], index) => {
    const bytes = contents[index];
    totalBytes += bytes?.length ?? 0;
    if (!bytes) document.error("CONFIG_REFERENCE", pointer, source.formatMissingMessage(file.path));
    else if (totalBytes > source.maxTotalBytes)
      document.error("CONFIG_LIMIT", pointer, source.sizeLimitMessage);
    else if (!isUtf8(bytes))
      document.error("CONFIG_SYNTAX", pointer, `${file.path} is not UTF-8 text. Save the file as UTF-8.`);
    else return [{ ...file, bytes }];
    return [];
  });
}
