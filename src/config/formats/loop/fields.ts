import { Type, type Static, type TObject, type TProperties, type TSchema, type TUnsafe } from "typebox";
import { defineObject, addDescription, defineInteger } from "../../schema/fields.ts";

// Building blocks for the loop schema. Their static types describe a loop whose defaults have been filled in.

export const StringSchema = Type.Unsafe<string>({ type: "string" });
export const BooleanSchema = Type.Unsafe<boolean>({ type: "boolean" });
export const NumberSchema = Type.Unsafe<number>({ type: "number" });
export const NonNegativeInteger = defineInteger(0);
export const StringList = defineUnboundedArray(StringSchema);

export function defineUnboundedArray<S extends TSchema>(items: S): TUnsafe<Static<S>[]> {
  return Type.Unsafe<Static<S>[]>({ type: "array", items });
}

export function defineUnboundedMap<S extends TSchema>(values: S): TUnsafe<Record<string, Static<S>>> {
  return Type.Unsafe<Record<string, Static<S>>>({ type: "object", additionalProperties: values });
}

/** `aliases` maps a value to its alternative spellings, which the loader normalizes to that value. */
export function defineEnum<const V extends string>(
  values: readonly V[],
  aliases?: Partial<Record<V, string[]>>,
): TUnsafe<V> {
  const spellings = values.flatMap((value) => aliases?.[value] ?? []);
  return Type.Unsafe<V>({ type: "string", enum: [...values, ...spellings], aliases });
}

export function addDefault<S extends TSchema>(
  schema: S,
  value: Static<S> | Record<string, never>,
  description: string,
): TUnsafe<Static<S>> {
  return addDescription({ ...schema, default: value }, description);
}

/** Defines a mapping that allows only `properties`. A property that has a default is optional. */
export function defineLoopObject<P extends TProperties>(properties: P, description?: string): TObject<P> {
  const schema = defineObject(properties, description);
  const required = ((schema.required ?? []) as string[]).filter(
    (key) => !("default" in (properties[key] ?? {})),
  );
  return { ...schema, required } as TObject<P>;
}

/**
 * Adds a rule to `schema` as JSON Schema `keywords`, so that editors report it too. A file that violates the rule is
 * still well-formed, and gets `errorMessage`.
 */
export function addRule<S extends TSchema>(
  schema: S,
  keywords: object,
  errorMessage: string,
): TUnsafe<Static<S>> {
  const { allOf: rules = [] } = schema as { allOf?: object[] };
  return Type.Unsafe<Static<S>>({ ...schema, allOf: [...rules, { ...keywords, errorMessage }] });
}

export function defineNonBlankString(remedy: string): TUnsafe<string> {
  return addRule(StringSchema, { pattern: "\\S" }, `This string is blank. ${remedy}`);
}

export function definePositiveInteger(reason: string): TUnsafe<number> {
  return addRule(NonNegativeInteger, { minimum: 1 }, `This value must be at least 1. ${reason}`);
}

export const UsdAmount = addRule(NumberSchema, { minimum: 0 }, "A cost cannot be negative. Use 0 or more.");

export const TIERS = ["cheap", "standard", "strong"] as const;
export const LoopTier = defineEnum(TIERS);
export type LoopTier = Static<typeof LoopTier>;

export const ValidationMode = defineEnum(["subjective", "objective", "percentage"]);

/** The target name that refers to the whole loop. */
export const OVERALL_TARGET = "overall";
