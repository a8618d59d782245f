import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";
import { noImportCycle } from "./scripts/lint/no-import-cycle.js";

/** The directories of src/, top down. Each may import only from those after it. */
const layers = [
  "action",
  "cli",
  "server",
  "bot",
  "config",
  "engine",
  "agent",
  "report",
  "plan",
  "checks",
  "publish",
  "workspace",
  "sandbox",
  "github",
  "net",
  "budget",
  "journal",
  "vault",
  "core",
  "util",
];

const importDirection = layers.slice(1).map((layer, index) => {
  const above = layers.slice(0, index + 1).join("|");
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal.source[value=/^(\\.\\.\\x2F)+(${above})\\x2F/]`,
          message: `Imports point down: ${layer}/ may not import from a layer above it.`,
        },
      ],
    },
  };
});

export default defineConfig(
  globalIgnores(["dist", ".cache"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    plugins: { local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: {
      "no-undef": "off",
      eqeqeq: "error",
      "local/no-import-cycle": "error",
      // `statusOf` does not say whether it gets, parses or computes. Name a function with a verb and a noun.
      "@typescript-eslint/naming-convention": [
        "error",
        {
          selector: ["variableLike", "classMethod", "typeMethod"],
          format: null,
          custom: { regex: "[a-z]Of$", match: false },
        },
      ],
    },
  },
  {
    files: ["src/**"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  importDirection,
  {
    files: ["test/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "ExpressionStatement > CallExpression > MemberExpression[object.name=fc][property.name=assert]",
          message: "Await fc.assert, or the test passes whatever it finds.",
        },
      ],
    },
  },
);
