import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { LOG_MODULE_LOADS_ENV } from "../helpers/dist.ts";
import { createMergeGroupEvent, createPullRequestEvent } from "../helpers/github-events.ts";
import { done, write } from "../helpers/model.ts";
import { createCommandCheck, startTaskpackFixture, buildTaskpackYaml } from "../helpers/taskpack.ts";

const CONFIG_PATH = ".loopwright/taskpack.yaml";
const WIDER_SCOPE_YAML = buildTaskpackYaml({ scope: { writable: ["src", "lib"] } });
const NO_SECRETS = { ZAI_API_KEY: "" };

it("skips an ordinary pull request, and loads no code for Docker or the agent", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  const pullRequest = fixture.github.openPullRequest({ files: { "README.md": "Hello" } });
  const env = { ...NO_SECRETS, ...LOG_MODULE_LOADS_ENV };
  expect(
    await fixture.run({ event: createPullRequestEvent(fixture.github, pullRequest), env }),
  ).toMatchObject({
    exitCode: 0,
    stderr: "",
    outputs: { status: "completed", "widens-authority": "false" },
    summary: expect.stringContaining("Nothing to report"),
  });
  expect(fixture.github.listWriteRequests()).toEqual([]);
  expect(fixture.github.requests.filter(({ line }) => line.includes(" /repos/"))).toHaveLength(3);
});

it("updates its own comment among 250, and ignores a user's copy of its marker", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  const { github } = fixture;
  const pullRequest = github.openPullRequest({
    files: { [CONFIG_PATH]: WIDER_SCOPE_YAML.replace("goal:", "gaol:") },
  });
  for (let index = 1; index < 250; index++) github.postComment(pullRequest, `Comment ${index}`);
  const first = await fixture.run({ event: createPullRequestEvent(github, pullRequest), env: NO_SECRETS });
  expect(first.exitCode).toBe(2);
  expect(first.outputs.status).toBe("failed");
  expect(first.stdout).toMatch(
    /^::error title=CONFIG_SCHEMA,file=.loopwright\/taskpack.yaml,line=6,col=3::.*"goal"/m,
  );
  expect(pullRequest.comments.at(-1)).toBe(first.summary);

  const botComment = github.listComments(pullRequest)[249];
  github.listComments(pullRequest)[0].body = botComment.body;
  const otherComments = structuredClone(github.listComments(pullRequest).slice(0, 249));
  github.push(pullRequest, { [CONFIG_PATH]: WIDER_SCOPE_YAML });
  const second = await fixture.run({
    event: createPullRequestEvent(github, pullRequest, "synchronize"),
    env: NO_SECRETS,
  });
  expect(second.exitCode).toBe(0);
  expect(second.outputs["widens-authority"]).toBe("true");
  expect(github.listComments(pullRequest)).toEqual([...otherComments, botComment]);
  expect(botComment.body).toMatch(/earlier are fixed[^]*Writable path added \| `lib`/);
});

it("reports on a fork in the summary and annotations, within GitHub's limit of ten", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  const unmatchedGlobs = Array.from({ length: 12 }, (_, index) => `nowhere${index}`);
  const pullRequest = fixture.github.openPullRequest({
    files: { [CONFIG_PATH]: buildTaskpackYaml({ scope: { writable: unmatchedGlobs } }) },
    fork: "octocat/app",
  });
  const { exitCode, stdout, summary } = await fixture.run({
    event: createPullRequestEvent(fixture.github, pullRequest),
    with: { "github-token": fixture.github.readOnlyToken, "app-id": fixture.github.appId },
    env: NO_SECRETS,
  });
  expect(exitCode).toBe(0);
  expect(pullRequest.comments).toEqual([]);
  expect(summary).toMatch(/The agent has more permissions[^]*"nowhere11" matches no file/);
  const annotations = stdout.match(/^::(warning|error).*/gm)!;
  expect(annotations).toHaveLength(10);
  expect(annotations[0]).toContain("title=AUTHORITY_WIDENED,file=.loopwright/taskpack.yaml");
  expect(annotations[9]).toContain("summary has them all");
});

it("verifies its own pull request against the task that opened it, also after a person's push", async () => {
  const files = { ".loopwright/a.yaml": buildTaskpackYaml({ scope: { writable: ["."] } }, "answer-too") };
  await using fixture = await startTaskpackFixture({ script: [write("src/answer", "42\n"), done()], files });
  await fixture.run();
  const [pullRequest] = fixture.github.pullRequests;
  fixture.github.push("main", { "README.md": "The base moves on." });
  const runVerification = () =>
    fixture.run({ event: createPullRequestEvent(fixture.github, pullRequest), env: { ZAI_API_KEY: "" } });
  expect(await runVerification()).toMatchObject({
    exitCode: 0,
    summary: expect.stringMatching(/^## ✅ Scope and checks passed[^]*opened it, `answer`[^]*1 changed file/),
  });

  fixture.github.push(pullRequest, { "notes.txt": "Out of scope" });
  expect((await runVerification()).exitCode).toBe(4);
  expect(pullRequest.comments).toEqual([
    expect.stringContaining("Verified: answer"),
    expect.stringMatching(/^## ❌ A required check failed[^]*Out of scope: notes.txt/),
  ]);
});

it("runs the base's checks on a fork with no credential, and fits 5 MB of their output in the comment", async () => {
  const spec = { verification: { localChecks: [createCommandCheck("tests", "sh src/run")] } };
  await using fixture = await startTaskpackFixture({ script: [], spec });
  const noisyCommand =
    "yes '``` </details> @octocat fixes #1 | <img src=x>' | head -c 5000000; echo; env; echo ::error::forged; exit 1";
  const pullRequest = fixture.github.openPullRequest({
    files: { "src/run": noisyCommand },
    fork: "octocat/app",
  });
  const { exitCode, stdout } = await fixture.run({
    event: createPullRequestEvent(fixture.github, pullRequest),
    with: { verify: "true" },
  });
  const [{ body }] = fixture.github.listComments(pullRequest);
  const html = micromark(body, {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });
  expect(exitCode).toBe(4);
  expect(body.length).toBeLessThan(65_536);
  expect(html).toMatch(
    /CI=true[^]*<\/pre>\n<p>More output is in.*<a href="[^"]*\/actions\/runs\/1">.*\n<\/details>\n$/,
  );
  expect(html).not.toContain("<img");
  expect(body).not.toMatch(/ZAI_API_KEY|INPUT_|redacted|fixes #1/);
  expect(stdout).not.toMatch(/^::error::forged/m);
  expect(fixture.model.requests).toEqual([]);
});

it("verifies a merge group against the base's config, and writes no comment", async () => {
  await using fixture = await startTaskpackFixture({ script: [] });
  const permissiveYaml = buildTaskpackYaml({ scope: { writable: ["."] } });
  const { base, head } = fixture.github.toPullRequestJson(
    fixture.github.openPullRequest({ files: { [CONFIG_PATH]: permissiveYaml, "a.txt": "" } }),
  );
  const { exitCode, summary } = await fixture.run({
    event: createMergeGroupEvent(base.sha!, head.sha),
    with: { verify: "true" },
  });
  expect(exitCode).toBe(4);
  expect(fixture.github.listWriteRequests()).toEqual([]);
  expect(summary).toMatch(
    /A required check failed; the agent has more permissions[^]*Out of scope: .loopwright\/taskpack.yaml, a.txt/,
  );
});
