import { isScalar } from "yaml";
import { joinPointer, type ConfigDocument } from "../../document/config-document.ts";
import { Loop } from "./schema.ts";
import { isMapping, getPropertySchema, selectSchemaVariant, type JsonSchemaNode } from "./schema-node.ts";

/** A key is repeated in the path of every value nested under it. */
const MAX_KEY_LENGTH = 1024;

/**
 * Normalizes `document.data` in place to the form that the schema expects: resolves enum aliases, removes keys with
 * no value, and restores the source text of a number or boolean where the schema expects a string.
 */
export function normalizeDocument(document: ConfigDocument): void {
  const normalizeValue = (schema: JsonSchemaNode, value: unknown, pointer: string): unknown => {
    if (typeof value === "string")
      return (
        Object.entries(schema.aliases ?? {}).find(([, aliases]) => aliases.includes(value))?.[0] ?? value
      );
    if (value === null || (schema.type === "string" && typeof value !== "object")) {
      const { node } = document.findNode(pointer);
      if (!isScalar(node) || node.value === null) return value;
      // This null was parsed from `.inf` or `.nan`, and must not be treated as a key with no value.
      return node.source;
    }
    const { items } = schema;
    if (Array.isArray(value) && items)
      return value.map((item, index) => normalizeValue(items, item, `${pointer}/${index}`));
    if (!isMapping(value) || schema.type !== "object") return value;
    const variant = selectSchemaVariant(schema, value);
    for (const [key, propertyValue] of Object.entries(value)) {
      const propertySchema = getPropertySchema(variant, key);
      if (!propertySchema) continue;
      if (key.length > MAX_KEY_LENGTH) {
        document.error(
          "CONFIG_LIMIT",
          pointer,
          `A key of this mapping is longer than ${MAX_KEY_LENGTH} characters. Shorten the key.`,
        );
        Reflect.deleteProperty(value, key);
        continue;
      }
      value[key] = normalizeValue(propertySchema, propertyValue, joinPointer(pointer, key));
      if (value[key] !== null) continue;
      if (propertySchema.type === "array" || propertySchema.type === "object")
        value[key] = propertySchema.type === "array" ? [] : {};
      else if (!variant.required?.includes(key) && (propertySchema.default ?? "") === "")
        Reflect.deleteProperty(value, key);
    }
    return value;
  };
  normalizeValue(Loop as JsonSchemaNode, document.data, "");
}
