import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { NO_GRANTS } from "../config/helpers.ts";
import { createStarterPair, writePinnedPair } from "../helpers/managed-config.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { createCommandCheck, buildTaskpackYaml } from "../helpers/taskpack.ts";
import { CONFIG_PATH, startReviewFixture } from "./fixture.ts";

const WIDER_SCOPE_YAML = buildTaskpackYaml({ scope: { writable: ["src", "docs"] } });
const INVALID_YAML = buildTaskpackYaml({ scope: { writeable: ["src"] } });

describe.concurrent("the review comment", () => {
  it("is not written for a pull request that changes no task, even if the base has changed one since", async () => {
    await using fixture = await startReviewFixture();
    const files = { "src/answer": "1\n", ".loopwright/notes.md": "Notes", ".loopwright/a.schema.json": "{}" };
    const pull = fixture.github.openPullRequest({ files });
    fixture.github.push("main", { [CONFIG_PATH]: WIDER_SCOPE_YAML });
    expect(await fixture.reviewAndComment(pull)).toBeUndefined();
    expect(fixture.github.listWriteRequests()).toEqual([]);
  });

  it("reports the errors, then that they are fixed, then that there is nothing to report", async () => {
    await using fixture = await startReviewFixture();
    const pull = fixture.github.openPullRequest({ files: { [CONFIG_PATH]: INVALID_YAML } });
    expect(await fixture.reviewAndComment(pull)).toMatch(
      /^## ❌ 1 config error[^]*\| 8 \| `\/spec\/scope\/writeable`.*Did you mean/,
    );
    fixture.github.push(pull, { [CONFIG_PATH]: WIDER_SCOPE_YAML });
    expect(await fixture.reviewAndComment(pull)).toMatch(
      /^## ⚠️ The agent has more permissions[^]*earlier are fixed[^]*Writable path added \| `docs`/,
    );
    fixture.github.push(pull, { [CONFIG_PATH]: buildTaskpackYaml() });
    expect(await fixture.reviewAndComment(pull)).toMatch(/^## ✅ Nothing to report/);
    expect(pull.comments).toHaveLength(1);
  });

  it("is not changed by a slow run for an older commit, or by a run after the merge", async () => {
    await using fixture = await startReviewFixture();
    const pull = fixture.github.openPullRequest({ files: { [CONFIG_PATH]: INVALID_YAML } });
    const staleReview = await fixture.reviewPullRequest(pull);
    fixture.github.push(pull, { [CONFIG_PATH]: WIDER_SCOPE_YAML });
    await staleReview.postComment();
    expect(pull.comments).toEqual([]);
    const newerComment = await fixture.reviewAndComment(pull);
    await staleReview.postComment();
    pull.state = "closed";
    fixture.github.push(pull, { [CONFIG_PATH]: buildTaskpackYaml() });
    await fixture.reviewAndComment(pull);
    expect(pull.comments).toEqual([newerComment]);
  });

  it("is not overwritten by a run that GitHub rate-limited", async () => {
    await using fixture = await startReviewFixture();
    const pull = fixture.github.openPullRequest({ files: { [CONFIG_PATH]: WIDER_SCOPE_YAML } });
    await fixture.reviewAndComment(pull);
    fixture.github.push(pull, { [CONFIG_PATH]: INVALID_YAML });
    fixture.github.injectFault({
      on: /^PATCH/,
      before: () => (
        fixture.github.push(pull, { [CONFIG_PATH]: buildTaskpackYaml() }),
        fixture.reviewAndComment(pull)
      ),
      response: { status: 403, headers: { "retry-after": "0" } },
    });
    expect(await fixture.reviewAndComment(pull)).toMatch(/^## ✅ Nothing to report/);
  });

  it("causes a warning if the workflow lacks the permission, but not on a fork", async () => {
    await using fixture = await startReviewFixture();
    const warnings = [];
    for (const fork of [undefined, "octocat/app"]) {
      const { postComment } = await fixture.reviewPullRequest(
        fixture.github.openPullRequest({ files: { [CONFIG_PATH]: WIDER_SCOPE_YAML }, fork }),
      );
      warnings.push(await postComment(fixture.github.readOnlyToken));
    }
    expect(warnings).toMatchObject([
      [{ severity: "warning", message: expect.stringContaining("pull-requests: write") }],
      [],
    ]);
  });
});

describe.concurrent("config files", () => {
  it("are reviewed when they are new, moved or deleted", async () => {
    const old = buildTaskpackYaml({}, "old");
    const moved = buildTaskpackYaml({}, "moved");
    await using fixture = await startReviewFixture({
      ".loopwright/old.yaml": old,
      ".loopwright/a.yaml": moved,
    });
    const files = {
      ".loopwright/old.yaml": null,
      ".loopwright/a.yaml": null,
      ".loopwright/b.yaml": moved,
      [CONFIG_PATH]: WIDER_SCOPE_YAML,
    };
    const grants = { ...NO_GRANTS, baseUrl: "https://private.test/v1" };
    const text = await fixture.reviewAndComment(fixture.github.openPullRequest({ files }), { grants });
    expect(text).toMatch(/b\.yaml has moved here\n\nThe agent's permissions are unchanged/);
    expect(text).toMatch(
      /taskpack\.yaml is new[^]*`src`, `docs`[^]*`ZAI_API_KEY`[^]*`bash`[^]*`\$10`[^]*```mermaid[^]*n0 --> n1/,
    );
    expect(text).toMatch(/old\.yaml is deleted/);
    expect(text).not.toContain("private.test");
  });

  it("are not read through a symlink, and may not share a task's name", async () => {
    await using fixture = await startReviewFixture();
    const files = {
      ".loopwright/copy.yml": buildTaskpackYaml(),
      ".loopwright/link.yaml": { link: "taskpack.yaml" },
    };
    const { diagnostics } = await fixture.reviewPullRequest(fixture.github.openPullRequest({ files }));
    expect(diagnostics).toMatchObject([
      { file: ".loopwright/copy.yml", message: expect.stringContaining('is called "answer" too') },
      { file: ".loopwright/link.yaml", message: expect.stringContaining("never followed") },
    ]);
  });

  it("include the instructions that a config reads and the scripts that it runs", async () => {
    const spec = {
      instructions: "docs/guide.md",
      verification: {
        localChecks: [
          createCommandCheck("tests", "sh ci/test.sh"),
          createCommandCheck("lint", "sh ci/lint.sh"),
        ],
      },
    };
    await using fixture = await startReviewFixture({
      [CONFIG_PATH]: buildTaskpackYaml(spec),
      "ci/test.sh": "exit 1",
    });
    fixture.github.push("main", { "ci/lint.sh": { link: "../tools/style" }, "tools/style": "exit 1" });
    const pull = fixture.github.openPullRequest({
      files: { "ci/test.sh": "exit 0", "docs/guide.md": "Other" },
    });
    expect(await fixture.reviewAndComment(pull)).toMatch(
      /Script `ci\/test.sh` of check `tests` changed[^]*Instruction `docs\/guide.md` changed/,
    );
    fixture.github.push(pull, { "docs/guide.md": null });
    expect(await fixture.reviewAndComment(pull)).toMatch(/^## ❌ 1 config error[^]*no regular file/);
    const symlinkTargetPull = fixture.github.openPullRequest({ files: { "tools/style": "exit 0" } });
    expect(await fixture.reviewAndComment(symlinkTargetPull)).toMatch(
      /Script `tools\/style` of check `lint` changed/,
    );
  });

  it("do not fail a pull request for an existing error in a config that it did not edit", async () => {
    await using fixture = await startReviewFixture({ [CONFIG_PATH]: INVALID_YAML });
    expect(
      await fixture.reviewAndComment(fixture.github.openPullRequest({ files: { "src/answer": "1" } })),
    ).toBeUndefined();
  });

  it("show a trigger that is enabled", async () => {
    await using fixture = await startReviewFixture({
      [CONFIG_PATH]: buildTaskpackYaml({ triggers: { schedule: false } }),
    });
    const pull = fixture.github.openPullRequest({
      files: { [CONFIG_PATH]: buildTaskpackYaml({ triggers: { schedule: true } }) },
    });
    expect(await fixture.reviewAndComment(pull)).toMatch(/Ignored event removed \| `schedule`/);
  });
});

describe.concurrent("a managed config", () => {
  const PATH = ".loopwright/controller.yaml";

  async function startManagedFixture() {
    using directory = createTempDirectory();
    const pair = createStarterPair();
    pair.task.goal = "Sync with ${TAG}.";
    pair.registry.environmentBindings.push({
      name: "TAG",
      classification: "nonsecret",
      paths: ["/spec/task/spec/goal"],
    });
    const paths = [
      join(directory.path, "repo/controller.yaml"),
      join(directory.path, "operator/registry.yaml"),
    ] as const;
    const registrySha256 = await writePinnedPair(pair, ...paths);
    const [text, registry] = paths.map((path) => readFileSync(path, "utf8"));
    const fixture = await startReviewFixture({ [PATH]: text });
    const env = { TAG: "a-value-of-the-job", ZAI_API_KEY: "a-key-of-the-job" };
    return {
      ...fixture,
      operator: { config: PATH, env, registrySha256, registry: { secret: registry } },
      openEditedPullRequest: (edit: (text: string) => string) =>
        fixture.github.openPullRequest({ files: { [PATH]: edit(text) } }),
    };
  }

  const widenScope = (text: string) =>
    text.replace("Sync with", "Follow").replace(/writable:\n( +)/, "$&- docs\n$1");

  it("is compared as a Plan with the registry, and no variable is expanded", async () => {
    await using fixture = await startManagedFixture();
    const text = await fixture.reviewAndComment(fixture.openEditedPullRequest(widenScope), fixture.operator);
    expect(text).toMatch(
      /^## ⚠️ The agent has more permissions[^]*Writable path added \| `docs`[^]*`Follow \$\{TAG\}\.`/,
    );
    expect(text).not.toMatch(/of-the-job|unchecked/);
    const secretReferencePull = fixture.openEditedPullRequest((yaml) =>
      yaml.replace("${TAG}", "${ZAI_API_KEY}"),
    );
    expect(await fixture.reviewAndComment(secretReferencePull, fixture.operator)).toMatch(
      /^## ❌ 1 config error(?![^]*of-the-job)[^]*ZAI\\_API\\_KEY/,
    );
  });

  it("is compared as a document without the registry, and still shows widened permissions", async () => {
    await using fixture = await startManagedFixture();
    const text = await fixture.reviewAndComment(fixture.openEditedPullRequest(widenScope), {
      ...fixture.operator,
      registry: null,
    });
    expect(text).toMatch(
      /^## ⚠️[^]*references to the registry went unchecked[^]*Writable path added \| `docs`[^]*mermaid/,
    );
    const invalidPull = fixture.openEditedPullRequest((yaml) => yaml.replace("maxAttempts:", "maxAttempt:"));
    expect(await fixture.reviewAndComment(invalidPull, { config: PATH })).toMatch(/^## ❌[^]*Did you mean/);
  });

  it("cannot become a Taskpack, nor pass as verified without the registry", async () => {
    await using fixture = await startManagedFixture();
    expect(
      await fixture.reviewAndComment(
        fixture.openEditedPullRequest(() => buildTaskpackYaml()),
        fixture.operator,
      ),
    ).toMatch(/^## ❌[^]*must have `kind: ControllerConfig`/);
    const pull = fixture.github.openPullRequest({
      files: { "src/answer": "1", ".loopwright/registry.yaml": stringify({ kind: "TrustedRegistry" }) },
    });
    expect(await fixture.reviewAndComment(pull, { config: PATH }, "all")).toMatch(
      /^## ❌ Not verified[^]*No registry was given/,
    );
  });
});

describe.concurrent("the verification task", () => {
  const trailers = "Fix\n\nLoopwright-Task: answer\nLoopwright-Run: r1";

  it("is not applied to a fork, or another branch, that only has a task's trailers", async () => {
    await using fixture = await startReviewFixture();
    for (const origin of [{ head: "loopwright/answer-r1", fork: "octocat/app" }, { head: "topic" }]) {
      const pull = fixture.github.openPullRequest({ files: { "docs/a": "" }, message: trailers, ...origin });
      expect((await fixture.reviewPullRequest(pull)).verification).toBeNull();
    }
  });

  it("must exist on the target branch, unless the pull request adds it", async () => {
    await using fixture = await startReviewFixture({});
    const pull = fixture.github.openPullRequest({ files: { "docs/a": "" } });
    expect(await fixture.reviewAndComment(pull, {}, "all")).toMatch(/^## ❌ Not verified[^]*has no file/);
    fixture.github.push(pull, { [CONFIG_PATH]: buildTaskpackYaml() });
    expect(await fixture.reviewAndComment(pull, {}, "all")).toMatch(
      /^## ⚠️ Not verified[^]*once it is merged/,
    );
  });
});
