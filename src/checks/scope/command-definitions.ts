import { basename } from "node:path";
import { parse as parseToml } from "smol-toml";
import { toCanonicalJson } from "../../util/hash.ts";
import { normalizePathCase } from "../../core/scope.ts";
import { readCargoTestSettings, readGradleTestSettings, readMavenTestSettings } from "./build-settings.ts";

/** A file that an agent may need to edit, but in which one part defines what a check's command does. */
export interface PartlyProtectedFile {
  protectedPart: string;
  readProtectedPart: (text: string) => unknown;
}

const PARTLY_PROTECTED_FILES = new Map<string, PartlyProtectedFile>(
  Object.entries({
    "package.json": {
      protectedPart: "`scripts` or a test runner's or linter's settings",
      readProtectedPart(text: string): unknown {
        const manifest = JSON.parse(text || "{}") as Record<string, unknown>;
        const toolKeys = [
          "jest",
          "mocha",
          "ava",
          "tap",
          "nyc",
          "c8",
          "eslintConfig",
          "eslintIgnore",
          "prettier",
          "babel",
          "xo",
          "wireit",
        ];
        return [manifest.scripts ?? {}, ...toolKeys.map((key) => manifest[key])];
      },
    },
    "pyproject.toml": {
      protectedPart: "a test runner's or linter's settings",
      readProtectedPart(text: string): unknown {
        const toolSettings = (parseToml(text).tool ?? {}) as Record<string, unknown>;
        return ["pytest", "tox", "coverage", "ruff", "mypy", "pylint", "pyright", "poe", "taskipy"].map(
          (key) => toolSettings[key],
        );
      },
    },
    "cargo.toml": {
      protectedPart: "the settings that select tests",
      readProtectedPart: readCargoTestSettings,
    },
    "pom.xml": { protectedPart: "the settings that select tests", readProtectedPart: readMavenTestSettings },
    "build.gradle": {
      protectedPart: "the settings of a test task",
      readProtectedPart: readGradleTestSettings,
    },
    "build.gradle.kts": {
      protectedPart: "the settings of a test task",
      readProtectedPart: readGradleTestSettings,
    },
    "setup.cfg": {
      protectedPart: "a test runner's or linter's settings",
      readProtectedPart: (text: string): unknown =>
        text
          .split(/^(?=\[)/m)
          .filter((section) => /^\[(tool:pytest|tox:|testenv|coverage:|flake8|mypy)/.test(section)),
    },
  }),
);

export function findPartlyProtectedFile(path: string): PartlyProtectedFile | undefined {
  return PARTLY_PROTECTED_FILES.get(normalizePathCase(basename(path)));
}

/**
 * Returns equal strings for two versions of `file` if and only if their protected parts are equal. Undefined
 * `content` counts as empty.
 */
export function serializeProtectedPart(file: PartlyProtectedFile, content: Buffer | undefined): string {
  const text = new TextDecoder().decode(content);
  try {
    return toCanonicalJson([file.readProtectedPart(text)]);
  } catch {
    // Another parser may accept the file, so its whole content is protected.
    return `unreadable: ${text}`;
  }
}
