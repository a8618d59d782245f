import {
  checkLength,
  throwApiError,
  MAX_TEXT_LENGTH,
  requireWritePermission,
  Page,
  type ApiCall,
  type Issue,
  type PullRequest,
  type ApiRoutes,
  type EmulatorState,
} from "./github-api.ts";
import { ISSUE_ROUTES, toIssueJson, createIssue } from "./github-issues.ts";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const MAX_TREE_ENTRIES = 250;
const MAX_LISTED_COMMITS = 250;
const MAX_LISTED_FILES = 3000;
const FILE_STATUSES: Record<string, string> = { A: "added", D: "removed", R: "renamed", T: "changed" };

function toCommitJson({ git }: EmulatorState, id: string) {
  const fields =
    git.tryRun("show", "-s", "--format=%H%n%T%n%P%n%B", `${id}^{commit}`) ?? throwApiError(404, "Not Found");
  const [sha, tree, parents, ...message] = fields.split("\n");
  const parentList = parents.split(" ").filter(Boolean);
  return {
    sha,
    tree: { sha: tree },
    parents: parentList.map((sha) => ({ sha })),
    message: message.join("\n"),
  };
}

function toListedCommitJson(emulator: EmulatorState, id: string) {
  const { sha, parents, ...commit } = toCommitJson(emulator, id);
  return { sha, parents, commit };
}

/** A pull request keeps its commits when its branch is deleted. */
export function getHeadCommit({ git }: EmulatorState, pullRequest: PullRequest) {
  const branch = pullRequest.fork ? null : git.readBranch(pullRequest.head);
  return branch ?? git.readRef(`refs/pull/${pullRequest.number}/head`)!;
}

export function toPullRequestJson(emulator: EmulatorState, pullRequest: PullRequest) {
  const repository = new URL(emulator.webUrl).pathname.slice(1);
  const baseCommit = emulator.git.readBranch(pullRequest.base);
  return {
    ...toIssueJson(pullRequest),
    merged_at: pullRequest.merged ? "2027-01-01T00:00:00Z" : null,
    head: {
      ref: pullRequest.head,
      sha: getHeadCommit(emulator, pullRequest),
      repo: { full_name: pullRequest.fork ?? repository },
    },
    base: { ref: pullRequest.base, sha: baseCommit, repo: { full_name: repository, default_branch: "main" } },
  };
}

export function addPullRequest(
  emulator: EmulatorState,
  text: Pick<Issue, "title" | "body" | "author">,
  branches: Pick<PullRequest, "head" | "base" | "fork" | "draft">,
  headCommit: string,
) {
  const pullRequest: PullRequest = Object.assign(createIssue(emulator, "pull", text), branches);
  emulator.git.runForText(["update-ref", `refs/pull/${pullRequest.number}/head`, headCommit]);
  emulator.git.runForText([
    "update-ref",
    `refs/pull/${pullRequest.number}/base`,
    `refs/heads/${pullRequest.base}`,
  ]);
  emulator.pullRequests.push(pullRequest);
  return pullRequest;
}

function getPullRequest({ pullRequests }: EmulatorState, { id }: ApiCall) {
  return pullRequests.find(({ number }) => number === Number(id)) ?? throwApiError(404, "Not Found");
}

function listChangedFiles(emulator: EmulatorState, pullRequest: PullRequest) {
  const range = `refs/heads/${pullRequest.base}...${getHeadCommit(emulator, pullRequest)}`;
  const fields = emulator.git.runForText(["diff", "-z", "--name-status", "-M", range]).split("\0");
  const files = [];
  while (fields.length > 1) {
    const status = FILE_STATUSES[fields.shift()![0]] ?? "modified";
    const previous_filename = status === "renamed" ? fields.shift() : undefined;
    files.push({ status, previous_filename, filename: fields.shift() });
  }
  return files.slice(0, MAX_LISTED_FILES);
}

function createTree({ git }: EmulatorState, call: ApiCall) {
  const { tree: entries, base_tree: base } = call.body;
  requireWritePermission(call, "contents");
  if (entries.some(({ path }) => path.startsWith(".github/workflows/")))
    requireWritePermission(call, "workflows");
  if (entries.length === 0) throwApiError(422, "Invalid tree info");
  if (entries.length > MAX_TREE_ENTRIES) {
    throwApiError(
      422,
      "Sorry, your request timed out. It's likely that your input was too large to process.",
    );
  }
  if (base && !git.resolveRevision(`${base}^{tree}`)) throwApiError(422, "base_tree is not a valid tree oid");
  for (const { path, sha, content } of entries) {
    if ((sha === undefined) === !content) throwApiError(422, "Must supply either tree.sha or tree.content.");
    if (/(^|\/)(\.git|\.\.?|)(\/|$)/i.test(path))
      throwApiError(422, "tree.path contains a malformed path component");
    // GitHub does not document how it handles one path as both file and directory, so the emulator rejects it.
    if (entries.some((other) => other.path.startsWith(`${path}/`)))
      throwApiError(422, "GitRPC::BadObjectState");
  }
  const inlineBlobIds = git.writeBlobs(entries.flatMap(({ content }) => content || []));
  const baseEntries = base && entries.some(({ sha }) => sha === null) ? git.listTree(base, "-r") : [];
  const updates = entries.flatMap((entry): { path: string; mode: string; sha: string | null }[] => {
    if (entry.sha !== null) return [{ ...entry, sha: entry.sha ?? inlineBlobIds.shift()! }];
    const removed = baseEntries.filter(({ path }) => `${path}/`.startsWith(`${entry.path}/`));
    if (removed.length === 0) throwApiError(422, "GitRPC::BadObjectState");
    return removed.map((removedEntry) => ({ ...removedEntry, sha: null }));
  });
  const sha = git.writeTree(base, updates);
  return sha === EMPTY_TREE ? throwApiError(404, "Not Found") : { sha };
}

