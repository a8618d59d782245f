import { CredentialState } from "../../src/github/credential-state.ts";
import { postReviewComment } from "../../src/bot/review/comment.ts";
import { toChangeUnderReview } from "../../src/bot/review/change-under-review.ts";
import type { OperatorSettings } from "../../src/bot/review/config-reader.ts";
import type { ReviewRequest } from "../../src/bot/review/request.ts";
import { collectReviewDiagnostics, reviewChange } from "../../src/bot/review/review.ts";
import { CredentialVault } from "../../src/vault/vault.ts";
import { NO_GRANTS } from "../config/helpers.ts";
import type { PullRequest } from "../helpers/github-api.ts";
import { startGitHub } from "../helpers/github.ts";
import { createRepository } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { buildTaskpackYaml } from "../helpers/taskpack.ts";
import { createDockerState } from "../../src/sandbox/docker-state.ts";

export const CONFIG_PATH = ".loopwright/taskpack.yaml";

/**
 * Starts an emulated GitHub whose repository has a Taskpack. Its pull requests are reviewed in this process.
 */
export async function startReviewFixture(
  files: Record<string, string> = { [CONFIG_PATH]: buildTaskpackYaml() },
) {
  await using stack = new AsyncDisposableStack();
  const repositoryPath = stack.use(
    createRepository({ "src/answer": "0\n", "docs/guide.md": "Guide\n", ...files }),
  ).path;
  const github = stack.use(await startGitHub({ repository: "acme/app", from: repositoryPath }));
  const tempDirectory = stack.use(createTempDirectory()).path;
  const { apiUrl, token } = github;
  const env = { PATH: process.env.PATH };

  /** Reviews the pull request's current head. `postComment` on the result posts the review. */
  async function reviewPullRequest(
    pull: PullRequest,
    operator: Partial<OperatorSettings> = {},
    verify: ReviewRequest["verify"] = "own",
  ) {
    const request: ReviewRequest = {
      apiUrl,
      verify,
      runRoot: tempDirectory,
      logUrl: null,
      change: toChangeUnderReview(github.toPullRequestJson(pull) as never),
      operator: {
        repository: "acme/app",
        defaultBranch: "main",
        config: CONFIG_PATH,
        isConfigChosen: true,
        env,
        vault: new CredentialVault(),
        registry: null,
        registrySha256: "",
        grants: NO_GRANTS,
        untrustedDirectories: [],
        ...operator,
      },
      remote: {
        url: `${github.serverUrl}/acme/app`,
        token,
        scratch: tempDirectory,
        env,
        signal: new AbortController().signal,
      },
      host: { scratch: tempDirectory, env, privateDirectories: [], dockerState: createDockerState() },
      progress: { startSection() {}, logLine() {} },
    };
    const review = await reviewChange(request);
    const postComment = (commentToken = token) =>
      postReviewComment(review, {
        ...request,
        credentials: { apiUrl, credential: { token: commentToken }, state: new CredentialState() },
      });
    return { ...review, diagnostics: collectReviewDiagnostics(review), postComment };
  }

  const resources = stack.move();
  return {
    github,
    reviewPullRequest,
    /** Reviews the pull request, posts the review, and returns the pull request's last comment. */
    async reviewAndComment(...args: Parameters<typeof reviewPullRequest>) {
      await (await reviewPullRequest(...args)).postComment();
      return args[0].comments.at(-1);
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
