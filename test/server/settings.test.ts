import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadSettingsFromFile } from "../../src/server/config/file.ts";
import { loadSettingsFromFlags, type PolicyFlags } from "../../src/server/config/flags.ts";
import { buildEndpointConfig, TEST_SIGNING_SECRET } from "../publish/fixture.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

const env = { LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: TEST_SIGNING_SECRET, GITHUB_TOKEN: "ghs_some_token" };

describe("the flags", () => {
  const app = { GITHUB_TOKEN: "", GITHUB_APP_ID: "1" };

  it("report every missing setting at once", () => {
    expect(loadSettingsFromFlags({}, {}).diagnostics).toMatchObject([
      { code: "CLI_USAGE", message: expect.stringContaining("SIGNING_SECRET is not set") },
      { code: "CLI_USAGE", message: expect.stringContaining("GITHUB_TOKEN, or both GITHUB_APP_ID") },
    ]);
  });

  it.each<[NodeJS.ProcessEnv, PolicyFlags, string]>([
    [{ LOOPWRIGHT_PUBLICATION_SIGNING_SECRET: "short" }, {}, "SIGNING_SECRET has under 8"],
    [{ LOOPWRIGHT_PUBLICATION_AUTH_TOKEN: "short" }, {}, "AUTH_TOKEN has under 8"],
    [{ GITHUB_APP_ID: "1" }, {}, "Unset one"],
    [app, {}, "both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY"],
    [{ ...app, GITHUB_APP_PRIVATE_KEY: "./key.pem" }, {}, "full contents of the App's .pem file"],
    [{ ...app, GITHUB_APP_PRIVATE_KEY_FILE: "missing.pem" }, {}, "cannot be read (ENOENT)"],
    [{ GITHUB_API_URL: "github.example" }, {}, "GITHUB_API_URL"],
    [{}, { repository: ["app"] }, '--repository "app"'],
    [{}, { headPrefix: "" }, "--head-prefix"],
    [{}, { headPrefix: "a b/" }, "--head-prefix"],
    [{}, { protect: ["!src"] }, "Negation is not supported"],
  ])("are rejected with %j %j", (variables, flags, expectedText) => {
    expect(loadSettingsFromFlags(flags, { ...env, ...variables })).toMatchObject({
      settings: null,
      diagnostics: [{ message: expect.stringContaining(expectedText) }],
    });
  });
});

describe("a config file", () => {
  const key = { name: "app", secrets: [{ env: "A" }], repositories: ["acme/app"] };

  async function loadConfig(text: string, variables: NodeJS.ProcessEnv = {}) {
    using directory = createTempDirectory({
      "endpoint.yaml": text,
      "secrets/a": `${TEST_SIGNING_SECRET}\r\n`,
    });
    const fullEnv = { GITHUB_TOKEN: env.GITHUB_TOKEN, A: TEST_SIGNING_SECRET, ...variables };
    return await loadSettingsFromFile(join(directory.path, "endpoint.yaml"), fullEnv);
  }

  it("has all its errors reported at once, each with its line", async () => {
    const { settings, diagnostics } = await loadConfig(`apiVersion: loopwright.dev/v1alpha1
kind: EndpointConfig
keys:
  - name: app
    secrets: [{ env: A }, { env: UNSET }]
    repositories: [acme/*]
    allowWorkflow: true
  - name: app
    secrets: [{ file: secrets/a }]
    bearerToken: pasted-bearer-token
    repositories: [acme/docs]
    targetBranches: [release/*]
limits:
  activeMiB: 10
`);
    expect(settings).toBeNull();
    expect(diagnostics.map(({ line, message }) => `${line} ${message}`)).toEqual(
      [
        /^5 UNSET is not set/,
        /^6 .*owner\/name/,
        /^7 .*Did you mean "allowWorkflows"/,
        /^8 "app" is listed twice/,
        /^9 .*same value as the signing secret at \/keys\/0\/secrets\/0/,
        /^10 .*Never write the token itself here/,
        /^12 .*no wildcard/,
        /^14 .*lower requestMiB/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(JSON.stringify(diagnostics)).not.toMatch(/pasted-bearer|signing-secret-for/);
  });

  it.each<[unknown, string]>([
    [null, "Expected a mapping"],
    [{ ...key, repositories: undefined }, '"repositories" is missing'],
    [{ ...key, targetBranches: [] }, "List at least 1"],
    [{ ...key, secrets: { env: "A" } }, "Expected a list"],
    [{ ...key, secrets: [{ env: "A" }, { env: "A" }, { env: "A" }] }, "List at most 2"],
    [{ ...key, secrets: [{}] }, "either `env` or `file`"],
    [{ ...key, secrets: [{ env: "A", file: "secrets/a" }] }, "either `env` or `file`"],
    [{ ...key, secrets: [{ env: "$A" }] }, "with no `$`"],
    [{ ...key, secrets: [{ file: "secrets/b" }] }, "Cannot read the file"],
    [{ ...key, bearerToken: { file: "secrets/a" } }, "same value as the signing secret"],
    [{ ...key, protected: ["/deploy"] }, "Remove the leading `/`"],
  ])("is refused with the key %j", async (invalidKey, expectedText) => {
    expect(await loadConfig(buildEndpointConfig([invalidKey as object]))).toMatchObject({
      settings: null,
      diagnostics: [{ message: expect.stringContaining(expectedText) }],
    });
  });

  it("warns of a bearer token in the environment that no key references", async () => {
    const loaded = await loadConfig(buildEndpointConfig([key]), {
      LOOPWRIGHT_PUBLICATION_AUTH_TOKEN: "some-bearer",
    });
    expect(loaded.settings).not.toBeNull();
    expect(loaded.diagnostics).toMatchObject([
      { message: expect.stringContaining("AUTH_TOKEN has no effect") },
    ]);
  });
});
