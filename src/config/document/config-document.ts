import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Document,
  type Node,
  type Pair,
  type YAMLMap,
} from "yaml";
import {
  createErrorDiagnostic,
  isError,
  createWarningDiagnostic,
  type DiagnosticCode,
  type Diagnostic,
  type SourceLocation,
} from "../../core/diagnostic.ts";
import { formatSuggestion } from "./suggestions.ts";
import { findSuspiciousScalars } from "./yaml-hints.ts";
import { decodeConfigText, parseYaml, type ParsedYaml } from "./yaml.ts";

/** The usage of each `kind` that cannot be run directly. */
const USAGE_BY_KIND = new Map<unknown, string>([
  ["TaskContract", "goes under `spec.task` of a ControllerConfig"],
  ["TrustedRegistry", "is given by --registry, or the input `registry` or `registry-path`"],
  ["EndpointConfig", "is for `loopwright serve --config`"],
]);

/** Formats the error for a file whose `kind` is `actualKind` instead of `expectedKind`. */
export function formatWrongKindMessage(actualKind: unknown, expectedKind: string): string {
  const usage = USAGE_BY_KIND.get(actualKind);
  const description =
    typeof actualKind === "string" ? `is of kind ${actualKind.slice(0, 64)}` : "has no `kind`";
  return usage
    ? `This file ${description}, which ${usage}. Use a file that has \`kind: ${expectedKind}\`.`
    : `This file ${description}. It must have \`kind: ${expectedKind}\`.`;
}

