import type { RunInput } from "../../core/run-input.ts";
import type { RunResult } from "../../core/result.ts";
import type { RunLimits } from "../../core/plan-fingerprint.ts";
import type { RunStatus } from "../../core/status.ts";
import { Mutex } from "../../util/async.ts";
import { StickyComment, type StickyCommentOptions } from "../../github/comment.ts";
import { parseJsonOrNull } from "../../net/body.ts";
import type { ReportBlock } from "../../report/document.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import type { CredentialVault } from "../../vault/vault.ts";
import type { ReviewThreadReference } from "./addressed-threads.ts";

/**
 * The run state that a status comment stores for later commands. It grants no authority: the journal is
 * authoritative.
 */
export interface CommentRunRecord extends Pick<RunInput, "revision"> {
  config: string;
  guidance: string;
  runId: string;
  planDigest: string;
  /** Absent in the records of 0.1.0. */
  taskDigest?: string;
  limits?: RunLimits;
  /** The workflow run that last worked on the run. */
  workflowRunId: number;
  status: RunStatus | "running";
  next: RunResult["next"];
  digest: string | null;
  /** The review threads that a revision's agent received. Absent in the records of 0.1.0. */
  threads?: ReviewThreadReference[];
}

export type PostedRunRecord = CommentRunRecord & { url: string };

const RUN_RECORD_PATTERN = /^<!-- run ([\w-]+) -->/;

/**
 * The comments of an issue or pull request, including the status comment that replies to the current command.
 */
export class CommentThread {
  readonly #comment: StickyComment;
  readonly #vault: CredentialVault;
  readonly #writeMutex = new Mutex();

  constructor(options: Omit<StickyCommentOptions, "key">, commandId: string, vault: CredentialVault) {
    this.#comment = new StickyComment({ ...options, key: `command-${commandId}` });
    this.#vault = vault;
  }

  /** Returns the run records of this thread's status comments, newest first. */
  async listRunRecords(): Promise<PostedRunRecord[]> {
    const comments = await this.#comment.listOwnComments();
    return comments.toReversed().flatMap(({ body, url }) => {
      const record = parseRunRecord(body);
      return record ? { ...record, url } : [];
    });
  }

  /** Returns the run record that an earlier job attempt stored for the current command, or null. */
  async readOwnRunRecord(): Promise<CommentRunRecord | null> {
    return parseRunRecord((await this.#comment.read())?.body ?? "");
  }

  /** Concurrent writes are applied in call order. */
  writeStatusComment(blocks: ReportBlock[], record: CommentRunRecord | null = null): Promise<unknown> {
    const vault = this.#vault;
    const recordMarker = record
      ? `<!-- run ${Buffer.from(JSON.stringify(vault.redactData(record))).toString("base64url")} -->\n`
      : "";
    const body =
      recordMarker + vault.redactText(renderMarkdown(vault.redactData(blocks), recordMarker.length));
    return this.#writeMutex.runExclusive(() => this.#comment.write(body));
  }
}

function parseRunRecord(body: string): CommentRunRecord | null {
  const record = parseJsonOrNull(
    Buffer.from(RUN_RECORD_PATTERN.exec(body)?.[1] ?? "", "base64url"),
  ) as CommentRunRecord | null;
  return record?.runId ? record : null;
}
