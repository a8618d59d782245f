import { CONFIG_AJV_OPTIONS, compileValidators } from "../../../util/schema-compiler.ts";
import { ControllerConfig } from "./controller-schema.ts";
import { TrustedRegistry } from "./registry-schema.ts";

export const validators = compileValidators({ ControllerConfig, TrustedRegistry }, CONFIG_AJV_OPTIONS);
