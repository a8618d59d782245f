import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadPlan } from "../../src/config/load.ts";
import { toPlanJson } from "../../src/report/plan-json.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { EMPTY_REPOSITORY, NO_GRANTS } from "../config/helpers.ts";
import { createPlan } from "../helpers/plan.ts";

// Each .json file is the `plan` that 0.1.0 printed for the .yaml file of the same name. They are never recorded again.
const FIXTURE_DIRECTORY = join(import.meta.dirname, "fixtures/plan-json");

/** These depend on the installed model catalog, so only their presence is compared. */
const CATALOG_KEYS = ["price", "contextWindow", "maxTokens", "compat", "thinkingLevelMap"];

function parseWithoutCatalogValues(json: string) {
  const plan = JSON.parse(json);
  for (const { model } of plan.roles)
    for (const key of CATALOG_KEYS) if (key in model) model[key] = "catalog";
  return plan;
}

it.each(["taskpack", "loop"])("prints the keys and values that 0.1.0 printed for a %s", async (format) => {
  const name = `${format}.yaml`;
  const { plan } = await loadPlan({
    config: {
      name,
      bytes: readFileSync(join(FIXTURE_DIRECTORY, name)),
      repositoryPath: name,
      directory: null,
    },
    repository: { ...EMPTY_REPOSITORY, getDefaultBranch: async () => "main", defaultBaseRevision: "HEAD" },
    registry: null,
    registrySha256: "",
    untrustedDirectories: [],
    env: {},
    vault: new CredentialVault(),
    credentials: "skipped",
    publishes: true,
    grants: NO_GRANTS,
  });

  const expected = readFileSync(join(FIXTURE_DIRECTORY, `${format}.json`), "utf8");
  expect(parseWithoutCatalogValues(JSON.stringify(toPlanJson(plan!)))).toEqual(
    parseWithoutCatalogValues(expected),
  );
});

it("omits a field that is added to the Plan", () => {
  const plan = structuredClone(createPlan());
  const expected = JSON.stringify(toPlanJson(plan));
  const { scope, budgets, stop, target, roles, runtimes, steps } = plan;
  for (const object of [plan, scope, budgets, stop, target, ...roles, ...runtimes, ...steps])
    Object.assign(object, { internal: true });

  expect(JSON.stringify(toPlanJson(plan))).toBe(expected);
});

it("has a row in docs/cli.md for every key", () => {
  const docs = readFileSync(join(import.meta.dirname, "../../docs/cli.md"), "utf8");
  const section = docs.split("## `plan --json`")[1].split("\n## ")[0];
  expect(Object.keys(toPlanJson(createPlan())).filter((key) => !section.includes(`\`${key}\``))).toEqual([]);
});
