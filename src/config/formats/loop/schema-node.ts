/** The JSON Schema keywords that the loader reads. */
export interface JsonSchemaNode {
  type?: string;
  default?: unknown;
  const?: unknown;
  required?: string[];
  properties?: Record<string, JsonSchemaNode>;
  additionalProperties?: JsonSchemaNode | false;
  items?: JsonSchemaNode;
  aliases?: Record<string, string[]>;
  allOf?: { then?: JsonSchemaNode }[];
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** If `schema` is a tagged union, returns the variant that the tag of `value` selects. Otherwise returns `schema`. */
export function selectSchemaVariant(schema: JsonSchemaNode, value: Record<string, unknown>): JsonSchemaNode {
  const tag = schema.required?.[0] ?? "";
  const variant = schema.allOf?.find(
    ({ then }) => then?.properties && then.properties[tag]?.const === value[tag],
  );
  return variant?.then ?? schema;
}

/** Returns undefined if the schema does not allow `key`. */
export function getPropertySchema(
  { properties = {}, additionalProperties }: JsonSchemaNode,
  key: string,
): JsonSchemaNode | undefined {
  return Object.hasOwn(properties, key) ? properties[key] : additionalProperties || undefined;
}
