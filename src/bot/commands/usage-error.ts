import { DiagnosticError } from "../../core/diagnostic.ts";

export function throwUsageError(message: string): never {
  throw new DiagnosticError("CLI_USAGE", message);
}
