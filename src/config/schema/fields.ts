import {
  Type,
  type Static,
  type TLiteral,
  type TOptional,
  type TObject,
  type TProperties,
  type TSchema,
  type TUnsafe,
} from "typebox";
import { INVALID_ENV_NAME_MESSAGE, ENV_NAME_PATTERN } from "../resolve/secrets.ts";

// Building blocks for schemas. Unions use `type` lists and `if`, never `anyOf`, so that each error is about the
// variant that the author intended.

export const API_VERSION = "loopwright.dev/v1alpha1";

export function defineObject<P extends TProperties>(properties: P, description?: string): TObject<P> {
  return Type.Object(properties, { additionalProperties: false, description });
}

export function addDescription<S extends TSchema>(schema: S, description: string): TUnsafe<Static<S>> {
  return Type.Unsafe<Static<S>>({ ...schema, description });
}

/** `defaultValue` only documents what the loader uses if the key is omitted. No validator applies it. */
export function defineOptional<S extends TSchema>(
  schema: S,
  description: string,
  defaultValue?: Static<S>,
): TOptional<TUnsafe<Static<S>>> {
  return Type.Optional(addDescription({ ...schema, default: defaultValue }, description));
}

/** Defines `apiVersion` and `kind`. */
export function defineKindFields<const K extends string>(
  kind: K,
): { apiVersion: TLiteral<typeof API_VERSION>; kind: TLiteral<K> } {
  return {
    apiVersion: Type.Literal(API_VERSION, { description: `The format's version, which is ${API_VERSION}.` }),
    kind: Type.Literal(kind, {
      description: `Identifies the file as ${/^[AEIOU]/.test(kind) ? "an" : "a"} ${kind}.`,
    }),
  };
}

export function defineNullable<S extends TSchema>(schema: S): TUnsafe<Static<S> | null> {
  return Type.Unsafe<Static<S> | null>({ ...schema, type: [(schema as { type?: string }).type, "null"] });
}

export function defineString(maxLength = 16_384): TUnsafe<string> {
  return Type.Unsafe<string>({ type: "string", minLength: 1, maxLength });
}

export function definePatternString(pattern: RegExp, maxLength: number, remedy: string): TUnsafe<string> {
  return Type.Unsafe<string>({
    type: "string",
    maxLength,
    pattern: pattern.source,
    patternErrorMessage: remedy,
  });
}

export function defineInteger(minimum: number, maximum = Number.MAX_SAFE_INTEGER): TUnsafe<number> {
  return Type.Unsafe<number>({ type: "integer", minimum, maximum });
}

export function defineArray<S extends TSchema>(items: S, minItems = 0, maxItems = 128): TUnsafe<Static<S>[]> {
  return Type.Unsafe<Static<S>[]>({ type: "array", items, minItems, maxItems });
}

export function defineUniqueArray<S extends TSchema>(items: S, minItems = 0): TUnsafe<Static<S>[]> {
  return Type.Unsafe<Static<S>[]>({ ...defineArray(items, minItems), uniqueItems: true });
}

export function defineMap<S extends TSchema>(
  values: S,
  maxProperties: number,
): TUnsafe<Record<string, Static<S>>> {
  return Type.Unsafe<Record<string, Static<S>>>({
    type: "object",
    additionalProperties: values,
    maxProperties,
  });
}

/** Applies `then` to a value that matches `condition`, and `otherwise` to any other value. */
export function defineConditional<A extends TSchema, B extends TSchema>(
  condition: object,
  then: A,
  otherwise: B,
): TUnsafe<Static<A> | Static<B>> {
  return Type.Unsafe<Static<A> | Static<B>>({ if: condition, then, else: otherwise });
}

/**
 * Defines a union of mappings, discriminated by the constant at `tag`. Each variant's description is copied
 * to its tag.
 */
