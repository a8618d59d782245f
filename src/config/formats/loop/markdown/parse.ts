import { Document, isMap, isScalar, isSeq, YAMLMap, YAMLSeq } from "yaml";
import type { Diagnostic } from "../../../../core/diagnostic.ts";
import { joinPointer, ConfigDocument } from "../../../document/config-document.ts";
import { formatSuggestion } from "../../../document/suggestions.ts";
import { toParsedYaml } from "../../../document/yaml.ts";
import { truncateName } from "../diagnostic-collector.ts";
import { MarkdownFieldBuilder, setNodeOffset } from "./field-builder.ts";
import { toSectionKey, MARKDOWN_SECTIONS } from "./sections.ts";
import { tokenizeMarkdown, type HeadingToken, type ParseDiagnostic } from "./tokenize.ts";

/** Parses a Markdown loop. The returned document has the syntax diagnostics, and every value that could be parsed. */
export function parseLoopMarkdown(name: string, text: string): ConfigDocument | Diagnostic[] {
  const { blocks, lines, diagnostics, hasProse } = tokenizeMarkdown(text);
  const builder = new TreeBuilder(diagnostics);
  for (const block of blocks) builder.addBlock(block);
  const tree = new Document();
  tree.contents = builder.root;
  if (hasProse || builder.hasEmptySection) tree.comment = "prose";

  const parsed = toParsedYaml(name, { text, tree, lines });
  if (Array.isArray(parsed)) return parsed;
  const document = new ConfigDocument(name, parsed);
  for (const { severity, message, offset, pointer = "" } of diagnostics)
    document[severity === "error" ? "addError" : "warn"]("CONFIG_SYNTAX", pointer, message, offset);
  return document;
}

class TreeBuilder {
  readonly root = setNodeOffset(new YAMLMap(), 0);
  readonly #diagnostics: ParseDiagnostic[];
  readonly #fields: MarkdownFieldBuilder;
  readonly #unknownSections = new Set<HeadingToken>();
  #section: HeadingToken | null = null;
  /** The mapping that receives bullets. Null after a rejected heading. */
  #target: YAMLMap | null = this.root;

  constructor(diagnostics: ParseDiagnostic[]) {
    this.#diagnostics = diagnostics;
    this.#fields = new MarkdownFieldBuilder(diagnostics);
  }

  /** True if an unknown section contains only prose. */
  get hasEmptySection(): boolean {
    return this.#unknownSections.size > 0;
  }

  addBlock(block: HeadingToken): void {
    const { level, title, offset, bullets } = block;
    if (level === 1) this.#fields.setHeading(this.root, "name", title, offset);
    if (level === 2) {
      this.#section = block;
      this.#target = null;
      if (!MARKDOWN_SECTIONS.has(toSectionKey(title))) this.#unknownSections.add(block);
    }
    if (level === 3) this.#target = this.#addEntry(block);
    if (!bullets[0]) return;
    if (level < 3 && this.#section) this.#target ??= this.#getSectionFields(this.#section, bullets[0].offset);
    if (this.#target) this.#fields.addBullets(this.#target, bullets);
  }

  #getSectionFields(section: HeadingToken, offset: number): YAMLMap | null {
    const key = this.#resolveSectionKey(section);
    if (key === null) return null;
    const { heading, list, title } = MARKDOWN_SECTIONS.get(key) ?? { title: "" };
    if (!heading || list) return this.#getOrCreateChild(this.root, key, section.offset, YAMLMap);
    this.#addError(
      offset,
      key,
      `"${title}" is a list of entries, and has no fields or bare items of its own. Start each entry with \`### <${heading}>\`.`,
    );
    return null;
  }

  #addEntry({ title, offset }: HeadingToken): YAMLMap | null {
    if (!this.#section) {
      this.#addError(
        offset,
        null,
        "This entry comes before any section. Put a heading such as `## C. Goals` above it.",
      );
      return null;
    }
    const key = this.#resolveSectionKey(this.#section);
    if (key === null) return null;
    const { heading, list, title: section } = MARKDOWN_SECTIONS.get(key) ?? { title: "" };
    if (!heading) {
      this.#addError(
        offset,
        key,
        `"${section}" accepts no \`###\` entries. Write its fields as bullets, and nest them by indenting.`,
      );
      return null;
    }
    const parent = list ? this.#getOrCreateChild(this.root, key, this.#section.offset, YAMLMap) : this.root;
    const entries = parent && this.#getOrCreateChild(parent, list ?? key, this.#section.offset, YAMLSeq);
    if (!entries) return null;
    const entry = setNodeOffset(new YAMLMap(), offset);
    entries.items.push(entry);
    this.#fields.setHeading(entry, heading, title, offset);
    return entry;
  }

  /** Returns the key of `section`, or null if it is unknown. Reports an unknown section once: it is not just prose. */
  #resolveSectionKey(section: HeadingToken): string | null {
    const key = toSectionKey(truncateName(section.title));
    if (MARKDOWN_SECTIONS.has(key)) return key;
    if (this.#unknownSections.delete(section)) {
      const remedy = `${formatSuggestion(key, [...MARKDOWN_SECTIONS.keys()])} A prose section cannot contain bullets or entries.`;
      this.#addError(section.offset, key, `Unknown section "${truncateName(section.title)}". ${remedy}`);
      // Adding the key keeps the intended section from also being reported as missing.
      if (this.#fields.getField(this.root, key) === undefined)
        this.#fields.setField(this.root, key, section.offset, setNodeOffset(new YAMLMap(), section.offset));
    }
    return null;
  }

  /** Returns the list or mapping at `key`, creating it if absent. Returns null if `key` has a value of another type. */
  #getOrCreateChild<T extends YAMLMap | YAMLSeq>(
    map: YAMLMap,
    key: string,
    offset: number,
    Collection: new () => T,
  ): T | null {
    const existing = this.#fields.getField(map, key);
    if (existing instanceof Collection) return existing;
    if (isMap(existing) || isSeq(existing) || (isScalar(existing) && existing.value !== null)) {
      this.#addError(
        offset,
        null,
        `"${key}" is used both as a list and as a mapping or a value. Remove the bullet that sets it.`,
      );
      return null;
    }
    const created = setNodeOffset(new Collection(), offset);
    this.#fields.setField(map, key, offset, created);
    return created;
  }

  #addError(offset: number, key: string | null, message: string): void {
    this.#diagnostics.push({
      severity: "error",
      message,
      offset,
      pointer: key === null ? "" : joinPointer("", key),
    });
  }
}
