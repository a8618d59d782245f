import type { Runtime } from "../../core/runtime.ts";
import type { SetupConfig } from "../schema/check-schema.ts";

export function compileSetup(setup: SetupConfig | undefined): Runtime["setup"] {
  if (setup === undefined) return null;
  return typeof setup === "string" ? { run: setup, rerunOn: null } : { rerunOn: null, ...setup };
}