/** GitHub compares a new branch's workflows with the default branch's, not with its parent commit's. */
function hasOwnWorkflows(git: EmulatorState["git"], commit: string) {
  const workflowsTree = git.resolveRevision(`${commit}:.github/workflows`);
  return workflowsTree !== null && workflowsTree !== git.resolveRevision("HEAD:.github/workflows");
}

function listComparedFiles({ git }: EmulatorState, base: string, head: string) {
  const fileDiffs = git
    .runForText(["diff", "--no-renames", base, head])
    .split(/^diff --git /m)
    .slice(1);
  return fileDiffs.map((diff) => ({
    filename: / "?b\/(.*?)"?\n/.exec(diff)![1],
    status: /^new file/m.test(diff) ? "added" : /^deleted file/m.test(diff) ? "removed" : "modified",
    patch: /^@@[^]*/m.exec(diff)?.[0].trimEnd(),
  }));
}

function listPullRequests(emulator: EmulatorState, call: ApiCall) {
  const { query, permissions } = call;
  if (!permissions.pull_requests) throwApiError(403, "Resource not accessible by integration");
  const pullRequests = emulator.pullRequests
    .filter(({ state }) => ["all", state].includes(query.get("state") ?? "open"))
    .filter(({ base }) => base === (query.get("base") ?? base))
    // A head without its owner is ignored, as on GitHub.
    .filter(
      ({ head }) => !query.get("head")?.includes(":") || query.get("head") === `${emulator.owner}:${head}`,
    );
  return new Page(pullRequests.reverse(), call, (pullRequest) => toPullRequestJson(emulator, pullRequest));
}

function createPullRequest(emulator: EmulatorState, call: ApiCall) {
  const { git, pullRequests } = emulator;
  const { title, body, head, base } = call.body;
  requireWritePermission(call, "pull_requests");
  if (!emulator.settings.actionsMayOpenPullRequests) {
    throwApiError(403, "GitHub Actions is not permitted to create or approve pull requests.");
  }
  checkLength(title, 256);
  checkLength(body, MAX_TEXT_LENGTH);
  const [headCommit, baseCommit] = Object.entries({ head, base }).map(
    ([field, branch]) =>
      git.readBranch(branch) ?? throwApiError(422, "Validation Failed", { field, code: "invalid" }),
  );
  if (git.tryRun("merge-base", headCommit, baseCommit) === headCommit) {
    throwApiError(422, "Validation Failed", `No commits between ${base} and ${head}`);
  }
  if (pullRequests.some((other) => other.state === "open" && other.head === head && other.base === base)) {
    throwApiError(422, "Validation Failed", `A pull request already exists for ${emulator.owner}:${head}.`);
  }
  const branches = { head, base, draft: Boolean(call.body.draft) };
  return toPullRequestJson(
    emulator,
    addPullRequest(emulator, { title, body, author: call.login }, branches, headCommit),
  );
}

/** One invalid reviewer fails the whole call. The login `outsider` is not a collaborator. */
function requestReviewers(emulator: EmulatorState, call: ApiCall) {
  const pullRequest = getPullRequest(emulator, call);
  const [logins, teams] = ["reviewers", "team_reviewers"].map((key) => [call.body[key] ?? []].flat());
  requireWritePermission(call, "pull_requests");
  if (logins.includes("outsider")) throwApiError(422, "Reviews may only be requested from collaborators.");
  if (teams.length > 0 && !call.permissions.members)
    throwApiError(
      422,
      "Validation Failed",
      "Could not resolve to a node with the global id of 'T_kwDOAAAAAc4AAAAB'.",
    );
  pullRequest.reviewers = [...new Set([...(pullRequest.reviewers ?? []), ...logins, ...teams])];
  return toPullRequestJson(emulator, pullRequest);
}

