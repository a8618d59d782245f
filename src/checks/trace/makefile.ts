import { posix } from "node:path";
import { createGlobMatcher } from "../../util/glob.ts";
import {
  listOptionValues,
  OPAQUE_PROGRAM,
  parseArguments,
  type TraceContext,
  type Tracer,
} from "./context.ts";
import { resolveFile } from "./tree-view.ts";

// Follows `make` into recipes. Conditionals are not evaluated: both branches count, and neither is certain.

interface MakeRule {
  targets: string[];
  prerequisites: string[];
  recipe: { line: string; isConditional: boolean }[];
}

const DEFAULT_NAMES = ["GNUmakefile", "makefile", "Makefile"];
const VALUE_OPTION = /^(-[CfI]|--(directory|file|makefile))$/;
const ASSIGNMENT = /^(?:(?:export|override)\s+)*([\w.-]+)\s*([:?+!]*)=\s*(.*)$/;
/** Matches `$$`, an automatic variable, or a reference with up to two levels of nested parentheses. */
const REFERENCE = /\$(?:([$@<^*])|\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)|\{([^{}]*)\})/g;
const MAX_EXPANSION_COUNT = 20_000;
/** Stands for a value that cannot be computed. As a program, it may run tests. */
const UNKNOWN_VALUE = "$UNKNOWN";

export function traceMake(tracer: Tracer, args: readonly string[], context: TraceContext): void {
  const words = args.flatMap((word) => /^(-[Cf])(.+)$/.exec(word)?.slice(1) ?? word);
  const parsed = parseArguments(words, VALUE_OPTION);
  const directory = posix.join(context.directory, ...listOptionValues(parsed, /^(-C|--directory)$/));
  const makefile = new Makefile(tracer, { ...context, directory, origin: { kind: "entry" }, parameters: [] });
  for (const word of parsed.operands) makefile.override(word);

  const explicitNames = listOptionValues(parsed, /^(-f|--(make)?file)$/);
  const defaultNames = DEFAULT_NAMES.filter(
    (name) => resolveFile(tracer.view, posix.join(directory, name)).text !== null,
  );
  for (const name of explicitNames.length > 0 ? explicitNames : defaultNames.slice(0, 1)) makefile.read(name);
  const goals = parsed.operands.filter((word) => !/=|^\d+$/.test(word));
  for (const goal of goals.length > 0 ? goals : [makefile.getDefaultGoal()])
    if (!makefile.traceTarget(goal)) tracer.addProgram(OPAQUE_PROGRAM);
}

class Makefile {
  readonly #tracer: Tracer;
  readonly #context: TraceContext;
  readonly #rules: MakeRule[] = [];
  readonly #variables: Map<string, string>;
  readonly #overrides = new Map<string, string>();
  readonly #visitedTargets = new Set<string>();
  #expansionCount = 0;

  constructor(tracer: Tracer, context: TraceContext) {
    this.#tracer = tracer;
    this.#context = context;
    const builtins = { MAKE: "make", CURDIR: ".", PWD: ".", CC: "cc", CXX: "c++", RM: "rm", SHELL: "sh" };
    this.#variables = new Map([...context.variables, ...Object.entries(builtins)]);
  }

  /** Applies `word` if it is a `NAME=value` argument. */
  override(word: string): void {
    const [, name, , value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (name) this.#overrides.set(name, value);
  }

  read(name: string): void {
    const path = posix.join(this.#context.directory, name);
    // An optional include that is missing is a definition too, since adding the file would change the recipes.
    this.#tracer.addDefinition(path);
    this.#tracer.enter(`makefile ${path}`, () => {
      this.#parse(resolveFile(this.#tracer.view, path).text ?? "");
    });
  }

  getDefaultGoal(): string {
    const firstTarget = this.#rules.flatMap(({ targets }) => targets).find((name) => !/^\.|%/.test(name));
    return this.#variables.get(".DEFAULT_GOAL") ?? firstTarget ?? "";
  }

