import type { Issue, PullRequest, EmulatorState } from "./github-api.ts";
import { addComment, listComments, createIssue } from "./github-issues.ts";
import { addPullRequest, getHeadCommit } from "./github-rest.ts";

/** By path: content, a symlink's target, or null to delete. */
export type FileEdits = Record<string, string | Buffer | { link: string } | null>;

type PullRequestOptions = Partial<
  Pick<PullRequest, "title" | "body" | "author" | "head" | "base" | "fork">
> & {
  files: FileEdits;
  message?: string;
};

/** Returns functions that simulate users' actions on GitHub. They log no API request. */
export function createUserActions(emulator: EmulatorState) {
  const { git } = emulator;

  function createCommit(parent: string, files: FileEdits, message = "Edit") {
    const entries = Object.entries(files).map(([path, content]) => {
      if (content === null) return { path, mode: "0", sha: null };
      const isLink = typeof content === "object" && "link" in content;
      const sha = git.runForText(["hash-object", "-w", "--stdin"], isLink ? content.link : content);
      return { path, mode: isLink ? "120000" : "100644", sha };
    });
    return git.runForText(["commit-tree", git.writeTree(parent, entries), "-p", parent, "-m", message]);
  }

  return {
    openIssue({ title = "A bug", body = "", author = "octocat" }: Partial<Issue> = {}) {
      const issue = createIssue(emulator, "issues", { title, body, author });
      emulator.issues.push(issue);
      return issue;
    },
    /** With `fork`, its commits are reachable only through `refs/pull/N/head`. */
    openPullRequest({ files, message, fork, title = "A change", body = "", ...rest }: PullRequestOptions) {
      const { author = "octocat", base = "main", head = `topic-${emulator.pullRequests.length + 1}` } = rest;
      const tip = createCommit(`refs/heads/${base}`, files, message);
      if (!fork) git.runForText(["update-ref", `refs/heads/${head}`, tip]);
      return addPullRequest(emulator, { title, body, author }, { head, base, fork }, tip);
    },
    /** Adds a commit to a pull request, or to a branch by name, and returns its id. */
    push(target: PullRequest | string, files: FileEdits, message?: string) {
      const refs =
        typeof target === "string"
          ? [`refs/heads/${target}`]
          : [`refs/pull/${target.number}/head`, ...(target.fork ? [] : [`refs/heads/${target.head}`])];
      const tip = createCommit(
        typeof target === "string" ? refs[0] : getHeadCommit(emulator, target),
        files,
        message,
      );
      for (const ref of refs) git.runForText(["update-ref", ref, tip]);
      return tip;
    },
    postComment: ({ number }: Issue, body: string, author: string | null = "octocat") =>
      addComment(emulator, number, body, author),
    /** Returns the comments with their ids, authors and hidden markers. */
    listComments: ({ number }: Issue) => listComments(emulator, number),
  };
}
