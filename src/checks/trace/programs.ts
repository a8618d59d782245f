import { NON_TEST_PROGRAM, OPAQUE_PROGRAM, parseArguments, type TracedProgram } from "./context.ts";

// What installed programs do. Any program that is not listed here may run tests.

const NON_TEST_NAMES = new Set(
  [
    "[ [[ : awk basename cat chmod cmp comm cp curl cut date diff dirname echo egrep exit false fgrep file find git",
    "grep head jq kill ln ls mkdir mktemp mv printf pwd read readlink realpath return rg rm rmdir sed seq sha256sum",
    "shift sleep sort stat tail tar tee test touch tr true type uname uniq wait wc which yq",
    "attw babel biome cspell del-cli dprint esbuild eslint knip markdownlint markdownlint-cli2 ncc oxfmt oxlint prettier",
    "publint rimraf rolldown rollup shx standard stylelint svelte-check swc tsc tsdown tsgo tsup vite vue-tsc webpack xo",
    "bandit black codespell compileall flake8 isort mypy pip pip3 py_compile pycodestyle pyflakes pylint pyright ruff ty",
    "gofmt gofumpt goimports golangci-lint staticcheck rustc rustfmt javac cc c++ gcc g++ clang clang++ clang-format",
    "clang-tidy actionlint hadolint rubocop shellcheck shfmt yamllint",
  ].flatMap((line) => line.split(" ")),
);

const RUNNERS_BY_PROGRAM = new Map([
  ["vitest", "Vitest"],
  ["jest", "Jest"],
  ["mocha", "Mocha"],
  ["_mocha", "Mocha"],
  ["pytest", "pytest"],
  ["py.test", "pytest"],
  ["unittest", "unittest"],
]);

const MAVEN_VALUE_OPTION =
  /^(-(f|pl|P|s|T|D|rf)|--(file|projects|activate-profiles|settings|threads|define))$/;

export function createRunnerProgram(runner: string, runsOnlyTests = true): TracedProgram {
  return { mayRunTests: true, runner, runsOnlyTests };
}

/** Classifies the installed program `name`, called with `args`. */
export function classifyProgram(name: string, args: readonly string[]): TracedProgram {
  if (args.length === 1 && /^--(version|help)$/.test(args[0] ?? "")) return NON_TEST_PROGRAM;
  const runner = RUNNERS_BY_PROGRAM.get(name);
  if (runner) return createRunnerProgram(runner);
  if (name === "go" || name === "cargo") return classifyBuildTool(name, args);
  if (name === "mvn" || name === "mvnw") return classifyMaven(args);
  if (name === "find" && args.some((word) => word.startsWith("-exec"))) return OPAQUE_PROGRAM;
  return NON_TEST_NAMES.has(name) ? NON_TEST_PROGRAM : OPAQUE_PROGRAM;
}

function classifyBuildTool(name: string, args: readonly string[]): TracedProgram {
  const words = args.filter((word) => !word.startsWith("+"));
  const [subcommand = ""] = parseArguments(words, /^(-[CZ]|--(config|color))$/, 1).operands;
  if (subcommand === "test" || subcommand === "t")
    return args.includes("--no-run") || args.includes("-c")
      ? NON_TEST_PROGRAM
      : createRunnerProgram(`${name} test`);
  return /^(build|check|clean|clippy|doc|env|fetch|fmt|generate|install|list|mod|version|vet)$/.test(
    subcommand,
  )
    ? NON_TEST_PROGRAM
    : OPAQUE_PROGRAM;
}

function classifyMaven(args: readonly string[]): TracedProgram {
  const goals = parseArguments(args, MAVEN_VALUE_OPTION).operands.filter((goal) => goal !== "clean");
  const isSkipped = args.some((word) => /^-D(skipTests|maven\.test\.skip)(=true)?$/.test(word));
  if (isSkipped || goals.every((goal) => /^(validate|(test-)?compile|(spotless|checkstyle):\w+)$/.test(goal)))
    return NON_TEST_PROGRAM;
  const isTestGoal = (goal: string): boolean => /^(surefire:)?test$/.test(goal);
  return goals.some((goal) => isTestGoal(goal) || /^(package|integration-test|verify|install)$/.test(goal))
    ? createRunnerProgram("Maven", goals.every(isTestGoal))
    : OPAQUE_PROGRAM;
}

/** A program that runs its operands as a command. */
interface Wrapper {
  /** Matches the options that take the next word. */
  valueOption?: RegExp;
  /** The operands that precede the command. Null matches any word. */
  prefix?: (string | null)[];
  /** True if the wrapper can fail, or run the command repeatedly, for a reason of its own. */
  addsWork?: boolean;
}

const COVERAGE_WRAPPER: Wrapper = {
  valueOption:
    /^(-[rxnoi]|--(reporter|exclude|include|require|lines|branches|functions|statements|config|reports?-dir|temp-dir\w*))$/,
  addsWork: true,
};
const NPX_WRAPPER: Wrapper = { valueOption: /^(-p|--package)$/ };
const RUN_WRAPPER: Wrapper = {
  valueOption: /^(-p|--(python|with|extra|group|package|env-file|project|directory))$/,
  prefix: ["run"],
};

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valueOption: /^(-u|--unset)$/ },
    exec: {},
    command: {},
    time: {},
    nohup: {},
    nice: { valueOption: /^-n$/ },
    stdbuf: {},
    timeout: { valueOption: /^(-[sk]|--(signal|kill-after))$/, prefix: [null] },
    "xvfb-run": { valueOption: /^-[sn]$/ },
    "cross-env": {},
    dotenv: { valueOption: /^-[ecv]$/ },
    corepack: {},
    npx: NPX_WRAPPER,
    pnpx: NPX_WRAPPER,
    bunx: NPX_WRAPPER,
    uvx: { valueOption: /^--(from|with|python)$/ },
    uv: RUN_WRAPPER,
    poetry: RUN_WRAPPER,
    pipenv: RUN_WRAPPER,
    pdm: RUN_WRAPPER,
    bundle: { prefix: ["exec"] },
    c8: COVERAGE_WRAPPER,
    nyc: COVERAGE_WRAPPER,
    xargs: { valueOption: /^-[nPIL]$/, addsWork: true },
  }),
);

/** Returns the command that the program `name` runs with `args`, or null if `name` is not a wrapper. */
export function unwrapCommand(
  name: string,
  args: readonly string[],
): { words: string[]; addsWork: boolean } | null {
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return null;
  if (name === "command" && /^-[vV]$/.test(args[0] ?? "")) return { words: ["type"], addsWork: false };
  const { valueOption = /^$/, prefix = [], addsWork = false } = wrapper;
  const { operands } = parseArguments(args, valueOption, prefix.length + 1);
  if (prefix.some((expected, index) => expected !== null && operands[index] !== expected)) return null;
  return { words: operands.slice(prefix.length), addsWork };
}
