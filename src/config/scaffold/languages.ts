import { posix } from "node:path";
import { ScopeRules } from "../../core/scope.ts";
import { isTestPath } from "../../core/test-paths.ts";
import { createGlobMatcher } from "../../util/glob.ts";

interface Language {
  extensions: string[];
  /** The names of TEST_PATTERNS that the language's runners load. */
  testNames: string[];
}

const LANGUAGES: Language[] = [
  {
    extensions: [".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".vue", ".svelte"],
    testNames: ["test", "__tests__", "*.test.*", "*.spec.*", "__fixtures__", "__mocks__", "*.snap"],
  },
  { extensions: [".py"], testNames: ["tests", "test_*", "*_test.*", "fixtures", "__snapshots__"] },
  { extensions: [".go"], testNames: ["*_test.*", "testdata"] },
  { extensions: [".rs"], testNames: ["tests", "fixtures", "*.snap"] },
  { extensions: [".java", ".kt", ".scala"], testNames: ["test"] },
  { extensions: [".rb"], testNames: ["test", "spec"] },
  {
    extensions: [".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".php", ".swift", ".lua", ".pl"],
    testNames: ["tests"],
  },
];
const SOURCE_EXTENSIONS = new Set(LANGUAGES.flatMap(({ extensions }) => extensions));
const NON_SOURCE_PATH =
  /^(\.|(docs?|examples?|samples?|demos?|bench(es|marks?)?|scripts?|tools?|ci|vendor|third_party|dist|build|out)\/|setup\.py$)|\.config\.\w+$/;

/** Returns writable globs for a repository with no conventional source directory: its top-level packages and files. */
export function listFlatSourceGlobs(files: readonly string[]): string[] {
  const rules = new ScopeRules({ writable: ["**"], protected: [], guardsCommands: true });
  const candidates = files.filter((path) => !isTestPath(path) && rules.validatePath(path) === null);
  const preferred = candidates.filter((path) => !NON_SOURCE_PATH.test(path));
  const isSource = (path: string): boolean => SOURCE_EXTENSIONS.has(posix.extname(path));
  const isDocumentOrManifest = (path: string): boolean =>
    /\.(md|rst|json|lock|toml|ya?ml)$|^LICEN[CS]E|^\./.test(path);
  const sources = [
    preferred.filter(isSource),
    preferred.filter((path) => !isDocumentOrManifest(path)),
    candidates.filter((path) => !isDocumentOrManifest(path)),
  ].find((paths) => paths.length > 0);
  const toGlob = (path: string): string => {
    const extension = posix.extname(path);
    return path.includes("/") || !extension ? path.replace(/\/.*/s, "") : `*${extension}`;
  };
  // With no file to go by, the first sources may be anywhere.
  return sources ? [...new Set(sources.map(toGlob))].sort() : ["**"];
}

/** Returns the conventional test globs of each language that has a file in `writable`. */
export function listLanguageTestGlobs(files: readonly string[], writable: readonly string[]): string[] {
  const extensions = new Set(files.filter(createGlobMatcher(writable)).map((path) => posix.extname(path)));
  const names = LANGUAGES.filter((language) =>
    language.extensions.some((extension) => extensions.has(extension)),
  ).flatMap(({ testNames }) => testNames);
  return (names.length > 0 ? names : ["tests"]).map((name) => `**/${name}`);
}
