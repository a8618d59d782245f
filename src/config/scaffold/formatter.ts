import { posix } from "node:path";
import type { RepositoryView } from "../load-request.ts";

/** Returns the text of a committed file, or "" if there is none. */
type TextReader = (path: string) => Promise<string>;
type FormatterDetector = (
  readText: TextReader,
  files: string[],
  setup: string,
) => Promise<string | undefined>;

interface PackageManifest {
  scripts?: Record<string, unknown>;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  prettier?: unknown;
}

const FORMAT_SCRIPT_NAMES = ["format:write", "format:fix", "fmt:fix", "format", "fmt"];
/** Matches a script that only reports unformatted files. */
const CHECK_ONLY_PATTERN =
  /--(check|list-different|dry-run|diff)\b|:check\b|\b(dprint check|biome ci)\b|(^|\s)(prettier|biome (format|check))(\s|$)(?!(.*\s)?(--write|-w|--fix|--apply)\b)/;
const PRETTIER_CONFIG_PATTERN = /^(\.prettier(rc.*|ignore)|prettier\.config\..+)$/;
/** The files in which a repository says which formatter its contributors or its CI run. */
const AUTOMATION_FILE_PATTERN =
  /^(\.github\/workflows\/[^/]+\.ya?ml|\.pre-commit-config\.yaml|Makefile|[Jj]ustfile|tox\.ini|noxfile\.py)$/;
const PYTHON_REQUIREMENTS_PATTERN = /^(pyproject\.toml|requirements[\w/-]*\.txt)$/;

/** The formatter of a project, as `init` writes it. */
export interface DetectedFormatter {
  /** The shell line for `commands.after`. */
  format: string;
  /** The task's setup, extended if it would not install the formatter. */
  setup: string | undefined;
}

/**
 * Returns the formatter that the repository evidently uses, or null. Only the language that `setup` installs is
 * considered, since the sandbox lacks the tools of any other.
 */
export async function detectFormatter(
  repository: Pick<RepositoryView, "readFile">,
  files: string[],
  setup: string | undefined,
): Promise<DetectedFormatter | null> {
  const readText: TextReader = async (path) =>
    files.includes(path) ? new TextDecoder().decode((await repository.readFile(path)) ?? undefined) : "";
  if (setup?.includes("~/.local/bin/pip install")) return detectPythonFormatter(readText, files, setup);
  const detectors: [setupPattern: RegExp, detect: FormatterDetector][] = [
    [/\b(npm|pnpm|yarn)\b/, detectNodeFormatter],
    // Go has one style, which its tools and editors apply.
    [/\bgo mod\b/, (): Promise<string> => Promise.resolve("go fmt ./...")],
    [/\bcargo\b/, detectRustFormatter],
  ];
  const detect = detectors.find(([pattern]) => pattern.test(setup ?? ""))?.[1];
  const format = await detect?.(readText, files, setup ?? "");
  return format ? { format, setup } : null;
}

async function detectNodeFormatter(
  readText: TextReader,
  files: string[],
  setup: string,
): Promise<string | undefined> {
  const manifest = JSON.parse((await readText("package.json")) || "{}") as PackageManifest;
  const tool = /\b(pnpm|yarn)\b/.exec(setup)?.[0] ?? "npm";
  const scriptName = FORMAT_SCRIPT_NAMES.find((name) => {
    const script = manifest.scripts?.[name];
    return typeof script === "string" && !CHECK_ONLY_PATTERN.test(script);
  });
  if (scriptName) return `${tool} run ${scriptName}`;

  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  const runner = { npm: "npx --no-install", pnpm: "pnpm exec" }[tool] ?? tool;
  const biomeConfig = (await readText("biome.json")) || (await readText("biome.jsonc"));
  const isBiomeFormatterOff = /"formatter"\s*:\s*\{[^{}]*"enabled"\s*:\s*false/.test(biomeConfig);
  if ("@biomejs/biome" in packages && biomeConfig && !isBiomeFormatterOff)
    return `${runner} biome format --write .`;
  const usesPrettier =
    manifest.prettier !== undefined ||
    files.some((path) => PRETTIER_CONFIG_PATTERN.test(path)) ||
    Object.values(manifest.scripts ?? {}).some((script) => /\bprettier\b/.test(String(script)));
  return "prettier" in packages && usesPrettier ? `${runner} prettier --write .` : undefined;
}

async function detectRustFormatter(readText: TextReader, files: string[]): Promise<string | undefined> {
  const isUsed =
    files.some((path) => /^\.?rustfmt\.toml$/.test(posix.basename(path))) ||
    /\bcargo (\+\S+ )?fmt\b|\brustfmt\b/.test(
      await readMatchingFiles(readText, files, AUTOMATION_FILE_PATTERN),
    );
  return isUsed ? "cargo fmt --all" : undefined;
}

async function detectPythonFormatter(
  readText: TextReader,
  files: string[],
  setup: string,
): Promise<DetectedFormatter | null> {
  const [automation, requirements, ruffConfig] = await Promise.all([
    readMatchingFiles(readText, files, AUTOMATION_FILE_PATTERN),
    readMatchingFiles(readText, files, PYTHON_REQUIREMENTS_PATTERN),
    readMatchingFiles(readText, files, /^\.?ruff\.toml$/),
  ]);
  // Many projects use Ruff only as a linter.
  const usesRuff =
    /\bruff[ -]format\b/.test(automation) ||
    /^\[tool\.ruff\.format\]/m.test(requirements) ||
    /^\[format\]/m.test(ruffConfig);
  const usesBlack =
    /^\[tool\.black\]/m.test(requirements) ||
    /\bid: black\b|\bblack (\.|--check)|psf\/black/.test(automation);
  const name = usesRuff ? "ruff" : usesBlack ? "black" : null;
  if (!name) return null;
  // Versions differ in style. Without a pin, pip keeps a version that the project's own requirements have installed.
  const version =
    new RegExp(`\\b${name}==(\\d[\\d.]*\\d)`).exec(requirements)?.[1] ??
    new RegExp(`/${name}(?:-pre-commit[\\w-]*)?\\s+rev: \\W?v?(\\d+\\.[\\d.]*\\d)`).exec(automation)?.[1];
  return {
    format: usesRuff ? "ruff format --no-cache ." : "black .",
    setup: `${setup} && ~/.local/bin/pip install ${version ? `${name}==${version}` : name}`,
  };
}

async function readMatchingFiles(readText: TextReader, files: string[], pattern: RegExp): Promise<string> {
  return (await Promise.all(files.filter((path) => pattern.test(path)).map(readText))).join("\n");
}