export function defineTaggedUnion<V extends TObject>(
  tag: string,
  description: string,
  variants: V[],
): TUnsafe<V extends TSchema ? Static<V> : never> {
  const tags = variants.map(({ properties }) => (properties[tag] as { const?: unknown }).const);
  return Type.Unsafe({
    type: "object",
    required: [tag],
    properties: { [tag]: { enum: tags, description } },
    allOf: variants.map((variant, index) => ({
      if: { type: "object", required: [tag], properties: { [tag]: { const: tags[index] } } },
      then: {
        ...variant,
        properties: {
          ...variant.properties,
          [tag]: {
            ...variant.properties[tag],
            description: (variant as { description?: string }).description,
          },
        },
      },
    })),
  });
}

export const Identifier = definePatternString(
  /^[a-z][a-z0-9]*([._-][a-z0-9]+)*$/,
  64,
  "Invalid identifier. Start with a lowercase letter, and join lowercase letters and digits with single dots, hyphens or underscores.",
);

export const VariableName = definePatternString(ENV_NAME_PATTERN, 256, INVALID_ENV_NAME_MESSAGE);

export const RelativePath = definePatternString(
  /^(?!(.*\/)?\.\.?(\/|$))[^/\\\p{Cc}]+(\/[^/\\\p{Cc}]+)*$/u,
  1024,
  "Use a relative path such as `dir/file`: no leading `/`, no `.` or `..`, and no backslash.",
);

export const AbsolutePath = definePatternString(
  /^(?!.*\/\.\.?(\/|$))(\/[^/\p{Cc}]+)+$/u,
  1024,
  "Use an absolute path, with no `..` and no trailing `/`.",
);

const INVALID_DIGEST_MESSAGE =
  "This is not a SHA-256 of 64 lowercase hex digits. Run `loopwright pin` to fill it in.";
export const ImageDigest = definePatternString(/^sha256:[0-9a-f]{64}$/, 1024, INVALID_DIGEST_MESSAGE);

export function defineDigest(subject: string): TUnsafe<{ algorithm: "sha256"; hex: string }> {
  return addDescription(
    defineObject({
      algorithm: Type.Literal("sha256", { description: "The hash function." }),
      hex: addDescription(
        definePatternString(/^[0-9a-f]{64}$/, 1024, INVALID_DIGEST_MESSAGE),
        "The hash, which `loopwright pin` fills in.",
      ),
    }),
    `Pins ${subject}. Write \`{ algorithm: sha256, hex: <hash> }\`, and \`loopwright pin\` fills it in.`,
  );
}

export const ImageName = defineOptional(
  definePatternString(/^[a-z0-9][\w./:@-]*$/, 512, "Use an image name, such as node:26."),
  "A container image to use instead of the default image, which mounts the runner's toolchain.",
);

const TokenPrice = Type.Number({ minimum: 0 });
export const ModelCost = defineOptional(
  defineObject({
    input: addDescription(TokenPrice, "The price of input tokens."),
    output: addDescription(TokenPrice, "The price of output tokens."),
    cacheRead: defineOptional(
      TokenPrice,
      "The price of tokens read from the cache. Defaults to the `input` price.",
    ),
    cacheWrite: defineOptional(
      TokenPrice,
      "The price of tokens written to the cache. Defaults to the `input` price.",
    ),
  }),
  "The model's prices, in US dollars per million tokens.",
);

export const RequireApproval = defineOptional(
  Type.Boolean(),
  "Requires a person to approve a verified change, by its digest, before it is published.",
  false,
);

const WritableGlobs = addDescription(
  defineArray(defineString(1024), 1),
  "Globs of the paths that an agent may change. A plain path includes everything under it.",
);

export const ProtectedGlobs = addDescription(
  defineArray(defineString(1024)),
  "Globs of the paths that must not change. They take precedence over `writable`.",
);

/** `protectedGlobs` is `ProtectedGlobs`, made optional if the format allows its omission. */
export function defineScope<S extends TSchema>(
  protectedGlobs: S,
): TObject<{ writable: typeof WritableGlobs; protected: S }> {
  return defineObject({ writable: WritableGlobs, protected: protectedGlobs }, "Which files may change.");
}
