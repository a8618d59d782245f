import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import ts from "typescript";

const importsByFile = new Map();

/** Returns the project files that `file` imports, including type-only and dynamic imports. */
function listImports(file) {
  if (!importsByFile.has(file)) {
    const specifiers = ts
      .preProcessFile(readFileSync(file, "utf8"))
      .importedFiles.map(({ fileName }) => fileName);
    const paths = specifiers.filter(isProjectFile).map((specifier) => resolve(dirname(file), specifier));
    importsByFile.set(file, paths);
  }
  return importsByFile.get(file);
}

function isProjectFile(specifier) {
  return specifier.startsWith(".") && specifier.endsWith(".ts");
}

/** Returns the shortest chain of imports from `start` to `target`, or undefined if there is none. */
function findImportChain(start, target) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === target) return chain;
    for (const next of listImports(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

export const noImportCycle = {
  meta: { type: "problem", messages: { cycle: "This import closes a cycle: {{chain}}." } },
  create: (context) => ({
    "Literal.source"(node) {
      if (!isProjectFile(node.value)) return;
      const chain = findImportChain(resolve(dirname(context.filename), node.value), context.filename);
      if (!chain) return;
      const data = { chain: chain.map((file) => relative(context.cwd, file)).join(" -> ") };
      context.report({ node, messageId: "cycle", data });
    },
  }),
};
