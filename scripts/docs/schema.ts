/** The subset of JSON Schema that the config schemas use. */
export interface DocumentedSchema {
  description?: string;
  default?: unknown;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  /** Maps an enum value to its aliases. */
  aliases?: Record<string, string[]>;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  items?: DocumentedSchema;
  properties?: Record<string, DocumentedSchema>;
  additionalProperties?: DocumentedSchema | boolean;
  required?: string[];
  allOf?: DocumentedSchema[];
  anyOf?: DocumentedSchema[];
  if?: DocumentedSchema;
  then?: DocumentedSchema;
  else?: DocumentedSchema;
}
