import { Loop } from "./schema.ts";
import { isMapping, getPropertySchema, selectSchemaVariant, type JsonSchemaNode } from "./schema-node.ts";

/**
 * Returns `data` with every default filled in, and its keys in schema order (sorted, in a map). A value of the wrong
 * type is replaced by a placeholder, so that the rules can still check the other values.
 */
export function applyLoopDefaults(data: unknown): Loop {
  return applyDefaults(Loop as JsonSchemaNode, data) as Loop;
}

function applyDefaults(schema: JsonSchemaNode, value: unknown): unknown {
  switch (schema.type) {
    case "array":
      return Array.isArray(value) ? value.map((item) => applyDefaults(schema.items ?? {}, item)) : [];
    case "object":
      return applyMappingDefaults(schema, isMapping(value) ? value : {});
    case "boolean":
      return typeof value === "boolean" ? value : schema.default;
    case "integer":
    case "number":
      return typeof value === "number" ? value : (schema.default ?? NaN);
    default:
      return typeof value === "string" ? value : (schema.default ?? "");
  }
}

function applyMappingDefaults(schema: JsonSchemaNode, value: Record<string, unknown>): object {
  const variant = selectSchemaVariant(schema, value);
  return Object.fromEntries(
    (variant.properties ? Object.keys(variant.properties) : Object.keys(value).sort()).flatMap((key) => {
      const propertySchema = getPropertySchema(variant, key) ?? {};
      const propertyValue = Object.hasOwn(value, key) ? value[key] : propertySchema.default;
      return propertyValue === undefined && !variant.required?.includes(key)
        ? []
        : [[key, applyDefaults(propertySchema, propertyValue)]];
    }),
  );
}

/** Removes the empty lists and mappings that `applyLoopDefaults` would restore, to keep a written file readable. */
export function pruneEmptyDefaults(loop: Loop): Record<string, unknown> {
  return pruneValue(Loop as JsonSchemaNode, loop) as Record<string, unknown>;
}

function pruneValue(schema: JsonSchemaNode, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => pruneValue(schema.items ?? {}, item));
  if (!isMapping(value)) return value;
  const variant = selectSchemaVariant(schema, value);
  const isEmpty = (candidate: unknown): boolean =>
    typeof candidate === "object" && Object.keys(candidate ?? {}).length === 0;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, propertyValue]) => {
      const propertySchema = getPropertySchema(variant, key) ?? {};
      const pruned = pruneValue(propertySchema, propertyValue);
      return isEmpty(pruned) && isEmpty(propertySchema.default) ? [] : [[key, pruned]];
    }),
  );
}
