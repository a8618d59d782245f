/** A command of a pipeline. Quotes are removed from its words, and variables are not expanded. */
export interface SimpleCommand {
  /** The leading `NAME=value` words, as source text. */
  assignments: string[];
  words: string[];
  /** The source text of each element of `words`. */
  rawWords: string[];
  /** The targets of `<` redirections. */
  inputFiles: string[];
  /** The targets of `>` and `>>` redirections. */
  outputFiles: string[];
}

export interface ShellPipeline {
  text: string;
  /** The index in the script at which the pipeline starts. */
  offset: number;
  commands: SimpleCommand[];
}

export interface ParsedScript {
  pipelines: ShellPipeline[];
  /** The source text from the first list with unsupported syntax to the end. Empty if all of it was parsed. */
  remainder: string;
}

const WORD = /(?:'[^']*'|"(?:[^"\\`$]|\\[^]|\$(?!\())*"|\\[^\n]|\$\{\w+\}|[^\s'"\\`;&|<>(){}])+/;
const TOKEN = new RegExp(
  String.raw`(?:[ \t]|\\\n)*(?:#[^\n]*|(?<operator>&&|\|(?![|&])|;|\n|$)|(?<redirection>\d?>&\d|\d?>>?|<(?!<))|(?<word>${WORD.source}))`,
  "y",
);
const RESERVED_WORD = /^(if|for|while|until|case|select|function|time|coproc|!|\[\[)$/;

/** Parses the leading pipelines of `script` that are joined by `&&`, `;` or a newline. */
export function parseScript(script: string): ParsedScript {
  const pipelines: ShellPipeline[] = [];
  let commands: SimpleCommand[] = [];
  let command = createCommand();
  let redirection: string | null = null;
  let pipelineStart = 0;
  let listStart = { offset: 0, pipelineCount: 0 };
  let isListOpen = false;

  for (let offset = 0; ; offset = TOKEN.lastIndex) {
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(script)?.groups;
    const isCommandEmpty = command.words.length + command.assignments.length === 0;
    if (!token || (isCommandEmpty && (token.redirection || RESERVED_WORD.test(token.word ?? "")))) {
      // `||` and `&` apply to the whole `&&` list before them.
      const isWholeList = /\|\||(?<![&>])&(?!&)/.test(script.slice(pipelineStart));
      return {
        pipelines: isWholeList ? pipelines.slice(0, listStart.pipelineCount) : pipelines,
        remainder: script.slice(isWholeList ? listStart.offset : pipelineStart).trim(),
      };
    }
    if (token.redirection) redirection = token.redirection.includes("&") ? null : token.redirection;
    else if (token.word !== undefined) {
      if (redirection === "<") command.inputFiles.push(unquoteWord(token.word));
      else if (redirection === null) appendWord(command, token.word);
      else command.outputFiles.push(unquoteWord(token.word));
      redirection = null;
    } else if (token.operator !== undefined) {
      if (!isCommandEmpty) {
        commands.push(command);
        command = createCommand();
        isListOpen = token.operator === "&&" || token.operator === "|";
        if (token.operator !== "|") {
          pipelines.push({
            text: script.slice(pipelineStart, offset).trim(),
            offset: pipelineStart,
            commands,
          });
          commands = [];
        }
      }
      if (token.operator === "") return { pipelines, remainder: "" };
      if (commands.length === 0) pipelineStart = TOKEN.lastIndex;
      if (!isListOpen) listStart = { offset: pipelineStart, pipelineCount: pipelines.length };
    }
  }
}

/** A command, or the commands of a subshell or a command substitution. */
export type ShellNode = SimpleCommand | ShellNode[];

const COMPOUND_TOKEN = new RegExp(
  String.raw`(?:[ \t\r]|\\\n)*(?:#[^\n]*|<<-?[ \t]*["']?(?<delimiter>\w+)["']?|(?<redirection>\d?>&\d|[\d&]?>>?|<+)|(?<word>(?:"\$\((?:[^()]|\([^()]*\))*\)[^"]*"|\$\((?:[^()]|\([^()]*\))*\)|\x60[^\x60]*\x60|\$\{[^}]*\}|(?!\$\()${WORD.source.slice(0, -1)})+)|(?<operator>&&|\|\||[^]))`,
  "y",
);
const SUBSTITUTION = /'[^']*'|\$\((?!\()((?:[^()]|\([^()]*\))*)\)|`([^`]*)`/g;
const COMMAND_PREFIX_WORD = /^(if|then|elif|else|fi|while|until|do|done|esac|!)$/;

/**
 * Returns every command that `script` may run, whatever its control flow. Unlike `parseScript`, it accepts any
 * syntax. The pipe to a next command counts as the output file `|`.
 */
export function listShellCommands(script: string): ShellNode[] {
  const root: ShellNode[] = [];
  const enclosingLists: ShellNode[][] = [];
  let nodes = root;
  let command = createCommand();
  let redirection: string | undefined;
  let delimiter: string | undefined;
  const endCommand = (): void => {
    const isHeader = /^(for|case|select|function)$/.test(command.words[0] ?? "");
    if (!isHeader && command.words.length + command.assignments.length > 0) nodes.push(command);
    command = createCommand();
  };

  for (let offset = 0; offset < script.length;) {
    COMPOUND_TOKEN.lastIndex = offset;
    const token = COMPOUND_TOKEN.exec(script)?.groups ?? {};
    offset = COMPOUND_TOKEN.lastIndex || script.length;
    delimiter = token.delimiter ?? delimiter;
    if (token.redirection) redirection = /&\d/.test(token.redirection) ? undefined : token.redirection;
    else if (token.word !== undefined) {
      for (const [, parenthesized, quoted] of token.word.matchAll(SUBSTITUTION)) {
        const substitution = parenthesized ?? quoted;
        if (substitution) nodes.push(listShellCommands(`${substitution} |`));
      }
      if (redirection)
        command[redirection.includes("<") ? "inputFiles" : "outputFiles"].push(unquoteWord(token.word));
      else if (command.words.length > 0 || !COMMAND_PREFIX_WORD.test(token.word))
        appendWord(command, token.word);
      redirection = undefined;
    } else if (token.operator !== undefined) {
      if (token.operator === "|") command.outputFiles.push("|");
      endCommand();
      if (token.operator === "(") {
        enclosingLists.push(nodes);
        nodes.push((nodes = []));
      } else if (token.operator === ")") nodes = enclosingLists.pop() ?? root;
      else if (token.operator === "\n" && delimiter) {
        const end = new RegExp(`^\\t*${delimiter}$`, "m").exec(script.slice(offset));
        offset += end ? end.index + end[0].length : 0;
        delimiter = undefined;
      }
    }
  }
  endCommand();
  return root;
}

function createCommand(): SimpleCommand {
  return { assignments: [], words: [], rawWords: [], inputFiles: [], outputFiles: [] };
}

function appendWord(command: SimpleCommand, rawWord: string): void {
  if (command.words.length === 0 && /^\w+=/.test(rawWord)) command.assignments.push(rawWord);
  else {
    command.rawWords.push(rawWord);
    command.words.push(unquoteWord(rawWord));
  }
}

function unquoteWord(rawWord: string): string {
  return rawWord.replace(
    /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\(.)/g,
    (_, singleQuoted?: string, doubleQuoted?: string, escaped?: string) =>
      singleQuoted ?? doubleQuoted?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? "",
  );
}
