import { isScalar, Pair, Scalar, YAMLMap, YAMLSeq, type Node } from "yaml";
import { LIMITS } from "../../../../core/limits.ts";
import { TRUNCATED_BY_COMMENT_MESSAGE } from "../../../document/yaml-hints.ts";
import { truncateName } from "../diagnostic-collector.ts";
import type { BulletToken, ParseDiagnostic } from "./tokenize.ts";
import { getMarkupWarning, createStringNode, parseValueNode } from "./values.ts";

interface IndentLevel {
  indent: number;
  collection: YAMLMap | YAMLSeq;
}

export function setNodeOffset<T extends Node>(node: T, offset: number): T {
  node.range = [offset, offset, offset];
  return node;
}

/** Converts bullets to YAML nodes, so that later stages are the same for every file format. */
export class MarkdownFieldBuilder {
  readonly #diagnostics: ParseDiagnostic[];
  readonly #pairs = new Map<YAMLMap, Map<unknown, Pair>>();
  /**
   * The pairs that a heading set. A bullet may override one without a warning, for a value that a heading cannot
   * hold.
   */
  readonly #headingPairs = new Set<Pair>();

  constructor(diagnostics: ParseDiagnostic[]) {
    this.#diagnostics = diagnostics;
  }

  getField(map: YAMLMap, key: string): unknown {
    return this.#getPairs(map).get(key)?.value;
  }

  /** Sets `key` in `map`, replacing any existing value. */
  setField(map: YAMLMap, key: string, offset: number, value: Node): Pair {
    const pairs = this.#getPairs(map);
    const existing = pairs.get(key);
    const pair = existing ?? new Pair<unknown, unknown>(null);
    if (!existing) map.items.push(pair);
    else if (!this.#headingPairs.delete(existing))
      this.#addDiagnostic(
        "warning",
        offset,
        `Duplicate key "${truncateName(key)}" replaces the value above. Remove one of them.`,
      );
    pairs.set(key, Object.assign(pair, { key: createStringNode(key, offset), value }));
    return pair;
  }

  setHeading(map: YAMLMap, key: string, title: string, offset: number): void {
    if (this.getField(map, key) !== undefined) this.#headingPairs.clear();
    this.#headingPairs.add(this.setField(map, key, offset, createStringNode(title, offset)));
  }

  /** Adds the `bullets` under one heading to `map`. */
  addBullets(map: YAMLMap, bullets: readonly BulletToken[]): void {
    const levels: IndentLevel[] = [{ indent: bullets[0]?.indent ?? 0, collection: map }];
    /** The preceding field, if it has no value. More deeply indented bullets become its value. */
    let parentPair: Pair | null = null;
    /** Bullets nested under a rejected bullet are skipped, since they would repeat its error. */
    let rejectedIndent = Infinity;
    for (const bullet of bullets) {
      const { indent, key, offset } = bullet;
      if (indent > rejectedIndent) continue;
      if (parentPair && indent > (levels.at(-1)?.indent ?? 0) && levels.length <= LIMITS.configNesting) {
        const collection = setNodeOffset(key === null ? new YAMLSeq() : new YAMLMap(), offset);
        parentPair.value = collection;
        levels.push({ indent, collection });
      }
      parentPair = null;
      const depth = levels.findIndex((level) => level.indent === indent);
      const collection = levels[depth]?.collection;
      if (collection) levels.length = depth + 1;
      rejectedIndent = Infinity;

      if (collection instanceof YAMLSeq && key === null) collection.items.push(this.#buildValueNode(bullet));
      else if (collection instanceof YAMLMap && key !== null) {
        const pair = this.setField(collection, key, offset, this.#buildValueNode(bullet));
        if (bullet.value === "" && bullet.continuationLines.length === 0) parentPair = pair;
      } else {
        this.#addDiagnostic("error", offset, formatMisplacedBulletMessage(depth));
        rejectedIndent = collection ? indent : Math.max(indent, levels[0]?.indent ?? 0);
      }
    }
  }

  #buildValueNode({ value, valueOffset: offset, continuationLines }: BulletToken): Node {
    if (continuationLines.length > 0) {
      if (/^[|>][-+]?$/.test(value))
        this.#addDiagnostic(
          "warning",
          offset,
          `In Markdown, "${value}" is part of the string, since indented lines continue a value without it. Remove "${value}".`,
        );
      return createStringNode([value, ...continuationLines].join("\n").trimStart(), offset);
    }
    if (value === "") return setNodeOffset(new Scalar(null), offset);
    const node = parseValueNode(value, offset);
    const warning =
      /^\S/.test(node.comment ?? "") && isScalar(node)
        ? TRUNCATED_BY_COMMENT_MESSAGE
        : getMarkupWarning(value);
    if (warning) this.#addDiagnostic("warning", offset, warning);
    return node;
  }

  #getPairs(map: YAMLMap): Map<unknown, Pair> {
    const pairs =
      this.#pairs.get(map) ??
      new Map(map.items.map((pair) => [isScalar(pair.key) ? pair.key.source : pair, pair]));
    this.#pairs.set(map, pairs);
    return pairs;
  }

  #addDiagnostic(severity: ParseDiagnostic["severity"], offset: number, message: string): void {
    this.#diagnostics.push({ severity, message, offset });
  }
}

/** `depth` is the index of the level that has the bullet's indentation, or -1 if there is none. */
function formatMisplacedBulletMessage(depth: number): string {
  if (depth < 0)
    return "Unexpected indentation. Align this bullet with its siblings. Only a key with no value can have nested bullets.";
  return depth === 0
    ? "This is a bare list item, where fields are expected. Write `- key: value`. Prose may not use `-` bullets."
    : 'Fields and list items are mixed at this level. Use one or the other, and put quotes around an item that contains ": ".';
}
