import { createRequire } from "node:module";
import type { PullRequest } from "./github-api.ts";
import type { EmulatedGitHub } from "./github.ts";

type Payload = Record<string, Record<string, object>>;

let definitions: { name: string; examples: Payload[] }[] | undefined;

/** Returns a recorded GitHub webhook payload, with its repository replaced by the emulated one. */
export function loadExamplePayload(name: string, action: string) {
  definitions ??= createRequire(import.meta.url)("@octokit/webhooks-examples");
  const { examples } = definitions!.find((definition) => definition.name === name)!;
  const payload = structuredClone(examples.find((example) => String(example.action) === action)!);
  Object.assign(payload.repository, { full_name: "acme/app", name: "app", default_branch: "main" });
  return payload;
}

/** Builds a `pull_request` event from the current state of `pullRequest`. */
export function createPullRequestEvent(github: EmulatedGitHub, pullRequest: PullRequest, action = "opened") {
  const payload = loadExamplePayload("pull_request", action);
  const example = payload.pull_request;
  const { head, base, ...rest } = github.toPullRequestJson(pullRequest);
  const pull_request = {
    ...example,
    ...rest,
    head: { ...example.head, ...head },
    base: { ...example.base, ...base },
  };
  return {
    name: "pull_request",
    sha: head.sha,
    payload: { ...payload, number: pullRequest.number, pull_request },
  };
}

export function createMergeGroupEvent(base_sha: string, head_sha: string) {
  const payload = loadExamplePayload("merge_group", "checks_requested");
  const merge_group = { ...payload.merge_group, base_sha, head_sha };
  return { name: "merge_group", sha: head_sha, payload: { ...payload, merge_group } };
}
