import { isMap, isScalar } from "yaml";
import type { ConfigDocument } from "./config-document.ts";

export interface DocumentValueChange {
  file: string;
  path: string;
  from: string;
  to: string;
}

/** Edits values in the source text of a document, preserving its comments, layout and line endings. */
export class DocumentEditor {
  readonly changes: DocumentValueChange[] = [];
  readonly #document: ConfigDocument;
  /** Keyed by start offset, since aliases can resolve to the same node twice. */
  readonly #splices = new Map<number, { end: number; text: string }>();
  readonly #requestedValues = new Map<number, string>();

  constructor(document: ConfigDocument) {
    this.#document = document;
  }

  /** Replaces the scalar at `pointer` with `to`, which must need no escaping. Preserves the scalar's quotes. */
  replaceValue(pointer: string, to: string): void {
    const document = this.#document;
    const { node } = document.findNode(pointer);
    if (!isScalar(node) || !node.range) {
      document.error("CONFIG_SCHEMA", pointer, "There is no value here to replace. Write `<hash>`.");
      return;
    }
    const from = node.source ?? "";
    const [start, end] = node.range;
    if ((this.#requestedValues.get(start) ?? to) !== to)
      document.error(
        "CONFIG_SCHEMA",
        pointer,
        "An alias shares this value with a key that needs a different value. Replace the alias with a literal value.",
      );
    this.#requestedValues.set(start, to);
    if (from === to) return;
    const quote = /^["']/.exec(document.text.slice(start, end))?.[0] ?? "";
    const space = start === end && document.text[start - 1] === ":" ? " " : "";
    this.#splices.set(start, { end, text: space + quote + to + quote });
    this.changes.push({ file: document.name, path: pointer, from, to });
  }

  /** Adds a key to the mapping at `pointer`, before its key `sibling`. */
  insertKey(pointer: string, sibling: string, key: string, to: string): void {
    const { text, name } = this.#document;
    const { node } = this.#document.findNode(pointer);
    const { offset } = this.#document.findNode(`${pointer}/${sibling}`);
    const indent = " ".repeat(offset - text.lastIndexOf("\n", offset) - 1);
    const entry =
      isMap(node) && node.flow
        ? `"${key}": "${to}", `
        : `${key}: "${to}"${/\r?\n/.exec(text)?.[0] ?? "\n"}${indent}`;
    this.#splices.set(offset, { end: offset, text: entry });
    this.changes.push({ file: name, path: `${pointer}/${key}`, from: "", to });
  }

  /** Returns the edited file. `original` is the content that the document was parsed from. */
  applyEdits(original: Buffer): Buffer {
    const { text } = this.#document;
    const byteOrderMark = original.subarray(0, original.length - Buffer.byteLength(text));
    const edited = [...this.#splices]
      .sort(([a], [b]) => b - a)
      .reduce(
        (result, [start, splice]) => result.slice(0, start) + splice.text + result.slice(splice.end),
        text,
      );
    return Buffer.concat([byteOrderMark, Buffer.from(edited)]);
  }
}
