import { createGlobMatcher, listParentPaths, splitPathSegments, type PathPredicate } from "../util/glob.ts";
import { isTestGlob, isTestPath } from "./test-paths.ts";

export interface Scope {
  writable: string[];
  /** Takes precedence over `writable`, and matches in any letter case or Unicode form. */
  protected: string[];
  /** True if a check runs a command, so that the files that define commands are guarded too. */
  guardsCommands: boolean;
  /** True if the tests inside a source file must not change. Derived from the config, and not part of any digest. */
  guardsInlineTests: boolean;
}

/** The part of a Scope that applies to a path, whatever the file's content. */
export type PathScope = Omit<Scope, "guardsInlineTests">;

/** Guards inline tests if `scope` protects tests, or if the task is to make checks pass and may not write tests. */
export function addInlineTestGuard(scope: PathScope, skipIfPassing = false): Scope {
  const guardsInlineTests =
    scope.protected.some(isTestGlob) || (skipIfPassing && !scope.writable.some(isTestGlob));
  return { ...scope, guardsInlineTests };
}

export const ALWAYS_PROTECTED = [".loopwright"];

// A guarded name matches at any depth. Only a writable pattern that contains it literally lifts the guard.
export const AGENT_INSTRUCTION_PATHS = [".github", "AGENTS.md", "CLAUDE.md"];
const COMMAND_CONFIG_PATHS = [
  "{GNU,}makefile",
  "{.,}justfile",
  "Taskfile.{yml,yaml}",
  "Rakefile",
  "{gradlew,mvnw}",
  ".mvn",
  ".cargo",
  ".npmrc",
  ".yarnrc{,.yml}",
  ".pnpmfile.{cjs,mjs}",
  "bunfig.toml",
  "node_modules",
  "{jest,vitest,vite,playwright,cypress,ava}.config.*",
  "vitest.workspace.*",
  "karma.conf.*",
  ".mocharc*",
  "conftest.py",
  "{.,}pytest.{ini,toml}",
  "tox.ini",
  "noxfile.py",
  "{site,user}customize.py",
  // `python -m` imports these from the work tree instead of the installed modules.
  "{_,}pytest{,.py}",
  "unittest{,.py}",
  ".rspec",
  "phpunit.xml{,.dist}",
  ".taprc",
  "junit-platform.properties",
  "nextest.toml",
  "{turbo,nx,lerna}.json",
  "{jest,vitest}{.,-}setup.*",
  "{setup{,-,_}tests,test{-,_}setup}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}",
  // Compiler settings decide what is type-checked, and how tests are transformed.
  "{ts,js}config{,.*,-*}.json",
  ".babelrc{,.*}",
  "babel.config.*",
  ".swcrc",
  "pyrightconfig.json",
  // A test command often also runs a linter or enforces coverage.
  ".eslint{rc*,ignore}",
  "eslint.config.*",
  "biome.json{,c}",
  ".prettier{rc*,ignore}",
  "prettier.config.*",
  ".{nyc,c8}rc*",
  "nyc.config.*",
  ".coveragerc",
  "{.,}{ruff,clippy}.toml",
  ".flake8",
  "{.,}mypy.ini",
  "{.,}pylintrc",
  ".golangci.*",
  ".rubocop.yml",
];

/** Maps paths that a case-insensitive or normalizing file system treats as equal to one string. */
export function normalizePathCase(path: string): string {
  return path
    .normalize("NFKD")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .normalize("NFC");
}

/** Returns true if a segment of `path` is equivalent to `.git` on some file system. */
export function isInGitDirectory(path: string): boolean {
  return /(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])/.test(normalizePathCase(path));
}

/** Validates paths against a Scope. Each `validate` method returns the reason for a violation, or null. */
export class ScopeRules {
  readonly #writable: { segments: string[]; matches: PathPredicate }[];
  readonly #protected: string[];
  readonly #isProtected: PathPredicate;
  readonly #isGuardedName: PathPredicate;

  constructor(scope: PathScope) {
    const guarded = scope.guardsCommands
      ? [...AGENT_INSTRUCTION_PATHS, ...COMMAND_CONFIG_PATHS]
      : AGENT_INSTRUCTION_PATHS;
    this.#writable = scope.writable.map((pattern) => ({
      segments: splitPathSegments(pattern),
      matches: createGlobMatcher([pattern]),
    }));
    this.#protected = [...ALWAYS_PROTECTED, ...scope.protected].map((pattern) =>
      splitPathSegments(normalizePathCase(pattern)).join("/"),
    );
    this.#isProtected = createGlobMatcher(this.#protected);
    this.#isGuardedName = createGlobMatcher(guarded.map(normalizePathCase));
  }

  /** Rejects the paths that no writable pattern can allow. */
  validateUnprotected(path: string): string | null {
    if (path.split("/").some((segment) => ["", ".", ".."].includes(segment)) || path.includes("\0")) {
      return "is not a plain path inside the repository";
    }
    const normalized = normalizePathCase(path);
    const isProtected =
      isInGitDirectory(path) || [normalized, ...listParentPaths(normalized)].some(this.#isProtected);
    return isProtected ? "is protected" : null;
  }

  validatePath(path: string): string | null {
    const violation = this.validateUnprotected(path);
    if (violation) return violation;
    if (!this.#writable.some(({ matches }) => matches(path))) return "is outside the writable scope";
    const segments = path.split("/");
    const guarded = segments.find(
      (segment) =>
        this.#isGuardedName(normalizePathCase(segment)) && !this.isExplicitlyWritable(segment, path),
    );
    return guarded ? `is protected, because no writable pattern names "${guarded}"` : null;
  }

  validateSymlink(path: string, target: string): string | null {
    const segments = splitPathSegments(target);
    // `..` after a name is relative to that name's target, which may be another symlink.
    const parentCount = segments.lastIndexOf("..") + 1;
    const hasOnlyLeadingParents = segments.slice(0, parentCount).every((segment) => segment === "..");
    if (
      target.startsWith("/") ||
      !hasOnlyLeadingParents ||
      parentCount > listParentPaths(path).length ||
      isInGitDirectory(target)
    ) {
      return "is a symlink that may lead out of the repository";
    }
    const prefix = `${normalizePathCase(path)}/`;
    return this.#protected.some((pattern) => pattern.startsWith(prefix))
      ? "is a symlink above a protected path"
      : null;
  }

  /** Returns true if a writable pattern that matches `path` has the literal segment `name`. */
  isExplicitlyWritable(name: string, path: string): boolean {
    return this.#writable.some(({ segments, matches }) => segments.includes(name) && matches(path));
  }

  /** Returns true if a writable pattern names the file `path`, or names tests and matches the test `path`. */
  isWritableByName(path: string): boolean {
    return (
      this.isExplicitlyWritable(path.slice(path.lastIndexOf("/") + 1), path) ||
      (isTestPath(path) &&
        this.#writable.some(({ segments, matches }) => matches(path) && isTestGlob(segments.join("/"))))
    );
  }
}
