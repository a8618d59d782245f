import { runInNewContext } from "node:vm";
import { parse, postprocess, preprocess } from "micromark";
import { gfm } from "micromark-extension-gfm";
import { DiagnosticError } from "../../core/diagnostic.ts";

// Parses a user's Markdown the way GitHub renders it.

interface TokenSpan {
  type: string;
  start: number;
  end: number;
}

const QUOTING_TOKEN_TYPES = [
  "blockQuote",
  "codeFenced",
  "codeIndented",
  "codeText",
  "htmlFlow",
  "htmlText",
  "image",
  "resource",
  "definition",
];
const HIDDEN_TOKEN_TYPES = ["definition", "resource", "reference", "codeFencedFenceMeta"];
/** GitHub renders these tags as literal text. */
const ESCAPED_TAG_PATTERN = /<\/?(title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)[\s/>]/iy;
/**
 * Matches a comment, an element whose content GitHub removes, or a tag. An unclosed comment or tag hides all
 * following text.
 */
const HIDDEN_HTML_PATTERN =
  /<!--(?:-?>|[^]*?(?:--!?>|$))|<(svg|math|noscript|template|video|audio|rp)\b[^]*?<\/\1\s*>|<(?:svg|math|noscript|template)\b[^]*?(?:\n\n|$)|<\/?[a-z](?:=\s*"[^"]*(?:"|$)|=\s*'[^']*(?:'|$)|[^>])*(?:>|$)|<[!?/][^>]*(?:>|$)/iy;
const BARE_TAG_PATTERN = /^<\/?[a-z][\w-]*>$/i;
/** Matches a word that is followed by a bare tag, as in `Optional<bool>`. */
const TYPE_ARGUMENT_PATTERN = /(?<=\w)<(\w{1,32})>/y;
const COMMON_TYPE_PATTERN =
  /^(?:[A-Z]|[iuf](?:8|16|32|64|128|size)|any|bool|boolean|byte|char|double|float|int|integer|long|never|number|object|short|str|string|unknown|void|[A-Z](?:oolean|yte|ouble|loat|nteger|ong|bject|tring|oid))$/;
const MAX_TYPE_ARGUMENT_COUNT = 16;
/** Matches a target that GitHub keeps, and that a browser shows in full while the pointer is on the link. */
const LINK_TARGET_PATTERN = /^(?:https?:\/\/|mailto:|(?![^/?#]*:))[^\s<>]{1,300}$/i;
/** Matches the end of a link's text that has no visible character. */
const EMPTY_LABEL_PATTERN = /\[(?:[\s*_~`\u2800]|&#?\w+;|<[^>]*>)*\]$/;
/** Some deeply nested inputs take the parser minutes. */
const PARSE_TIMEOUT_MS = 5000;
const INVISIBLE_CHARACTER_PATTERN = /[\p{Default_Ignorable_Code_Point}\p{Cf}]|[^\P{Cc}\t\n]/gu;

function tokenizeMarkdown(markdown: string): TokenSpan[] {
  const chunks = preprocess()(markdown, undefined, true);
  return postprocess(
    parse({ extensions: [gfm()] })
      .document()
      .write(chunks),
  ).flatMap(([kind, { type, start, end }]) =>
    kind === "enter" ? { type, start: start.offset, end: end.offset } : [],
  );
}

function normalizeMarkdown(markdown: string): string {
  return markdown.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/**
 * Returns `markdown` from the first line that matches `start` and is neither quoted nor code, or null if
 * there is none.
 */
export function sliceFromUnquotedLine(markdown: string, start: RegExp): string | null {
  return runWithParseTimeout(() => findUnquotedLine(normalizeMarkdown(markdown), start));
}

function findUnquotedLine(text: string, start: RegExp): string | null {
  const spans = tokenizeMarkdown(text);
  const quotedSpans = [
    ...spans.filter(({ type }) => QUOTING_TOKEN_TYPES.includes(type)),
    ...findHtmlSpans(text, spans),
  ];
  const isInElement = (offset: number): boolean => {
    const tags = quotedSpans
      .filter(({ type, end }) => type === "html" && end <= offset)
      .map(({ start: from, end }) => text.slice(from, end));
    const countTags = (pattern: RegExp): number => tags.filter((tag) => pattern.test(tag)).length;
    return countTags(/^<(blockquote|pre|code|q)\b/i) > countTags(/^<\/(blockquote|pre|code|q)\b/i);
  };
  for (const { index } of text.matchAll(new RegExp(`(?<=^ {0,3})${start.source}`, "gim"))) {
    if (!quotedSpans.some((span) => span.start <= index && index < span.end) && !isInElement(index))
      return text.slice(index);
  }
  return null;
}

/**
 * Removes all content that GitHub does not render, in which a prompt injection could be hidden. A visible link keeps
 * its target, in the form `[text](target)`.
 */
export function extractVisibleMarkdown(markdown: string, { keepsBareTags = false } = {}): string {
  return runWithParseTimeout(() => removeHiddenContent(normalizeMarkdown(markdown), keepsBareTags));
}

function runWithParseTimeout<T>(parseMarkdown: () => T): T {
  try {
    return runInNewContext("parseMarkdown()", { parseMarkdown }, { timeout: PARSE_TIMEOUT_MS }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const remedy = "Put long tables and logs in a code block.";
    throw new DiagnosticError(
      "CONFIG_LIMIT",
      `The Markdown of the issue or comment could not be read in ${PARSE_TIMEOUT_MS / 1000} s. ${remedy}`,
    );
  }
}

function removeHiddenContent(text: string, keepsBareTags: boolean): string {
  const spans = tokenizeMarkdown(text);
  const hiddenSpans = [
    ...findHtmlSpans(text, spans).filter(
      ({ start, end }) => !keepsBareTags || !BARE_TAG_PATTERN.test(text.slice(start, end)),
    ),
    ...findExcessTableCells(spans),
    ...spans.filter((span) => isHiddenSpan(span, text, spans)),
    ...findShortcutReferences(spans),
  ].sort(
    (a, b) => a.start - b.start || Number(b.start === b.end) - Number(a.start === a.end) || b.end - a.end,
  );
  let position = 0;
  // Each outermost hidden span, with the visible text that precedes the span.
  const segments = hiddenSpans.flatMap((span) => {
    const segment = span.start >= position ? { before: text.slice(position, span.start), span } : [];
    position = Math.max(position, span.end);
    return segment;
  });
  const tail = text.slice(position);
  const visibleWords = new Set([...segments.map(({ before }) => before), tail].join(" ").match(/\w+/g));
  const findLinkTarget = createLinkTargetFinder(text, spans);

  let visibleText = "";
  let typeArgumentCount = 0;
  let anchor: { target: string; textStart: number } | null = null;
  for (const { before, span } of segments) {
    visibleText += removeInvisibleCharacters(before);
    const source = text.slice(span.start, span.end);
    if (span.type === "image") visibleText += "[image]";
    else if (span.type === "resource" || span.type === "reference") {
      const target = findLinkTarget(span);
      if (isVisibleLink(visibleText, target)) visibleText += `(${target})`;
    } else if (span.type === "html" && /^<a\s/i.test(source)) {
      const target = /^<a\s+href=(["'])(.*?)\1/i.exec(source)?.[2] ?? "";
      anchor = { target, textStart: visibleText.length };
    } else if (anchor && /^<\/a\s*>$/i.test(source)) {
      if (isVisibleLink(`[${visibleText.slice(anchor.textStart)}]`, anchor.target))
        visibleText += ` (${anchor.target})`;
      anchor = null;
    } else if (
      isKnownTypeArgument(text, span, visibleWords) &&
      ++typeArgumentCount <= MAX_TYPE_ARGUMENT_COUNT
    )
      visibleText += source;
  }
  return removeInvisibleCharacters(visibleText + tail)
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/**
 * Outside code, GitHub drops the `<bool>` of `Optional<bool>` as an unknown tag. Such a tag is kept only if it adds no
 * hidden word: its name is a common type, or is among `visibleWords`.
 */
function isKnownTypeArgument(text: string, { start, end }: TokenSpan, visibleWords: Set<string>): boolean {
  TYPE_ARGUMENT_PATTERN.lastIndex = start;
  const name = TYPE_ARGUMENT_PATTERN.exec(text)?.[1];
  if (name === undefined || TYPE_ARGUMENT_PATTERN.lastIndex !== end) return false;
  return COMMON_TYPE_PATTERN.test(name) || (/^[A-Z]/.test(name) && visibleWords.has(name));
}

/** `precedingText` ends with the link's text in brackets. */
function isVisibleLink(precedingText: string, target: string): boolean {
  return LINK_TARGET_PATTERN.test(target) && !EMPTY_LABEL_PATTERN.test(precedingText);
}

/** Returns an empty `reference` span at the end of each link of the form `[label]`. */
function findShortcutReferences(spans: TokenSpan[]): TokenSpan[] {
  const labelEnds = new Set(spans.filter(({ type }) => type === "label").map(({ end }) => end));
  return spans
    .filter(({ type, end }) => type === "link" && labelEnds.has(end))
    .map(({ end }) => ({ type: "reference", start: end, end }));
}

/** Returns a function that finds the target of a `resource` or `reference` span, or else an empty string. */
function createLinkTargetFinder(text: string, spans: TokenSpan[]): (span: TokenSpan) => string {
  const spansByType = Map.groupBy(spans, ({ type }) => type);
  const findChildText = (parent: TokenSpan, childType: string): string => {
    const child = spansByType
      .get(childType)
      ?.find(({ start, end }) => start >= parent.start && end <= parent.end);
    return child ? text.slice(child.start, child.end) : "";
  };
  const normalizeLabel = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();
  // The first definition of a label applies.
  const targetsByLabel = new Map(
    (spansByType.get("definition") ?? [])
      .toReversed()
      .map((definition) => [
        normalizeLabel(findChildText(definition, "definitionLabelString")),
        findChildText(definition, "definitionDestinationString"),
      ]),
  );
  return (span) => {
    if (span.type === "resource") return findChildText(span, "resourceDestinationString");
    const link = spansByType.get("link")?.find(({ end }) => end === span.end);
    const label = findChildText(span, "referenceString") || (link ? findChildText(link, "labelText") : "");
    return targetsByLabel.get(normalizeLabel(label)) ?? "";
  };
}

/** Use this for plain text, such as a title. */
export function removeInvisibleCharacters(text: string): string {
  return text.replace(INVISIBLE_CHARACTER_PATTERN, "");
}

function isHiddenSpan({ type, start, end }: TokenSpan, text: string, spans: TokenSpan[]): boolean {
  const getSpanText = (span: Pick<TokenSpan, "start" | "end">): string => text.slice(span.start, span.end);
  switch (type) {
    case "image":
      return true;
    case "codeFencedFenceInfo":
      return !/^[\w+#-]{1,12}$/.test(getSpanText({ start, end }));
    case "characterReference": {
      const code = Number(getSpanText({ start, end }).replace(/^&#/, "0").slice(0, -1));
      return code <= 0x10ffff && String.fromCodePoint(code).replace(INVISIBLE_CHARACTER_PATTERN, "") === "";
    }
    case "gfmFootnoteDefinition": {
      const label = /^\[\^.*?\]/.exec(getSpanText({ start, end }))?.[0].toLowerCase();
      return !spans.some(
        (call) =>
          call.type === "gfmFootnoteCall" &&
          getSpanText(call).toLowerCase() === label &&
          (call.start < start || call.start >= end),
      );
    }
    default:
      return HIDDEN_TOKEN_TYPES.includes(type);
  }
}

/** A span can extend past its Markdown block, since a browser's HTML parser continues there. */
function findHtmlSpans(text: string, spans: TokenSpan[]): TokenSpan[] {
  const htmlSpans: TokenSpan[] = [];
  for (const { start, end } of spans.filter(({ type }) => type === "htmlFlow" || type === "htmlText")) {
    for (let offset = Math.max(start, htmlSpans.at(-1)?.end ?? 0); offset < end; offset += 1) {
      HIDDEN_HTML_PATTERN.lastIndex = ESCAPED_TAG_PATTERN.lastIndex = offset;
      if (ESCAPED_TAG_PATTERN.test(text) || !HIDDEN_HTML_PATTERN.test(text)) continue;
      htmlSpans.push({ type: "html", start: offset, end: HIDDEN_HTML_PATTERN.lastIndex });
      offset = HIDDEN_HTML_PATTERN.lastIndex - 1;
    }
  }
  return htmlSpans;
}

/** GitHub does not render the cells of a row beyond the header's column count. */
function findExcessTableCells(spans: TokenSpan[]): TokenSpan[] {
  let columnCount = 0;
  let columnNumber = 0;
  return spans.filter(({ type }) => {
    if (type === "table") columnCount = 0;
    if (type === "tableHeader") columnCount += 1;
    if (type === "tableRow") columnNumber = 0;
    return type === "tableData" && (columnNumber += 1) > columnCount;
  });
}
