/**
 * A string is always literal text and only the object forms add markup, so escaping is left to the renderers.
 */
export type ReportInline = string | { code: string } | { strong: string } | { link: string; label: string };
export type ReportLine = ReportInline | ReportInline[];

export interface ReportGraphNode {
  id: string;
  /** The second line of the node's label. */
  note: string;
  shape: "box" | "round";
  isMarked: boolean;
  dependsOn: readonly string[];
}

export type ReportBlock =
  | { kind: "title"; text: string }
  | { kind: "heading"; text: string }
  | { kind: "paragraph"; line: ReportLine }
  | { kind: "quote"; text: string }
  | { kind: "list"; items: ReportLine[] }
  | { kind: "table"; header: string[]; rows: ReportLine[][] }
  | { kind: "output"; text: string }
  | { kind: "graph"; nodes: ReportGraphNode[] }
  /** Collapsed by default, if the output format supports that. */
  | { kind: "fold"; label: string; blocks: ReportBlock[] };

export function toInlines(line: ReportLine): ReportInline[] {
  return Array.isArray(line) ? line : [line];
}

/**
 * Converts backtick-quoted parts of `text` to code spans. Safe for untrusted text, which can produce no other
 * markup.
 */
export function parseCodeSpans(text: string): ReportInline[] {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 0 ? part : { code: part }));
}

/** Returns a heading and a list, or no blocks if `items` is empty. */
export function buildListSection(heading: string, items: ReportLine[]): ReportBlock[] {
  return items.length === 0
    ? []
    : [
        { kind: "heading", text: heading },
        { kind: "list", items },
      ];
}
