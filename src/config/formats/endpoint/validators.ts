import { CONFIG_AJV_OPTIONS, compileValidators } from "../../../util/schema-compiler.ts";
import { EndpointConfig } from "./schema.ts";

export const validators = compileValidators({ EndpointConfig }, CONFIG_AJV_OPTIONS);
