import { getHeadingAnchor, formatCodeSpan, renderTable } from "./markdown.ts";
import type { DocumentedSchema } from "./schema.ts";
import { formatLiteral, describeAllowedValues } from "./values.ts";

/** A mapping with more keys than this, at any depth, gets its own table. */
const MAX_INLINE_KEYS = 4;

interface ConfigKey {
  /** Relative to the schema passed to `listKeys`, such as `.limits.maxCostUsd` or `.models[].id`. */
  path: string;
  schema: DocumentedSchema;
  isRequired: boolean;
  /** The labels of the enclosing mappings' variants that have this key. Empty if all variants do. */
  variants: string[];
}

/** Renders every key of `root`, with one table for each mapping of more than MAX_INLINE_KEYS keys. */
export function renderKeyTables(root: DocumentedSchema): string {
  const keys = listKeys(root);
  const listDescendants = (parent: string): ConfigKey[] =>
    keys.filter(({ path }) => isDescendantPath(path, parent));
  const largePaths = [...new Set(keys.map(({ path }) => path))].filter(
    (path) => listDescendants(path).length > MAX_INLINE_KEYS,
  );
  // Mappings with identical keys share the first mapping's table.
  const pathsByContent = Map.groupBy(largePaths, (parent) =>
    listDescendants(parent)
      .map((key) => buildKeyRow(key, parent).join())
      .join(),
  );
  const tablePathByPath = new Map(
    [...pathsByContent.values()].flatMap((paths) => paths.map((path) => [path, paths[0]])),
  );
  const sections = Map.groupBy(
    keys,
    ({ path }) => largePaths.findLast((parent) => isDescendantPath(path, parent)) ?? "",
  );
  return [...sections]
    .filter(([parent]) => !parent || tablePathByPath.get(parent) === parent)
    .flatMap(([parent, sectionKeys]) => [
      `## ${parent ? formatCodeSpan(parent.slice(1)) : "Top level"}`,
      renderTable(
        ["Key", "Value", "Meaning"],
        sectionKeys.map((key) => buildKeyRow(key, parent, tablePathByPath.get(key.path))),
      ),
    ])
    .join("\n\n");
}

function isDescendantPath(path: string, parent: string): boolean {
  return path.startsWith(`${parent}.`) || path.startsWith(`${parent}[`);
}

function buildKeyRow(
  { path, schema, isRequired, variants }: ConfigKey,
  parent: string,
  linkedTablePath?: string,
): string[] {
  const name = formatCodeSpan(path.slice(parent.length).replace(/^(\[\])?\./, ""));
  const label = linkedTablePath ? `[${name}](#${getHeadingAnchor(linkedTablePath)})` : name;
  const hasDefault = !["{}", "[]", '""'].includes(JSON.stringify(schema.default ?? ""));
  return [
    isRequired ? `**${label}**` : label,
    describeAllowedValues(schema) + (hasDefault ? `; default ${formatLiteral(schema.default)}` : ""),
    (variants.length > 0 ? `*With ${variants.join(", ")}:* ` : "") + (schema.description ?? ""),
  ];
}

function listKeys(schema: DocumentedSchema): ConfigKey[] {
  const { properties = {}, required = [], items, additionalProperties } = schema;
  const listPrefixedKeys = (prefix: string, child: DocumentedSchema): ConfigKey[] =>
    listKeys(child).map((key) => ({ ...key, path: prefix + key.path }));
  return [
    ...Object.entries(properties).flatMap(([name, child]) => [
      { path: `.${name}`, schema: child, isRequired: required.includes(name), variants: [] },
      ...listPrefixedKeys(`.${name}`, child),
    ]),
    ...(items ? listPrefixedKeys("[]", items) : []),
    ...(typeof additionalProperties === "object" ? listPrefixedKeys(".NAME", additionalProperties) : []),
    // Each variant repeats the discriminator key.
    ...mergeVariantKeys(listVariants(schema)).filter(({ path }) => !(path.slice(1) in properties)),
  ];
}

/** Returns the variants of a union schema, each labelled with the key or value that selects it. */
function listVariants({
  if: condition,
  then,
  else: otherwise,
  allOf: subschemas = [],
}: DocumentedSchema): [label: string, DocumentedSchema][] {
  if (then && otherwise) {
    const discriminator = formatCodeSpan(condition?.anyOf?.[0]?.required?.[0] ?? "");
    return [
      [discriminator, then],
      [`no ${discriminator}`, otherwise],
    ];
  }
  return subschemas.flatMap((variant): [string, DocumentedSchema][] => {
    const [[name, tag] = []] = Object.entries(variant.if?.properties ?? {});
    if (!tag || !variant.then?.properties) return [];
    // A numeric tag is shown with its key, since the number alone is ambiguous.
    return [
      [formatLiteral(typeof tag.const === "number" ? `${name}: ${tag.const}` : tag.const), variant.then],
    ];
  });
}

/** Returns the keys of all `variants`, listing a key once if it is identical in several. */
function mergeVariantKeys(variants: [label: string, DocumentedSchema][]): ConfigKey[] {
  const mappings = variants.filter(([, variant]) => variant.properties);
  const labelledKeys = mappings.flatMap(([label, variant]) =>
    listKeys(variant).map((key) => ({ label, key })),
  );
  const orderedByPath = [...Map.groupBy(labelledKeys, ({ key }) => key.path).values()].flat();
  const keysByRow = Map.groupBy(orderedByPath, ({ key }) => buildKeyRow(key, "").join());
  return [...keysByRow.values()].flatMap((duplicates) => {
    const labels = duplicates.length < mappings.length ? duplicates.map(({ label }) => label) : [];
    return duplicates.slice(0, 1).map(({ key }) => ({ ...key, variants: [...labels, ...key.variants] }));
  });
}
