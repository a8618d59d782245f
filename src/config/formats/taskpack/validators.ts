import { CONFIG_AJV_OPTIONS, compileValidators } from "../../../util/schema-compiler.ts";
import { Taskpack } from "./schema.ts";

export const validators = compileValidators({ Taskpack }, CONFIG_AJV_OPTIONS);
