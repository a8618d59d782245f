import { getErrorMessage } from "../../core/diagnostic.ts";
import type { CheckOutcome } from "../../core/outcome.ts";
import { applyPermissionRules, createExactEntry, createGuardEntry } from "../../core/permission-entries.ts";
import { formatList } from "../../util/text.ts";
import { createFailedOutcome, createPassedOutcome, type CheckContext } from "../context.ts";
import { createKindRule, type CheckDefinition } from "../definition.ts";

/** Passes if the file at `path` is a JSON object with the given top-level keys and values. */
interface JsonArtifactCheck {
  kind: "json-artifact";
  path: string;
  required: string[];
  equals: Record<string, string | number | boolean | null>;
}

interface JsonArtifactParameters {
  path: string;
  required: string[];
  equals?: JsonArtifactCheck["equals"];
}

declare module "../../core/plan.ts" {
  interface CheckKinds {
    "json-artifact": JsonArtifactCheck;
  }
}

export const JSON_ARTIFACT_CHECK: CheckDefinition<JsonArtifactCheck, JsonArtifactParameters> = {
  fromParameters: ({ path, required, equals = {} }) => ({ kind: "json-artifact", path, required, equals }),
  evidence: "local_execution",
  requires: "nothing",
  guardsCommands: false,
  readsDependencies: false,
  listCommands: () => [],
  getTimeoutMs: () => null,
  getGate: () => null,
  describeForPrompt({ path, required, equals }) {
    const keys = required.length > 0 ? `, with keys ${required.join(", ")}` : "";
    const values = Object.keys(equals).length > 0 ? `, including ${JSON.stringify(equals)}` : "";
    return `${path} is a JSON object${keys}${values}`;
  },
  describeForPlan: ({ path }) => path,
  buildPermissionEntries: (check, owner) =>
    applyPermissionRules(check, {
      kind: createKindRule(owner),
      path: (path) => createExactEntry(`File of ${owner}`, path),
      required: (keys) => createGuardEntry(`Required key of ${owner}`, keys),
      equals: (values) =>
        createGuardEntry(
          `Required value of ${owner}`,
          Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
        ),
    }),
  toJson,
  getDigestInput: toJson,
  prepare: null,
  run: checkJsonArtifact,
};

function toJson({ kind, path, required, equals }: JsonArtifactCheck): object {
  return { kind, path, required, equals };
}

async function checkJsonArtifact(
  { path, required, equals }: JsonArtifactCheck,
  { candidate, store }: CheckContext,
): Promise<CheckOutcome> {
  const bytes = await store.git.readBlob(candidate.tree, path, "file");
  if (!bytes)
    return createFailedOutcome(
      "missing_file",
      `${path} is not a regular file of the tree. A symlink or an ignored file does not count.`,
    );

  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    return createFailedOutcome("invalid_json", `${path} is not JSON: ${getErrorMessage(error)}`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return createFailedOutcome("invalid_json", `${path} must contain a JSON object.`);
  }

  const properties = new Map(Object.entries(value));
  const keys = [...new Set([...required, ...Object.keys(equals)])];
  const missingKeys = keys.filter((key) => !properties.has(key));
  if (missingKeys.length > 0)
    return createFailedOutcome(
      "property_missing",
      `${path} lacks the top-level keys: ${formatList(missingKeys, 20)}.`,
    );
  const mismatches = Object.entries(equals)
    .filter(([key, expected]) => properties.get(key) !== expected)
    .map(
      ([key, expected]) =>
        `${key} is ${JSON.stringify(properties.get(key))} and must be ${JSON.stringify(expected)}`,
    );
  if (mismatches.length > 0)
    return createFailedOutcome("property_mismatch", `In ${path}, ${mismatches.join("; ")}.`);
  return createPassedOutcome(
    `${path} is a JSON object${keys.length > 0 ? ` with ${formatList(keys)} as required` : ""}.`,
  );
}
