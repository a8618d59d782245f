import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 90_000, hookTimeout: 90_000 };

/** The tests that need neither Docker nor dist/. */
const UNIT_TESTS = [
  "test/{core,docs,publish,report,util,vault}/*.test.ts",
  "test/agent/{instruction-files,provider-fallback,providers,retries,stream-errors}.test.ts",
  "test/bot/{comment-text,discussion-context,permission-diff,resolve-action,review-commands,thread-replies}.test.ts",
  "test/budget/{admission,cost,input-bound,submission-reserve}.test.ts",
  "test/checks/{detached-tests,gate,inline-tests,registry,scope-guards,test-additions,trace}.test.ts",
  "test/checks/test-results/{further-runs,recorded-runners,records,report-files,summaries,verdict}.test.ts",
  "test/config/{bounds,files,formatter,issue-task,schemas,syntax-hints,trust}.test.ts",
  "test/engine/{command-steps,decide}.test.ts",
  "test/github/{client,comment,emulator,sticky-comment}.test.ts",
  "test/iteration/rules.test.ts",
  "test/loop/{convert,markdown,outline,rules,schema,workflow}.test.ts",
  "test/recovery/journal.test.ts",
  "test/server/{eviction,internal-error,lost-response,overload,serve,settings}.test.ts",
  "test/workspace/{overflow,revisions,sandbox-git,setup-plan,source}.test.ts",
];

const globalSetup = "test/helpers/global-setup.ts";

export default defineConfig({
  test: {
    // Most tests wait for containers more than they compute.
    maxWorkers: 3,
    projects: [
      // A unit test that connects to Docker fails, even on a machine that has an engine.
      {
        test: { name: "unit", include: UNIT_TESTS, env: { DOCKER_HOST: "unix:///nonexistent" }, ...timeouts },
      },
      {
        test: {
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: ["test/hosts/**", ...UNIT_TESTS],
          globalSetup,
          ...timeouts,
        },
      },
      // Each of these files lists its additional prerequisites.
      { test: { name: "hosts", include: ["test/hosts/*.test.ts"], globalSetup, ...timeouts } },
    ],
  },
});