export const ROUTES: ApiRoutes = {
  ...ISSUE_ROUTES,
  "GET /git/ref/(.+)": ({ git }, { id }) => ({
    ref: `refs/${id}`,
    object: { type: "commit", sha: git.readRef(`refs/${id}`) ?? throwApiError(404, "Not Found") },
  }),
  "GET /git/matching-refs/(.+)": ({ git }, { id }) =>
    git
      .runForText(["for-each-ref", "--format=%(refname)"])
      .split("\n")
      .filter((ref) => ref.startsWith(`refs/${id}`))
      .map((ref) => ({ ref })),
  "DELETE /git/refs/(.+)": ({ git }, call) => {
    requireWritePermission(call, "contents");
    if (!git.readRef(`refs/${call.id}`)) throwApiError(422, "Reference does not exist");
    git.runForText(["update-ref", "-d", `refs/${call.id}`]);
    return null;
  },
  "GET /git/commits/(\\w+)": (emulator, { id }) => toCommitJson(emulator, id),
  "GET /git/trees/(\\w+)": ({ git, settings }, { id, query }) => {
    // Given a commit's id, GitHub lists its tree, and returns the commit's id.
    const sha = git.resolveRevision(`${id}^{tree}`) ? id : throwApiError(404, "Not Found");
    // Any value enables `recursive`, even "false".
    if (!query.has("recursive")) return { sha, tree: git.listTree(sha), truncated: false };
    const tree = git.listTree(sha, "-r", "-t");
    return {
      sha,
      tree: tree.slice(0, settings.listingLimit),
      truncated: tree.length > settings.listingLimit,
    };
  },
  "GET /compare/(.+)": (emulator, call) => {
    const { id } = call;
    const [base, head] = id.split("...").map((revision) => toCommitJson(emulator, revision).sha);
    const mergeBase =
      emulator.git.tryRun("merge-base", base, head) ?? throwApiError(404, "No common ancestor");
    const status =
      base === head ? "identical" : ({ [base]: "ahead", [head]: "behind" }[mergeBase] ?? "diverged");
    const ids = emulator.git
      .runForText(["rev-list", "--reverse", `${base}..${head}`])
      .split("\n")
      .filter(Boolean);
    const commits = new Page(ids, call, (commitId) => toListedCommitJson(emulator, commitId)).items;
    return {
      status,
      merge_base_commit: toListedCommitJson(emulator, mergeBase),
      commits,
      files: listComparedFiles(emulator, mergeBase, head),
    };
  },
  "POST /git/blobs": ({ git }, call) => {
    requireWritePermission(call, "contents");
    const bytes = Buffer.from(call.body.content, call.body.encoding === "base64" ? "base64" : "utf8");
    return { sha: git.runForText(["hash-object", "-w", "--stdin"], bytes) };
  },
  "POST /git/trees": createTree,
  "POST /git/commits": (emulator, call) => {
    requireWritePermission(call, "contents");
    const { tree, parents, message } = call.body;
    const sha = emulator.git.tryRun(
      "commit-tree",
      tree,
      ...parents.flatMap((parent) => ["-p", parent]),
      "-m",
      message,
    );
    return toCommitJson(emulator, sha ?? throwApiError(422, "Tree SHA does not exist"));
  },
  "POST /git/refs": ({ git }, call) => {
    requireWritePermission(call, "contents");
    const { ref, sha } = call.body;
    if (git.readRef(ref)) throwApiError(422, "Reference already exists");
    if (hasOwnWorkflows(git, sha)) requireWritePermission(call, "workflows");
    if (git.tryRun("update-ref", ref, sha) === null) throwApiError(422, "Reference update failed");
    return { ref, object: { type: "commit", sha } };
  },
  "PATCH /git/refs/(.+)": ({ git }, call) => {
    requireWritePermission(call, "contents");
    const ref = `refs/${call.id}`;
    const { sha, force } = call.body;
    if (!force && git.tryRun("merge-base", "--is-ancestor", ref, sha) === null)
      throwApiError(422, "Update is not a fast forward");
    git.runForText(["update-ref", ref, sha]);
    return { ref, object: { type: "commit", sha } };
  },
  "GET /pulls/(\\d+)": (emulator, call) => toPullRequestJson(emulator, getPullRequest(emulator, call)),
  "PATCH /pulls/(\\d+)": (emulator, call) => {
    requireWritePermission(call, "pull_requests");
    const pullRequest = getPullRequest(emulator, call);
    const { title = pullRequest.title, body = pullRequest.body } = call.body;
    return toPullRequestJson(emulator, Object.assign(pullRequest, { title, body }));
  },
  "GET /pulls/(\\d+)/files": (emulator, call) =>
    new Page(listChangedFiles(emulator, getPullRequest(emulator, call)), call),
  "POST /pulls/(\\d+)/requested_reviewers": requestReviewers,
  "GET /pulls": listPullRequests,
  "GET /pulls/(\\d+)/commits": (emulator, call) => {
    const pullRequest = getPullRequest(emulator, call);
    const ids = emulator.git.runForText([
      "rev-list",
      "--reverse",
      `refs/pull/${pullRequest.number}/base..${getHeadCommit(emulator, pullRequest)}`,
      ...(pullRequest.merged ? [] : [`^refs/heads/${pullRequest.base}`]),
    ]);
    return new Page(ids.split("\n").filter(Boolean).slice(0, MAX_LISTED_COMMITS), call, (id) =>
      toListedCommitJson(emulator, id),
    );
  },
  "POST /pulls": createPullRequest,
};