  /** Returns false if no rule makes `target`. */
  traceTarget(target: string, depth = 0): boolean {
    if (this.#visitedTargets.has(target)) return true;
    this.#visitedTargets.add(target);
    const matches = this.#rules.flatMap((rule) => {
      const stem = rule.targets.map((pattern) => matchStem(pattern, target)).find((value) => value !== null);
      return stem === undefined ? [] : { ...rule, stem };
    });
    const hasExplicitRecipe = matches.some(({ stem, recipe }) => stem === "" && recipe.length > 0);
    // A pattern rule can match its own prerequisite.
    const rules = matches.filter(({ stem }) => stem === "" || (!hasExplicitRecipe && depth < 2));
    for (const { prerequisites, recipe, stem } of rules) {
      const inputs = prerequisites.map((name) => name.replace("%", stem));
      for (const input of inputs) this.traceTarget(input, stem === "" ? depth : depth + 1);
      const automatic = { "@": target, "<": inputs[0] ?? "", "^": inputs.join(" "), "*": stem };
      for (const [name, value] of Object.entries(automatic)) this.#variables.set(name, value);
      const lines = recipe.map(({ line }) => this.#expand(line).replace(/^[\s@+-]+/gm, ""));
      const isCertain = this.#context.isCertain && !recipe.some(({ isConditional }) => isConditional);
      this.#tracer.enter(`target ${this.#context.directory} ${target}`, () => {
        for (const line of this.#rules.some(({ targets }) => targets.includes(".ONESHELL"))
          ? [lines.join("\n")]
          : lines)
          this.#tracer.traceShell(line, { ...this.#context, isCertain });
      });
    }
    return rules.length > 0;
  }

  #parse(text: string): void {
    let conditionalDepth = 0;
    let rule: MakeRule | undefined;
    const withoutDefines = text
      .replace(/\\\r?\n\s*/g, " ")
      .replace(/^define\s+([\w.-]+).*\r?\n([^]*?)^endef/gm, (_, name: string, body: string) => {
        this.#variables.set(name, body);
        return "";
      });
    for (const rawLine of withoutDefines.split(/\r?\n/)) {
      if (rule && rawLine.startsWith("\t")) {
        rule.recipe.push({ line: rawLine, isConditional: conditionalDepth > 0 });
        continue;
      }
      const line = rawLine.replace(/#.*/, "").trim();
      const [, name, operator, value = ""] = ASSIGNMENT.exec(line) ?? [];
      const included = /^[-s]?include\s+(.*)/.exec(line)?.[1];
      if (/^ifn?(eq|def)\b/.test(line)) conditionalDepth++;
      else if (line === "endif") conditionalDepth--;
      else if (name) {
        const previous = this.#variables.get(name);
        const expanded = operator?.startsWith(":") ? this.#expand(value) : value;
        if (operator !== "?" || previous === undefined)
          this.#variables.set(name, operator === "+" ? `${previous ?? ""} ${expanded}` : expanded);
      } else if (included) for (const path of this.#expandGlobs(this.#expand(included))) this.read(path);
      else if (line.includes(":")) {
        const [, head = "", inlineRecipe] = /^([^;]*)(?:;(.*))?$/.exec(line) ?? [];
        const [targets = "", ...tail] = this.#expand(head).split(/::?/);
        const prerequisites = tail.at(-1) ?? "";
        rule = {
          targets: splitWords(targets),
          prerequisites: prerequisites.includes("=") ? [] : splitWords(prerequisites),
          recipe: inlineRecipe ? [{ line: inlineRecipe, isConditional: conditionalDepth > 0 }] : [],
        };
        this.#rules.push(rule);
      }
    }
  }

  #expand(text: string, activeNames: readonly string[] = []): string {
    return text.replace(REFERENCE, (_, symbol?: string, parenthesized?: string, braced?: string) => {
      if (symbol === "$") return "$";
      const reference = symbol ?? parenthesized ?? braced ?? "";
      if (activeNames.includes(reference) || ++this.#expansionCount > MAX_EXPANSION_COUNT)
        return UNKNOWN_VALUE;
      const expand = (value: string): string => this.#expand(value, [...activeNames, reference]);
      const [, functionName, argument = ""] = /^([\w-]+)\s+([^]*)/.exec(reference) ?? [];
      if (!functionName)
        return expand(this.#overrides.get(reference) ?? this.#variables.get(reference) ?? "");
      if (functionName === "wildcard") return this.#expandGlobs(expand(argument)).join(" ");
      if (functionName === "shell") return `$(${expand(argument)})`;
      if (/^(abspath|realpath|strip)$/.test(functionName)) return expand(argument);
      if (/^(info|warning|error)$/.test(functionName)) return "";
      if (functionName !== "call") return UNKNOWN_VALUE;
      const parameters = argument.split(",").map((parameter) => expand(parameter).trim());
      const body = this.#variables.get(parameters[0] ?? "") ?? "";
      return expand(
        body.replace(/\$\(?(\d)\)?/g, (_match, index: string) => parameters[Number(index)] ?? ""),
      );
    });
  }

  #expandGlobs(text: string): string[] {
    const { directory } = this.#context;
    return splitWords(text).flatMap((word) =>
      word.includes("*")
        ? this.#tracer.view
            .listFiles()
            .filter(createGlobMatcher([posix.join(directory, word)]))
            .map((path) => posix.relative(directory, path))
        : word,
    );
  }
}

function splitWords(text: string): string[] {
  return text.match(/[^\s|]+/g) ?? [];
}

/** Returns what `%` matches in `target`, "" if `pattern` is `target` itself, and otherwise null. */
function matchStem(pattern: string, target: string): string | null {
  if (pattern === target) return "";
  const [prefix = "", suffix] = pattern.split("%");
  if (suffix === undefined || !target.startsWith(prefix) || !target.endsWith(suffix)) return null;
  return target.slice(prefix.length, target.length - suffix.length) || null;
}
