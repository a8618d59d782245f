import type { HostedRepository } from "./github-git.ts";

/** An issue, or what a pull request has in common with one. */
/** ISO 8601 timestamps. */
export interface EditHistory {
  createdAt: string;
  lastEditedAt?: string;
}

export interface Issue extends EditHistory {
  number: number;
  url: string;
  /** A test may close it. */
  state: "open" | "closed";
  title: string;
  body: string;
  /** A login. Null for a deleted account. */
  author: string | null;
  /** The comment bodies, without the hidden marker. */
  readonly comments: string[];
  labels?: string[];
  renames?: { createdAt: string; previousTitle: string }[];
}

export interface PullRequest extends Issue {
  head: string;
  base: string;
  /** The `owner/name` of the fork that contains `head`, if any. */
  fork?: string;
  merged?: boolean;
  draft?: boolean;
  reviewers?: string[];
  reviews?: { author: string; body: string; submittedAt: string | null }[];
}

export interface IssueComment extends EditHistory {
  id: number;
  /** The number of the comment's issue or pull request. */
  number: number;
  author: string | null;
  body: string;
  isMinimized?: boolean;
}

export type Permissions = Partial<
  Record<"contents" | "pull_requests" | "issues" | "workflows" | "members", "read" | "write">
>;

/** The account and permissions that a token authenticates. */
export interface TokenIdentity {
  login: string;
  permissions: Permissions;
}

export interface EmulatorSettings {
  /** The workflow token's permissions, which are also the App installation's. */
  permissions: Permissions;
  actionsMayOpenPullRequests: boolean;
  /** A recursive listing is truncated after this many entries. */
  listingLimit: number;
}

export interface EmulatorState {
  git: HostedRepository;
  owner: string;
  webUrl: string;
  settings: EmulatorSettings;
  pullRequests: PullRequest[];
  issues: Issue[];
  comments: IssueComment[];
}

interface TreeInput {
  path: string;
  mode: string;
  sha?: string | null;
  content?: string;
}

export interface ApiCall extends TokenIdentity {
  /** The first capture group of the route's pattern. */
  id: string;
  query: URLSearchParams;
  body: Record<string, string> & { tree: TreeInput[] & string; parents: string[] };
}

/** Handlers by method and path below `/repos/{owner}/{repo}`. Returning null sends a 204. */
export type ApiRoutes = Record<string, (state: EmulatorState, call: ApiCall) => object | null>;

export const MAX_TEXT_LENGTH = 65_536;

type ErrorDetail = string | { field: string; code: string };

export class ApiError extends Error {
  readonly status: number;
  readonly errors?: object[];

  constructor(status: number, message: string, detail?: ErrorDetail) {
    super(message);
    this.status = status;
    if (detail) this.errors = [typeof detail === "string" ? { code: "custom", message: detail } : detail];
  }
}

/** The page of a listing that the `page` and `per_page` query parameters select. */
export class Page<T> {
  readonly items: unknown[];
  readonly next: number | null;

  constructor(allItems: T[], { query }: ApiCall, toJson: (item: T) => unknown = (item) => item) {
    const size = Math.min(100, Number(query.get("per_page") ?? 30));
    const page = Number(query.get("page") ?? 1);
    this.items = allItems.slice((page - 1) * size, page * size).map(toJson);
    this.next = page * size < allItems.length ? page + 1 : null;
  }
}

export function throwApiError(status: number, message: string, detail?: ErrorDetail): never {
  throw new ApiError(status, message, detail);
}

export function requireWritePermission({ permissions }: ApiCall, name: keyof Permissions) {
  if (permissions[name] !== "write") throwApiError(403, "Resource not accessible by integration");
}

export function checkLength(text: string | undefined, limit: number) {
  if (Array.from(text ?? "").length > limit) {
    throwApiError(422, "Validation Failed", `is too long (maximum is ${limit} characters)`);
  }
}

export function toUserJson(login: string | null) {
  return login === null ? null : { login, type: login.endsWith("[bot]") ? "Bot" : "User" };
}
