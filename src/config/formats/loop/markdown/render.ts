import { hasUnsafeCharacters } from "../escapes.ts";
import { isMapping } from "../schema-node.ts";
import { MARKDOWN_SECTIONS, type LoopMarkdownSection } from "./sections.ts";
import { canOmitQuotes } from "./values.ts";

type Mapping = Record<string, unknown>;

/** `loop` must be pruned: any empty list that remains differs from its default, and is written. */
export function renderLoopMarkdown(loop: Mapping): string {
  const isSection = ([key, value]: [string, unknown]): boolean =>
    MARKDOWN_SECTIONS.has(key) && Object.keys(value as object).length > 0;
  const rootFields = Object.fromEntries(Object.entries(loop).filter((entry) => !isSection(entry)));
  const sections = [...MARKDOWN_SECTIONS].flatMap(([key, section]) =>
    key in loop && !(key in rootFields) ? renderSection(section, loop[key]) : [],
  );
  return `${[renderHeadingBlock("#", "name", rootFields), ...sections].join("\n\n")}\n`;
}

function renderSection({ title, heading = "", list = "" }: LoopMarkdownSection, value: unknown): string[] {
  const { [list]: entries = [], ...fields } = Array.isArray(value) ? { [list]: value } : (value as Mapping);
  const parts = [`## ${title}`, renderBullets(fields, "").join("\n")].filter(Boolean);
  return [...parts, ...(entries as Mapping[]).map((entry) => renderHeadingBlock("###", heading, entry))];
}

/** A heading is one trimmed line. Any other value is repeated in a bullet, which overrides the heading. */
function renderHeadingBlock(marker: string, key: string, fields: Mapping): string {
  const { [key]: value, ...otherFields } = fields;
  const text = String(value);
  const title = isOneLine(text)
    ? text
    : text.replace(/[^\p{L}\p{N}\p{P}\p{S}]+|##/gu, " ").trim() || "untitled";
  const bullets = renderBullets(title === text ? otherFields : { [key]: text, ...otherFields }, "");
  return [`${marker} ${title}`, ...(marker === "#" ? [""] : []), ...bullets].join("\n");
}

function renderBullets(fields: Mapping, indent: string): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const keys = isMapping(value) ? Object.keys(value) : [];
    return keys.length > 0 && keys.every((nestedKey) => /^[\p{L}\p{N}_][\p{L}\p{N}_./@-]*$/u.test(nestedKey))
      ? [`${indent}- ${key}:`, ...renderBullets(value as Mapping, `${indent}  `)]
      : `${indent}- ${key}: ${renderInlineValue(value)}`;
  });
}

function renderInlineValue(value: unknown): string {
  return typeof value === "string" && isOneLine(value) && canOmitQuotes(value)
    ? value
    : JSON.stringify(value);
}

function isOneLine(text: string): boolean {
  return text !== "" && text === text.trim() && !text.includes("\n") && !hasUnsafeCharacters(text);
}
