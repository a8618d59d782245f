/** A token, or a bracketed group whose `text` is its opening bracket. */
export interface TokenNode {
  text: string;
  start: number;
  end: number;
  children?: TokenNode[];
}

export const RUST_TOKEN =
  /(?<comment>\/\/.*|\/\*)|[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>|"[^"\\]*(?:\\[^][^"\\]*)*"|'(?:\\.[^'\n]*|[^'\\])'|[\p{ID_Continue}]+|::|\S/gu;
export const JS_TOKEN =
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|`[^`\\]*(?:\\[^][^`\\]*)*`|\/(?<=[(,=:[!&|?]\s*\/)(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/|[\p{ID_Continue}$]+|\S/gu;

/** Brackets below this depth are plain tokens, which bounds the recursion of every consumer. */
const MAX_GROUP_DEPTH = 200;

/** Splits `text` at `tokenPattern`, and nests the tokens by their brackets. Accepts unbalanced input. */
export function parseTokenTree(
  text: string,
  tokenPattern: RegExp,
): { nodes: TokenNode[]; comments: string[] } {
  const nodes: TokenNode[] = [];
  const comments: string[] = [];
  const openGroups: TokenNode[] = [];
  const pattern = new RegExp(tokenPattern);
  for (let match; (match = pattern.exec(text));) {
    if (match[0] === "/*") pattern.lastIndex = findNestedCommentEnd(text, match.index);
    const node: TokenNode = { text: match[0], start: match.index, end: pattern.lastIndex };
    const group = openGroups.at(-1);
    if (match.groups?.comment) comments.push(text.slice(node.start, node.end));
    else if (group && /^[)\]}]$/.test(node.text)) {
      group.end = node.end;
      openGroups.pop();
    } else {
      (group?.children ?? nodes).push(node);
      if (/^[([{]$/.test(node.text) && openGroups.length < MAX_GROUP_DEPTH)
        openGroups.push(Object.assign(node, { children: [], end: text.length }));
    }
  }
  return { nodes, comments };
}

function findNestedCommentEnd(text: string, start: number): number {
  const delimiter = /\/\*|\*\//g;
  delimiter.lastIndex = start;
  for (let depth = 0, match; (match = delimiter.exec(text));) {
    depth += match[0] === "/*" ? 1 : -1;
    if (depth === 0) return delimiter.lastIndex;
  }
  return text.length;
}

/** Returns the same string for token sequences that differ only in layout, comments or trailing commas. */
export function serializeTokens(nodes: readonly TokenNode[]): string {
  return (nodes.at(-1)?.text === "," ? nodes.slice(0, -1) : nodes)
    .map(({ text, children }) => (children ? `${text} ${serializeTokens(children)} )` : text))
    .join(" ");
}

/** Returns the identifiers in `nodes` that name resolution looks up in the enclosing scopes. */
export function listFreeNames(nodes: readonly TokenNode[]): string[] {
  return nodes.flatMap(({ text, children }, index) => {
    if (children) return listFreeNames(children);
    return /^[\p{ID_Start}_$]/u.test(text) && !/^(\.|::)$/.test(nodes[index - 1]?.text ?? "") ? text : [];
  });
}

/** A test, or a declaration or statement that belongs to tests. */
export interface InlineTestItem {
  /** Names the item in messages. */
  label: string;
  /** The names of the enclosing modules or groups, each followed by `/`. */
  modulePath: string;
  /** Equal if neither the item nor the conditions under which it is compiled have changed. */
  signature: string;
  declaredNames: string[];
  usedNames: string[];
  /** True if adding the item can affect other tests, whatever it declares. */
  hasSideEffects: boolean;
}

export interface InlineTests {
  items: InlineTestItem[];
  /** The offsets of the top-level test code, which may be moved to the end of the file. */
  ranges: { start: number; end: number }[];
}
