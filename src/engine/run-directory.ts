import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getErrorMessage, DiagnosticError } from "../core/diagnostic.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { Journal } from "../journal/journal.ts";
import { parseJournal } from "../journal/lines.ts";
import { runHostTool } from "../sandbox/host-tool.ts";
import type { CredentialVault } from "../vault/vault.ts";

const PATCH_FILE_NAME = "candidate.patch";
const LOCK_CONFLICT_EXIT_CODE = 75;

/** `<run-root>/<run-id>/`, which has all of a run's stored state. That state does not depend on the directory's path. */
export class RunDirectory {
  readonly path: string;
  readonly transcriptsPath: string;
  readonly objectsPath: string;
  readonly #journalPath: string;
  readonly #vault: CredentialVault;

  constructor(runRoot: string, runId: string, vault: CredentialVault) {
    this.path = resolve(runRoot, runId);
    this.transcriptsPath = join(this.path, "transcripts");
    this.objectsPath = join(this.path, "objects");
    this.#journalPath = join(this.path, "journal.jsonl");
    this.#vault = vault;
  }

  get hasJournal(): boolean {
    return existsSync(this.#journalPath);
  }

  /** The path of `candidate.patch`, or null if it is missing or empty. */
  get patch(): string | null {
    const path = join(this.path, PATCH_FILE_NAME);
    return statSync(path, { throwIfNoEntry: false })?.size ? path : null;
  }

  /** Makes this process the run's only writer, until disposal. */
  async acquireLock(): Promise<{ journal: Journal } & Disposable> {
    using stack = new DisposableStack();
    try {
      mkdirSync(this.path, { recursive: true });
      const directory = stack.adopt(openSync(this.path, "r"), closeSync);
      // Waits 1 s, since `status` holds a shared lock briefly.
      if (!(await tryLockFile(directory, "--exclusive", "--wait=1")))
        throw new DiagnosticError(
          "OWNER_BUSY",
          `Another process has locked ${this.path}. Wait for that process to exit, or stop it.`,
        );
      const journal = stack.use(new Journal(this.#journalPath, this.#vault));
      fsyncSync(directory);
      const resources = stack.move();
      return { journal, [Symbol.dispose]: (): void => resources.dispose() };
    } catch (error) {
      if (error instanceof DiagnosticError) throw error;
      throw new DiagnosticError(
        "STATE_UNAVAILABLE",
        `Cannot write to ${this.path} (${getErrorMessage(error)}). Choose another run root.`,
      );
    }
  }

  /** Reads the journal without the exclusive lock. */
  async readJournal(): Promise<{ entries: JournalEntry[]; isLocked: boolean }> {
    using stack = new DisposableStack();
    const isLocked = !(await tryLockFile(
      stack.adopt(openSync(this.path, "r"), closeSync),
      "--shared",
      "--nonblock",
    ));
    return { entries: parseJournal(readFileSync(this.#journalPath), this.#journalPath).entries, isLocked };
  }

  /** Replaces the file atomically. Throws if `content` contains a secret. */
  writeFile(name: string, content: string | Buffer): void {
    this.#vault.assertNoSecrets(content, name);
    const path = join(this.path, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, content);
    renameSync(`${path}.part`, path);
  }

  writePatch(patch: string | Buffer): void {
    // If `patch` is rejected, an older patch must not remain in its place.
    if (!this.#vault.hasNoSecrets(patch)) rmSync(join(this.path, PATCH_FILE_NAME), { force: true });
    this.writeFile(PATCH_FILE_NAME, patch);
  }
}

/** The lock belongs to the open file, so it outlives `flock`, and the kernel releases it when this process exits. */
async function tryLockFile(file: number, ...options: string[]): Promise<boolean> {
  const args = [...options, `--conflict-exit-code=${LOCK_CONFLICT_EXIT_CODE}`, "3"];
  const { exitCode } = await runHostTool("flock", args, {
    fileDescriptor: file,
    allowedExitCodes: [LOCK_CONFLICT_EXIT_CODE],
  });
  return exitCode === 0;
}
