// Writes schemas/ from the definitions that also define the types and the validators.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { TaskContract } from "../src/config/formats/controller/controller-schema.ts";
import { Loop } from "../src/config/formats/loop/schema.ts";
import { SCHEMAS_BY_KIND } from "../src/config/formats/json-schemas.ts";
import { renderJsonSchema } from "../src/config/scaffold/write.ts";

rmSync("schemas", { recursive: true, force: true });
mkdirSync("schemas");
for (const [title, schema] of Object.entries({ ...SCHEMAS_BY_KIND, TaskContract, Loop })) {
  const name = title.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  writeFileSync(`schemas/${name}.schema.json`, renderJsonSchema(title, schema));
}
