import { truncateEnd } from "../../util/text.ts";
import {
  JS_TOKEN,
  listFreeNames,
  parseTokenTree,
  serializeTokens,
  type InlineTestItem,
  type InlineTests,
  type TokenNode,
} from "./token-tree.ts";

const CONTINUATION = /^[-+*/%&|^<>=?:.,]$|^(await|new|else)$/;
const TEST_FUNCTION = /^(it|test|specify|describe|suite|context)$/;
const HOOK_FUNCTION = /^before(Each|All)?$/;

/** Finds Vitest's in-source tests: the top-level `if (import.meta.vitest)` blocks. */
export function parseVitestTests(text: string): InlineTests {
  if (!text.includes("import.meta.vitest")) return { items: [], ranges: [] };
  const nodes = normalizeQuotes(parseTokenTree(text, JS_TOKEN).nodes);
  const blocks = nodes.flatMap(({ text: keyword, start }, index) => {
    const body = nodes[index + 2];
    const condition = keyword === "if" ? serializeTokens(nodes[index + 1]?.children ?? []) : "";
    return body?.children && /^import \. meta \. vitest\b/.test(condition)
      ? { start, end: body.end, items: listStatementItems(text, body.children, `${condition}/`) }
      : [];
  });
  return { items: blocks.flatMap(({ items }) => items), ranges: blocks };
}

/**
 * Returns the calls outside of in-source tests with which a module keeps the tests of the file that imports it from
 * running: `it.only`, and a hook that skips.
 */
export function listTestSelectionCalls(text: string): string[] {
  if (!/\b(only|skip)\b/.test(text)) return [];
  const { ranges } = parseVitestTests(text);
  const nodes = parseTokenTree(text, JS_TOKEN).nodes.filter(
    (node) => !ranges.some(({ start, end }) => node.start >= start && node.start < end),
  );
  const listCalls = (siblings: readonly TokenNode[]): string[] =>
    siblings.flatMap(({ text: name, children }, index) => {
      if (children) return listCalls(children);
      if (!TEST_FUNCTION.test(name) && !HOOK_FUNCTION.test(name)) return [];
      const [next, member, args] = siblings.slice(index + 1, index + 4);
      if (TEST_FUNCTION.test(name) && next?.text === "." && member?.text === "only" && args?.text === "(")
        return `${name}.only`;
      const isSkippingHook =
        HOOK_FUNCTION.test(name) && /\bskip \(/.test(serializeTokens(next?.children ?? []));
      return isSkippingHook ? name : [];
    });
  return listCalls(nodes);
}

function normalizeQuotes(nodes: readonly TokenNode[]): TokenNode[] {
  return nodes.map((node) => ({
    ...node,
    text: node.text.replace(/^'(.*)'$/, '"$1"'),
    children: node.children && normalizeQuotes(node.children),
  }));
}

function splitStatements(text: string, nodes: readonly TokenNode[]): TokenNode[][] {
  const statements: TokenNode[][] = [];
  for (const [index, node] of nodes.entries()) {
    const previous = nodes[index - 1];
    const isOnNewLine = text.slice(previous?.end, node.start).includes("\n");
    const isContinuation = CONTINUATION.test(previous?.text ?? "") || !/^[\w$]/.test(node.text);
    if (!previous || previous.text === ";" || (isOnNewLine && !isContinuation)) statements.push([]);
    if (node.text !== ";") statements.at(-1)?.push(node);
  }
  return statements.filter((statement) => statement.length > 0);
}

function listStatementItems(text: string, nodes: readonly TokenNode[], modulePath: string): InlineTestItem[] {
  return splitStatements(text, nodes).flatMap((statement): InlineTestItem[] => {
    const code = serializeTokens(statement).replaceAll(" ;", "");
    const keyword = statement[0]?.text ?? "";
    const args = statement.at(-1)?.children ?? [];
    const item: InlineTestItem = {
      label: `\`${truncateEnd(text.slice(statement[0]?.start, statement.at(-1)?.end).split("\n", 1).join(""), 80)}\``,
      modulePath,
      signature: `${modulePath}\n${code}`,
      declaredNames: [],
      usedNames: listFreeNames(statement),
      hasSideEffects: statement.some((node) => node.text === "only"),
    };
    const body = args.findLast((node) => node.text === "{");
    if (/^(describe|suite)$/.test(keyword) && body?.children) {
      const header = serializeTokens([...statement.slice(0, -1), ...args.filter((node) => node !== body)]);
      const group = { ...item, signature: `${modulePath}\n${header}`, usedNames: [] };
      return [group, ...listStatementItems(text, body.children, `${modulePath}${header}/`)];
    }
    if (/^(it|test|bench)$/.test(keyword)) return [item];
    if (!/^(const|let|var|function|async|class|type|interface)$/.test(keyword))
      return [{ ...item, hasSideEffects: true }];
    const names = listFreeNames(statement.slice(1, keyword === "async" ? 3 : 2));
    // A new test may need one more of Vitest's functions.
    if (code.endsWith("= import . meta . vitest") && !code.includes(":"))
      return names.map((name) => ({ ...item, signature: `${modulePath}\n${name}`, usedNames: [] }));
    return [{ ...item, declaredNames: names }];
  });
}
