import type { Options, ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";

// Compiling a schema would dominate the run time of a small job. So the build replaces each
// `*validators.ts` with ajv's output, and a job loads only those that it uses.

export interface SchemaValidators<Name extends string> {
  getValidator(name: Name): ValidateFunction;
  /** Used only by the build. */
  source: { ajv: Ajv2020; names: string[] };
}

/** Collects all errors of a config, without ajv's messages: Loopwright formats its own. */
export const CONFIG_AJV_OPTIONS = { allErrors: true, verbose: true, messages: false };

export function compileValidators<Name extends string>(
  schemas: Record<Name, object>,
  options: Options = {},
): SchemaValidators<Name> {
  const ajv = new Ajv2020({ ...options, strict: false, schemas, code: { source: true, lines: true } });
  return {
    getValidator: (name) => ajv.getSchema(name) as ValidateFunction,
    source: { ajv, names: Object.keys(schemas) },
  };
}
