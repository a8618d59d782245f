import { expect, it } from "vitest";
import { TaskContract } from "../../src/config/formats/controller/controller-schema.ts";
import { Loop } from "../../src/config/formats/loop/schema.ts";
import { SCHEMAS_BY_KIND } from "../../src/config/formats/json-schemas.ts";

interface Schema {
  description?: string;
  type?: unknown;
  properties?: Record<string, Schema>;
}

/**
 * Lists every key that `schema` defines. An `if` only tests keys, and `properties` with no `type` only
 * narrows them.
 */
function listKeys(schema: Schema, parentPath: string): [string, Schema][] {
  const properties = Object.entries((schema.type && schema.properties) ?? {}) as [string, Schema][];
  return [
    ...properties.flatMap(([key, childSchema]): [string, Schema][] => [
      [`${parentPath}.${key}`, childSchema],
      ...listKeys(childSchema, `${parentPath}.${key}`),
    ]),
    ...Object.entries(schema)
      .filter(([keyword]) => ["items", "additionalProperties", "allOf", "then", "else"].includes(keyword))
      .flatMap(([, childSchema]) =>
        [childSchema as Schema].flat().flatMap((subschema) => listKeys(subschema, parentPath)),
      ),
  ];
}

const KEYS = Object.entries({ ...SCHEMAS_BY_KIND, TaskContract, Loop }).flatMap(([name, schema]) =>
  listKeys(schema as Schema, name),
);

it("describes every key of every schema", () => {
  expect(KEYS.map(([path]) => path)).toContain("TrustedRegistry.spec.roleProfiles.mcp.scriptDigest.hex");
  expect(
    KEYS.filter(([, { description }]) => !/^\S.*\.$/.test(description ?? "")).map(([path]) => path),
  ).toEqual([]);
});
