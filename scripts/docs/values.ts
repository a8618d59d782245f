import { formatCodeSpan } from "./markdown.ts";
import type { DocumentedSchema } from "./schema.ts";

export function formatLiteral(value: unknown): string {
  return formatCodeSpan(typeof value === "string" && value !== "" ? value : JSON.stringify(value));
}

/** Returns the "Value" cell for `schema`: its type and range, or its literal values. */
export function describeAllowedValues(schema: DocumentedSchema): string {
  if (!schema.type && schema.then && schema.else)
    return [...new Set([schema.else, schema.then].map(describeAllowedValues))].join(" or ");
  if ("const" in schema) return formatLiteral(schema.const);
  if (schema.enum) return formatEnumValues(schema.enum, schema.aliases);
  return [schema.type ?? (schema.properties ? "object" : [])]
    .flat()
    .map((type) => describeType(type, schema))
    .join(" or ");
}

function formatEnumValues(values: unknown[], aliases: DocumentedSchema["aliases"] = {}): string {
  const allAliases: unknown[] = Object.values(aliases).flat();
  return values
    .filter((value) => !allAliases.includes(value))
    .map((value) => {
      const valueAliases = aliases[String(value)];
      return (
        formatLiteral(value) + (valueAliases ? ` (or ${valueAliases.map(formatLiteral).join(", ")})` : "")
      );
    })
    .join(", ");
}

function describeType(type: string, schema: DocumentedSchema): string {
  const { items = {}, maxLength } = schema;
  if (type === "array")
    return `list${formatRange(schema.minItems || undefined, schema.maxItems)} of ${describeAllowedValues(items).replace(/^(mapping|string)$/, "$1s") || "any type"}`;
  if (type === "string" && maxLength) return `string${formatRange(undefined, maxLength)}`;
  if (type === "object") return "mapping";
  if (type !== "integer" && type !== "number") return type;
  // The loop schema puts its validation rules in `allOf`, and their bounds are tighter than the type's.
  const { minimum, maximum } = Object.assign({}, schema, ...(schema.allOf ?? [])) as DocumentedSchema;
  return type + formatRange(minimum, maximum);
}

function formatBound(bound: number | undefined): string {
  if (bound === undefined || Math.abs(bound) === Number.MAX_SAFE_INTEGER) return "";
  return bound.toLocaleString("en-US", { maximumFractionDigits: 20 });
}

function formatRange(minimum: number | undefined, maximum: number | undefined): string {
  const from = formatBound(minimum);
  const to = formatBound(maximum);
  if (from && to) return ` (${from}–${to})`;
  return from ? ` (≥${from})` : to ? ` (≤${to})` : "";
}
