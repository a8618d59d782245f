import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { validateGlob } from "../../src/util/glob.ts";
import { ScopeRules, type Scope } from "../../src/core/scope.ts";

const createRules = (scope: Partial<Scope>) =>
  new ScopeRules({ writable: ["**"], protected: [], guardsCommands: false, ...scope });
const isWritable = (scope: Partial<Scope>, path: string) => createRules(scope).validatePath(path) === null;

describe("writable patterns", () => {
  it.each([
    ["src", "src/a/b.ts", true],
    ["src", "src", true],
    ["src", "src2/a.ts", false],
    ["./src/", "src/a.ts", true],
    [".", "a/b", true],
    ["src/*", "src/.env", true],
    ["src/*", "src/a/b.ts", false],
    ["src/**", "src/.a/.b", true],
    ["src/**", "src/line\nbreak", true],
    ["src/**", "SRC/a.ts", false],
    ["**/*.{ts,tsx}", "a/b.tsx", true],
    ["*.md", "docs/a.md", false],
    ["app/[id]", "app/[id]/page.tsx", true],
    ["app/[id]/**", "app/[id]/page.tsx", true],
    ["app/(shop)/**", "app/(shop)/page.tsx", true],
    ["app/(shop)/**", "app/shop/page.tsx", false],
    ["c++/*", "c++/a.cc", true],
    ["a|b/*", "a", false],
    ["routes/$id/*", "routes/$id/a.ts", true],
  ])("%j on %j gives %s", (pattern, path, expected) => {
    expect(isWritable({ writable: [pattern] }, path)).toBe(expected);
  });

  it.each(["!src", "/src", "src\\a", "../x", "a/../b", " src", "a/!(b)"])(
    "rejects %j with a remedy",
    (pattern) => {
      expect(validateGlob(pattern)).toMatch(/\. [A-Z]|Separate|Remove/);
    },
  );
});

describe("protection", () => {
  it.each([
    ["policy", "Policy/rules.json"],
    ["caf\u00e9", "cafe\u0301/menu"],
    ["**/fixtures", "a/fixtures/b/c"],
    ["app/(admin)/**", "app/(admin)/page.tsx"],
    ["app/[id]/**", "app/[id]/page.tsx"],
    ["**/*.test.ts", "a\nb/c.TEST.ts"],
    ["secret", "sec\u200cret/key"],
  ])("%j covers %j", (pattern, path) => {
    expect(createRules({ protected: [pattern] }).validatePath(path)).toBe("is protected");
  });

  it.each([".git/config", "a/.GIT/hooks/x", "git~1/config", ".git /config", ".loopwright/controller.yaml"])(
    "applies to %j even if a writable pattern names it",
    (path) => expect(isWritable({ writable: ["**", path] }, path)).toBe(false),
  );

  it.each([".github/workflows/ci.yml", "AGENTS.md", "docs/CLAUDE.md", "claude.md"])(
    "covers %j unless it is named",
    (path) => {
      expect(createRules({}).validatePath(path)).toContain("no writable pattern names");
      expect(isWritable({ writable: [path] }, path)).toBe(true);
    },
  );

  it("lifts a default protection only for the paths that the explicit pattern matches", () => {
    const scope = { writable: ["**", ".github/ISSUE_TEMPLATE/**"] };
    expect(isWritable(scope, ".github/ISSUE_TEMPLATE/bug.md")).toBe(true);
    expect(isWritable(scope, ".github/workflows/ci.yml")).toBe(false);
  });

  it.each([
    "Makefile",
    "pytest.py",
    "unittest/__main__.py",
    "tests/conftest.py",
    "vitest.config.ts",
    ".npmrc",
    "node_modules/.bin/jest",
  ])("covers %j only where a check runs a command", (path) => {
    expect(isWritable({}, path)).toBe(true);
    expect(isWritable({ guardsCommands: true }, path)).toBe(false);
  });
});

describe("symlinks", () => {
  it.each([
    ["a/link", "../b", true],
    ["link", "a/b", true],
    ["link", "../b", false],
    ["a/link", "../../b", false],
    ["link", "/etc/passwd", false],
    ["link", "other/../..", false],
    ["link", "other-link/..", false],
    ["link", ".git/config", false],
    ["app", "src", false],
  ])("%j to %j is allowed: %s", (path, target, expected) => {
    expect(createRules({ protected: ["app/policy/**"] }).validateSymlink(path, target) === null).toBe(
      expected,
    );
  });
});

describe("for any paths", () => {
  const letters = fc.constantFrom(..."abAB.-_ \n\u00e9\u00dfΣς→()+$^|'\"");
  const name = fc
    .string({ unit: letters, minLength: 1, maxLength: 4 })
    .filter((segment) => !/^\.{1,2}$/.test(segment));
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const caseTransform = fc.constantFrom<(text: string) => string>(
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => text.normalize("NFD"),
  );
  const propertyOptions = { seed: 1, numRuns: 500 };

  it("nothing at or under a protected path is writable, in any case or Unicode normalization", async () => {
    const property = fc.property(
      path,
      path,
      caseTransform,
      fc.constantFrom("", "/**"),
      (protectedPath, rest, transform, suffix) => {
        const scope = { writable: ["**", protectedPath], protected: [protectedPath + suffix] };
        return (
          !isWritable(scope, transform(`${protectedPath}/${rest}`)) &&
          !isWritable(scope, transform(protectedPath))
        );
      },
    );
    await fc.assert(property, propertyOptions);
  });

  it("a path is writable exactly when it is at or under the writable one", async () => {
    const property = fc.property(
      path,
      path,
      fc.boolean(),
      fc.constantFrom("", "/**"),
      (root, rest, isUnder, suffix) => {
        const candidate = isUnder ? `${root}/${rest}` : rest;
        return (
          isWritable({ writable: [root + suffix] }, candidate) === `${candidate}/`.startsWith(`${root}/`)
        );
      },
    );
    await fc.assert(property, propertyOptions);
  });

  it("no path with a `..`, `.` or empty segment is writable", async () => {
    await fc.assert(
      fc.property(path, fc.constantFrom("..", ".", ""), path, (...parts) => !isWritable({}, parts.join("/"))),
      propertyOptions,
    );
  });
});

it.each([
  ".eslintrc",
  "lib/.eslintrc.json",
  ".eslintignore",
  "eslint.config.mjs",
  ".prettierrc",
  ".nycrc",
  "ruff.toml",
])("protects %s, which could disable a test command's linting or coverage", (path) => {
  const scope = { guardsCommands: true };
  expect(createRules(scope).validatePath(path)).toContain("is protected");
  expect(createRules({ ...scope, writable: [path] }).validatePath(path)).toBeNull();
});
