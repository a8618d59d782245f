import { CONFIG_AJV_OPTIONS, compileValidators } from "../../../util/schema-compiler.ts";
import { Loop } from "./schema.ts";

export const validators = compileValidators({ Loop }, CONFIG_AJV_OPTIONS);
