import { execFileSync, spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createTempDirectory } from "./temp-directory.ts";

const ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_LITERAL_PATHSPECS: "1" };
const SETTINGS = [
  "uploadpack.allowFilter=true",
  "uploadpack.allowAnySHA1InWant=true",
  "http.receivepack=false",
  "user.name=github-actions[bot]",
  "user.email=bot@example.invalid",
];

export interface ListedEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
}

/** The bare repository behind the emulated GitHub. */
export class HostedRepository {
  readonly path: string;

  constructor(path: string, from: string) {
    this.path = path;
    const settings = SETTINGS.flatMap((setting) => ["--config", setting]);
    execFileSync("git", ["clone", "--quiet", "--bare", ...settings, from, path], { env: ENV });
  }

  runForBytes(args: string[], input?: string | Buffer) {
    const env = { ...ENV, GIT_DIR: this.path };
    return execFileSync("git", args, { env, input, stdio: "pipe", maxBuffer: Infinity });
  }

  runForText(args: string[], input?: string | Buffer) {
    return this.runForBytes(args, input).toString().trimEnd();
  }

  /** Returns git's stdout, or null if git fails. */
  tryRun(...args: string[]) {
    try {
      return this.runForText(args);
    } catch {
      return null;
    }
  }

  resolveRevision(revision: string) {
    return this.tryRun("rev-parse", "--verify", "--end-of-options", revision);
  }

  /** Returns null if the ref `name` does not exist. Reads files, since spawning git would slow most requests. */
  readRef(name: string) {
    const read = (file: string) => {
      try {
        return readFileSync(join(this.path, file), "utf8");
      } catch {
        return "";
      }
    };
    const findPackedRef = () =>
      read("packed-refs")
        .split("\n")
        .find((line) => line.slice(41) === name);
    return (read(name) || findPackedRef())?.slice(0, 40) ?? null;
  }

  readBranch(name: string) {
    return this.readRef(`refs/heads/${name}`);
  }

  listTree(tree: string, ...flags: string[]): ListedEntry[] {
    const records = this.runForText(["ls-tree", "-z", ...flags, tree]).split("\0");
    return records.filter(Boolean).map((record) => {
      const [, mode, type, sha, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(record)!;
      return { path, mode, type, sha };
    });
  }

  writeBlobs(contents: (string | Buffer)[]) {
    using files = createTempDirectory(Object.fromEntries(contents.entries()));
    const paths = contents.map((_, index) => `${join(files.path, String(index))}\n`).join("");
    return this.runForText(["hash-object", "-w", "--no-filters", "--stdin-paths"], paths).split("\n");
  }

  /** An entry replaces any file or directory that conflicts with its path. A null `sha` removes a file. */
  writeTree(base: string | undefined, entries: { path: string; mode: string; sha: string | null }[]) {
    const records = entries.map(
      ({ path, mode, sha }) => `${sha ? `${mode} ${sha}` : `0 ${"0".repeat(40)}`}\t${path}\0`,
    );
    rmSync(join(this.path, "index"), { force: true });
    this.runForText(["read-tree", base ?? "--empty"]);
    this.runForText(["update-index", "-z", "--index-info"], records.join(""));
    return this.runForText(["write-tree"]);
  }

  /** Handles a request of git's smart HTTP protocol. `route` is the path below the repository. */
  async serveHttp(route: string, request: IncomingMessage, body: Buffer, response: ServerResponse) {
    const env = {
      ...ENV,
      GIT_PROJECT_ROOT: this.path,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: route,
      REQUEST_METHOD: request.method,
      QUERY_STRING: request.url!.split("?")[1] ?? "",
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      GIT_PROTOCOL: request.headers["git-protocol"] as string | undefined,
    };
    const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
    backend.stdin.on("error", () => undefined).end(body);
    const output = await buffer(backend.stdout);
    const headerEnd = output.indexOf("\r\n\r\n");
    const lines = output.subarray(0, headerEnd).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
    response.writeHead(parseInt(Status), headers).end(output.subarray(headerEnd + 4));
  }
}