export function joinPointer(pointer: string, key: string | number): string {
  return `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** Pairs each of `items` with its JSON pointer under `pointer`. */
export function listItemsWithPointers<T>(pointer: string, items: readonly T[] | undefined): [string, T][] {
  return (items ?? []).map((item, index) => [`${pointer}/${index}`, item]);
}

export function* walkStrings(value: unknown, pointer: string): Generator<[string, string]> {
  if (typeof value === "string") yield [pointer, value];
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) yield* walkStrings(child, joinPointer(pointer, key));
}

export function splitPointer(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function listPointerAndAncestors(pointer: string): string[] {
  return [pointer, ...Array.from(pointer.matchAll(/\//g), ({ index }) => pointer.slice(0, index))];
}

/** A parsed config file: its data, the source location of each value, and its diagnostics. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- validateDocument checks T.
export class ConfigDocument<T = unknown> {
  readonly name: string;
  readonly text: string;
  readonly diagnostics: Diagnostic[] = [];
  readonly #parsed: ParsedYaml;
  readonly #errorPointers = new Set<string>();
  readonly #typeErrorPointers = new Set<string>();
  /** The pointers that have a type error, and their ancestors. */
  readonly #invalidSubtreePointers = new Set<string>();
  readonly #pairsByMap = new Map<YAMLMap, Map<string | undefined, Pair>>();

  constructor(name: string, parsed: ParsedYaml) {
    this.name = name;
    this.text = parsed.text;
    this.#parsed = parsed;
  }

  /** Returns null if `bytes` cannot be decoded or parsed, and appends the errors to `diagnostics`. */
  static parse<T>(name: string, bytes: Buffer, diagnostics: Diagnostic[]): ConfigDocument<T> | null {
    const text = decodeConfigText(name, bytes);
    const document = Array.isArray(text) ? text : ConfigDocument.parseText<T>(name, text);
    if (!Array.isArray(document)) return document;
    diagnostics.push(...document);
    return null;
  }

  static parseText<T>(name: string, text: string): ConfigDocument<T> | Diagnostic[] {
    const parsed = parseYaml(name, text);
    if (Array.isArray(parsed)) return parsed;
    const document = new ConfigDocument<T>(name, parsed);
    for (const { message, offset } of findSuspiciousScalars(parsed.text, parsed.tree))
      document.warn("CONFIG_SYNTAX", "", message, offset);
    return document;
  }

  /** Conforms to `T` only at the pointers for which `isSubtreeValid` returns true. */
  get data(): T {
    return this.#parsed.data as T;
  }

  get tree(): Document {
    return this.#parsed.tree;
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(isError);
  }

  /** Returns true if the values at and under `pointers` have their declared types, so that a rule can read them. */
  isSubtreeValid(...pointers: string[]): boolean {
    return !pointers.some(
      (pointer) => this.#invalidSubtreePointers.has(pointer) || this.hasTypeError(pointer),
    );
  }

  /** Returns true if the value at `pointer`, or one of its ancestors, has the wrong type. */
  hasTypeError(pointer: string): boolean {
    return (
      this.#typeErrorPointers.size > 0 &&
      listPointerAndAncestors(pointer).some((ancestor) => this.#typeErrorPointers.has(ancestor))
    );
  }

  hasErrorAt(pointer: string): boolean {
    return this.#errorPointers.has(pointer);
  }

  /**
   * Returns false and reports one error if the file has another `kind`. All other rules would fail, so they
   * are skipped.
   */
  requireKind(kind: string): boolean {
    const actualKind = this.getValue("/kind");
    if (actualKind === kind) return true;
    this.error("CONFIG_SCHEMA", "/kind", formatWrongKindMessage(actualKind, kind));
    this.markTypeError("");
    return false;
  }

  markTypeError(pointer: string): void {
    this.#typeErrorPointers.add(pointer);
    for (const ancestor of listPointerAndAncestors(pointer)) this.#invalidSubtreePointers.add(ancestor);
  }

  /** Suppresses errors for a value that cannot be known, such as one with an unavailable environment variable. */
  suppressErrorsAt(pointer: string): void {
    this.#errorPointers.add(pointer);
  }

  /** Reports an error unless `pointer` already has one, since a second error usually follows from the first. */
  error(code: DiagnosticCode, pointer: string, message: string): void {
    if (!this.#errorPointers.has(pointer)) this.addError(code, pointer, message);
  }

  /** Reports an error even if `pointer` already has one, for a value that can have independent errors. */
  addError(code: DiagnosticCode, pointer: string, message: string, offset?: number): void {
    this.diagnostics.push(createErrorDiagnostic(code, message, this.#getLocation(pointer, offset)));
    this.#errorPointers.add(pointer);
  }

  warn(code: DiagnosticCode, pointer: string, message: string, offset?: number): void {
    this.diagnostics.push(createWarningDiagnostic(code, message, this.#getLocation(pointer, offset)));
  }

  /** Returns the element of `items` with the id at `pointer`. Reports an error if there is none. */
  resolveReference<Item extends { id: string }>(
    pointer: string,
    items: readonly Item[] | undefined,
    itemLabel: string,
  ): Item | undefined {
    const id = String(this.getValue(pointer));
    const item = items?.find((entry) => entry.id === id);
    const knownIds = (items ?? []).map((entry) => entry.id);
    if (!item)
      this.error(
        "CONFIG_REFERENCE",
        pointer,
        `No ${itemLabel} is called "${id}". ${formatSuggestion(id, knownIds)}`,
      );
    return item;
  }

  /** Reports each item of the list at `pointer` whose `key` duplicates that of an earlier item. */
  requireUniqueKey(pointer: string, key = "id"): void {
    const seen = new Set<unknown>();
    for (const [index, item] of ((this.getValue(pointer) ?? []) as Record<string, string>[]).entries()) {
      if (seen.has(item[key]))
        this.error(
          "CONFIG_REFERENCE",
          `${pointer}/${index}/${key}`,
          `"${item[key] ?? ""}" is listed twice. Rename or remove one.`,
        );
      seen.add(item[key]);
    }
  }

  getValue(pointer: string): unknown {
    return splitPointer(pointer).reduce(
      (value, key) => (value as Record<string, unknown> | null | undefined)?.[key],
      this.#parsed.data,
    );
  }

  setValue(pointer: string, value: unknown): void {
    const parent = this.getValue(pointer.slice(0, pointer.lastIndexOf("/"))) as Record<string, unknown>;
    parent[splitPointer(pointer).at(-1) ?? ""] = value;
  }

  /** Returns the YAML node at `pointer`, if any, and the offset of its key or of the nearest existing ancestor. */
  findNode(pointer: string): { node: Node | null; offset: number } {
    let node: unknown = this.#parsed.tree.contents;
    let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
    for (const key of splitPointer(pointer)) {
      const pair = isMap(node) ? this.#getPairs(node).get(key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const keyNode: unknown = pair?.key ?? node;
      if (isNode(keyNode)) offset = keyNode.range?.[0] ?? offset;
      node = this.#resolveAlias(node);
    }
    return { node: isNode(node) ? node : null, offset };
  }

  #resolveAlias(node: unknown): unknown {
    return isAlias(node) ? this.#parsed.aliasTargets.get(node) : node;
  }

  /** Returns the pairs of `map` by key, including those merged by `<<`. Cached, since every key may have an error. */
  #getPairs(map: YAMLMap): Map<string | undefined, Pair> {
    const cached = this.#pairsByMap.get(map);
    if (cached) return cached;
    const pairs = new Map(map.items.map((pair) => [isScalar(pair.key) ? pair.key.source : undefined, pair]));
    this.#pairsByMap.set(map, pairs);
    const merged = this.#resolveAlias(pairs.get("<<")?.value);
    const sources = (isSeq(merged) ? merged.items : [merged]).map((item) => this.#resolveAlias(item));
    for (const source of sources.filter(isMap))
      for (const [key, pair] of this.#getPairs(source)) if (!pairs.has(key)) pairs.set(key, pair);
    return pairs;
  }

  #getLocation(pointer: string, offset = this.findNode(pointer).offset): SourceLocation {
    const { line, col } = this.#parsed.lines.linePos(offset);
    return { file: this.name, path: pointer, line, column: col };
  }
}

/** Returns the diagnostics of `documents`, ordered by document and then by line. */
export function collectDocumentDiagnostics(...documents: (ConfigDocument | null)[]): Diagnostic[] {
  return documents.flatMap(
    (document) => document?.diagnostics.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)) ?? [],
  );
}
