import { posix } from "node:path";
import { truncateEnd } from "../../util/text.ts";
import {
  listFreeNames,
  parseTokenTree,
  RUST_TOKEN,
  serializeTokens,
  type InlineTestItem,
  type InlineTests,
  type TokenNode,
} from "./token-tree.ts";

interface RustItem {
  /** The serialized content of each outer attribute. */
  attributes: string[];
  /** The tokens from the keyword on, without visibility and qualifiers. */
  nodes: TokenNode[];
  start: number;
  end: number;
}

interface RustModule {
  path: string;
  /** The attributes of this module and of those around it. */
  conditions: string[];
  isTestCode: boolean;
}

/** A `mod name;` item, which adds another file to the crate. */
export interface ModuleDeclaration {
  name: string;
  /** The path of the module's file, without `.rs` or `/mod.rs`. */
  stem: string;
  /** The `cfg` and `cfg_attr` attributes of the item and of the modules around it. */
  conditions: string[];
}

const QUALIFIER = /^(pub|\(|async|unsafe|default)$/;
const SEMICOLON_KEYWORD = /^(use|static|type|let)$/;
const NAMED_KEYWORD = /^(fn|mod|struct|enum|union|trait|type|const|static|macro_rules|macro)$/;
const TEST_ATTRIBUTE = /^(\w+ :: )*(\w+_)?(test|rstest|test_case|quickcheck|proptest|bench)( |$)/;
const INERT_ATTRIBUTE = /^(allow|warn|expect|deny|forbid|doc|rustfmt)\b/;
const ASSERTION_MACRO = /^((debug_)?assert(_eq|_ne|_matches)?|panic|matches|unreachable)$/;
const DOCTEST_TAG =
  /^(rust|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|E\d+|ignore-.+)$/;

/** Finds `#[test]` functions, `#[cfg(test)]` items and doc-tests. */
export function parseRustTests(text: string): InlineTests {
  const { nodes, comments } = parseTokenTree(text, RUST_TOKEN);
  const { items } = splitItems(nodes);
  // A macro is visible only after its definition, so it cannot move past a module that may use it.
  const lastModuleStart =
    items.findLast((item) => item.nodes[0]?.text === "mod" && !isTestItem(item))?.start ?? 0;
  const isMovable = (item: RustItem): boolean =>
    item.start > lastModuleStart ||
    !(item.attributes.includes("macro_use") || item.nodes[0]?.text === "macro_rules");
  return {
    items: [
      ...listTestItems(nodes, { path: "", conditions: [], isTestCode: false }),
      ...listDoctests(comments),
    ],
    ranges: items
      .filter((item) => isTestItem(item) && isMovable(item))
      .map(({ start, end }) => ({ start: includeDocComments(text, start), end })),
  };
}

/** Returns the standard assertion macros that `text` redefines. A definition also applies to later modules' files. */
export function listRedefinedAssertions(text: string): string[] {
  if (!/macro_rules|\bas\s+(r#)?(debug_assert|assert|panic|matches|unreachable)/.test(text)) return [];
  const code = serializeTokens(
    parseTokenTree(text, RUST_TOKEN).nodes.filter((node) => !node.text.endsWith('"')),
  );
  return [...code.matchAll(/\b(?:macro_rules !|as) (?:r # )?(\w+)/g)].flatMap(([, name = ""]) =>
    ASSERTION_MACRO.test(name) ? name : [],
  );
}

/** Returns the modules that `text`, the file at `path`, loads from other files. */
export function listModuleDeclarations(path: string, text: string): ModuleDeclaration[] {
  const listIn = (nodes: TokenNode[], directory: string, outerConditions: string[]): ModuleDeclaration[] => {
    const { items, innerAttributes } = splitItems(nodes);
    return items.flatMap(({ attributes, nodes: itemNodes }): ModuleDeclaration[] => {
      if (itemNodes[0]?.text !== "mod") return [];
      const name = itemNodes.at(-2)?.text ?? "";
      const conditions = [...outerConditions, ...innerAttributes, ...attributes].filter((attribute) =>
        /^cfg |^cfg_attr .*\b(cfg|path) /.test(attribute),
      );
      const body = itemNodes.at(-1)?.children;
      if (body) return listIn(body, posix.join(directory, name), conditions);
      const file = /^path = "(.*)"$/m.exec(attributes.join("\n"))?.[1];
      const stem = file
        ? posix.join(posix.dirname(path), file.replace(/(\/mod)?\.rs$/, ""))
        : posix.join(directory, name);
      return [{ name, stem, conditions }];
    });
  };
  const ownsDirectory = /(^|\/)(lib|main|mod|build|(bin|tests|examples|benches)\/[^/]+)\.rs$/.test(path);
  const directory = ownsDirectory ? posix.dirname(path) : path.slice(0, -".rs".length);
  return /\bmod\s/.test(text) ? listIn(parseTokenTree(text, RUST_TOKEN).nodes, directory, []) : [];
}

/** A doc comment without its item is a syntax error. */
function includeDocComments(text: string, start: number): number {
  const lines = text.slice(0, start).split("\n");
  const firstIndex = lines.findLastIndex((line) => !/^\s*(\/\/(?!!).*\s*)?$/.test(line)) + 1;
  return start - lines.slice(firstIndex).join("\n").length;
}

function splitItems(nodes: readonly TokenNode[]): { items: RustItem[]; innerAttributes: string[] } {
  const items: RustItem[] = [];
  const innerAttributes: string[] = [];
  let item: RustItem | null = null;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index] as TokenNode;
    if (node.text === "#" && nodes[index + 1]?.text === "!" && !item) {
      innerAttributes.push(serializeTokens(nodes[(index += 2)]?.children ?? []));
      continue;
    }
    if (!item) items.push((item = { attributes: [], nodes: [], start: node.start, end: node.end }));
    if (item.nodes.length > 0) item.nodes.push(node);
    else if (node.text === "#") item.attributes.push(serializeTokens(nodes[++index]?.children ?? []));
    else if (!QUALIFIER.test(node.text) && !(node.text === "const" && nodes[index + 1]?.text === "fn"))
      item.nodes.push(node);
    item.end = node.end;
    const keyword = item.nodes[0]?.text ?? "";
    const endsAtBrace = !SEMICOLON_KEYWORD.test(keyword) && keyword !== "const";
    if (node.text === ";" || (node.text === "{" && endsAtBrace)) item = null;
  }
  return { items, innerAttributes };
}

/** Returns true if `attribute` is a `cfg` that holds only in a test build. */
function isTestCondition(attribute: string): boolean {
  const withoutAlternatives = attribute.replace(/\b(not|any) \((?:[^()]|\([^()]*\))*\)/g, "");
  return /^cfg \(.* test /.test(withoutAlternatives.replace("(", "( "));
}

function isTestItem({ attributes }: RustItem): boolean {
  return attributes.some((attribute) => isTestCondition(attribute) || TEST_ATTRIBUTE.test(attribute));
}

function listTestItems(nodes: readonly TokenNode[], parent: RustModule): InlineTestItem[] {
  const { items, innerAttributes } = splitItems(nodes);
  const conditions = [...parent.conditions, ...innerAttributes];
  const isTestModule = parent.isTestCode || innerAttributes.some(isTestCondition);
  return items.flatMap((item): InlineTestItem[] => {
    const [keyword = "", name = ""] = item.nodes
      .map(({ text }) => text)
      .filter((text) => !/^(!|mut|r|#)$/.test(text));
    const body = item.nodes.at(-1)?.children;
    const isTestCode = isTestModule || isTestItem(item);
    const isTest = item.attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute));
    const attributes = [...conditions, ...item.attributes].filter(
      (attribute) => !INERT_ATTRIBUTE.test(attribute),
    );
    const createItem = (code: string, declaredNames: string[], label: string): InlineTestItem => ({
      label: `\`${parent.path.replaceAll("/", "::")}${label}\``,
      modulePath: parent.path,
      signature: [parent.path, ...attributes, code].join("\n"),
      declaredNames,
      usedNames: keyword === "use" || keyword === "mod" ? [] : listFreeNames(item.nodes.slice(1)),
      hasSideEffects: attributes.slice(conditions.length).includes("macro_use") || keyword === "include",
    });

    if (keyword === "mod" && body) {
      const children = listTestItems(body, {
        path: `${parent.path}${name}/`,
        conditions: attributes,
        isTestCode,
      });
      return isTestModule ? [createItem(`mod ${name}`, [name], name), ...children] : children;
    }
    // A macro such as `proptest!` contains test functions.
    if (
      body &&
      item.nodes[1]?.text === "!" &&
      keyword !== "macro_rules" &&
      splitItems(body).items.some(isTestItem)
    )
      return listTestItems(body, { path: parent.path, conditions: [...attributes, keyword], isTestCode });
    if (!isTestCode || keyword === ";") return [];
    if (keyword === "use")
      return expandUseTree(item.nodes.slice(1, -1)).map((path) => {
        const importedName =
          path
            .replace(/ :: self$/, "")
            .split(" ")
            .at(-1) ?? "";
        return createItem(`use ${path}`, [importedName], importedName);
      });
    const code = serializeTokens(item.nodes);
    if (NAMED_KEYWORD.test(keyword)) return [createItem(code, isTest ? [] : [name], name)];
    const definedMacros = [...code.matchAll(/macro_rules ! (\w+)/g)].map(([, macro = ""]) => macro);
    return [createItem(code, definedMacros, keyword === "impl" ? `impl ${name}` : `${keyword}!`)];
  });
}

/** Returns `a :: b` and `a :: c` for `a::{b, c}`, so that regrouping imports changes nothing. */
function expandUseTree(nodes: readonly TokenNode[]): string[] {
  const paths: string[] = [];
  let prefix: string[] = [];
  for (const { text, children } of [...nodes, { text: ",", children: undefined }]) {
    if (children) paths.push(...expandUseTree(children).map((suffix) => [...prefix, suffix].join(" ")));
    else if (text !== ",") prefix.push(text);
    else if (prefix.length > 0) paths.push(prefix.join(" "));
    if (children || text === ",") prefix = [];
  }
  return paths;
}

function listDoctests(comments: readonly string[]): InlineTestItem[] {
  const documentation = comments
    .filter((comment) => /^(\/\/(\/(?!\/)|!)|\/\*[*!])/.test(comment))
    .map((comment) => comment.slice(3).replace(/^[ \t]*\*(?= |$)/gm, comment.startsWith("/*") ? "" : "$&"))
    .join("\n");
  const fences = documentation.matchAll(/^[ \t]*(`{3,}|~{3,})(.*)\r?\n([^]*?)^[ \t]*\1/gm);
  return [...fences].flatMap(([, , info = "", code = ""]) => {
    const tags = info.match(/[\w-]+/g) ?? [];
    if (!tags.every((tag) => DOCTEST_TAG.test(tag))) return [];
    const tokens = serializeTokens(parseTokenTree(code, RUST_TOKEN).nodes);
    return {
      label: `the doc-test that ends with \`${truncateEnd(code.trim().split("\n").at(-1)?.trim() ?? "", 80)}\``,
      modulePath: "",
      signature: [...tags.filter((tag) => tag !== "rust"), tokens].join("\n"),
      declaredNames: [],
      usedNames: [],
      hasSideEffects: false,
    };
  });
}
