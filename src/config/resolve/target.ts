import type { PublicationTarget, Target } from "../../core/plan.ts";
import { getGrantedEndpoint } from "./grants.ts";
import type { LoadRequest } from "../load-request.ts";

// Resolves the base revision and the publication target for the formats that do not name a repository.

const MAX_TITLE_LENGTH = 72;

export interface ResolvedTarget {
  target: Target;
  targetBranch: string;
  /** The error message if a run could not publish, or null. */
  publishErrorMessage: string | null;
}

/** `branch` defaults to the repository's default branch. */
export async function resolveTaskTarget(
  { repository, publishes, credentials }: LoadRequest,
  branch?: string,
): Promise<ResolvedTarget> {
  const [targetBranch, name] = await Promise.all([
    branch ?? repository.getDefaultBranch(),
    repository.getName(),
  ]);
  const needsOrigin = publishes && ["required", "no_model"].includes(credentials);
  return {
    target: {
      repository: name ?? "this clone",
      baseRevision: repository.defaultBaseRevision ?? `refs/heads/${targetBranch}`,
      sourceRevision: "",
      branch: targetBranch,
    },
    targetBranch,
    publishErrorMessage:
      needsOrigin && name === null
        ? "The clone has no `origin` on GitHub to publish to. Add one, set GITHUB_REPOSITORY, or pass --no-publish. For an Enterprise Server, set GITHUB_API_URL."
        : null,
  };
}

/** `defaultTitle` is the first sentence of `goal`, unless that exceeds `MAX_TITLE_LENGTH`. */
export function getDefaultPullRequestNaming(
  name: string,
  goal: string,
): Pick<PublicationTarget, "headBranchPrefix" | "titleTemplate" | "defaultTitle"> {
  // A line that starts with a lowercase letter continues the previous sentence.
  const text = goal.trim().replace(/\n *(?=\p{Ll})/gu, " ");
  // A period in a code span does not end the sentence.
  const sentence = /^(?:`[^`\n]*`|[^.\n]|\.(?=\S))*/.exec(text)?.[0];
  return {
    headBranchPrefix: `loopwright/${name}-`,
    titleTemplate: "{title}",
    defaultTitle: sentence && sentence.length <= MAX_TITLE_LENGTH ? sentence : `Loopwright: ${name}`,
  };
}

export function buildDefaultPublication(
  { name, goal, targetBranch }: { name: string; goal: string; targetBranch: string },
  request: LoadRequest,
): PublicationTarget {
  return {
    ...getDefaultPullRequestNaming(name, goal),
    closesIssue: false,
    draft: false,
    labels: [],
    reviewers: [],
    requiresApproval: false,
    targetBranch,
    endpoint: getGrantedEndpoint(request),
    followsUp: true,
  };
}
