import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quoteShellWord } from "../../src/util/shell.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";

type Files = Record<string, string | Buffer>;

/** Returns the tree that `git add -A` stages after `script` has run in a plain checkout. */
function computeExpectedTree(path: string, start: string, script: string) {
  execFileSync(
    "sh",
    ["-c", `rm -rf -- ./* ./.gitignore ./.gitattributes; git reset -q --hard ${start}; git clean -qffdx`],
    { cwd: path },
  );
  execFileSync("sh", ["-c", `${script}\ntrue`], { cwd: path, stdio: "ignore" });
  git(path, "add", "-A");
  return git(path, "write-tree");
}

async function collectChanges(files: Files, script: string) {
  using repository = createRepository(files);
  await using fixture = await openContainerRunner(repository.path);
  const { candidate, rejectionMessages } = await fixture.runAgentScript(script);
  return { paths: candidate.changes.map(({ path }) => path), rejectionMessages };
}

describe("a Candidate is the tree that git add -A stages", () => {
  it.each<[string, Files, string]>([
    [
      "a directory that is removed and recreated",
      { "d/a": "1", "d/e/b": "2" },
      "rm -r d; mkdir -p d/e; echo 3 > d/e/c",
    ],
    [
      "a directory in place of a file, and the reverse",
      { a: "1", "b/c": "2" },
      "rm -r a b; mkdir a; echo 1 > a/x; echo 2 > b",
    ],
    ["an empty directory in place of a file", { a: "1", b: "2" }, "rm a; mkdir a"],
    ["a symlink in place of a directory", { "a/x": "1", "b/x": "2" }, "rm -r a; ln -s b a"],
    ["a renamed directory", { "a/b/c": "1" }, "mv a z"],
    ["files that were only touched", { a: "1", "b/c": "2" }, "touch a b/c; chmod 600 a"],
    [
      "a commit by the agent, and an edit after it",
      { a: "1" },
      "echo 2 > a; git commit -qam x; echo 3 > a; echo 4 > b",
    ],
    [
      "a tracked file that ignore rules match",
      { ".gitignore": "", "a.log": "1" },
      "echo '*.log' > .gitignore; echo 2 > a.log; echo 3 > b.log",
    ],
    [
      "a cache that ignores itself",
      { a: "1" },
      "mkdir .cache; echo '*' > .cache/.gitignore; echo 1 > .cache/x",
    ],
    [
      "a negated rule",
      { ".gitignore": "*.log\n", "d/.gitignore": "!keep.log\n" },
      "echo 1 > d/keep.log; echo 2 > d/x.log",
    ],
    [
      "line endings that attributes convert",
      { ".gitattributes": "*.bat text eol=crlf\n* text=auto\n", "a.bat": "1\n" },
      "printf '2\\r\\n' | tee -a a.bat > b.txt",
    ],
    [
      "names that look like options or pathspec magic",
      { "-x": "1" },
      `echo 1 | tee ./:x ./-y '*' 'a\\b' '"q"' "$(printf 'a\\nb')"; rm ./-x`,
    ],
    ["everything deleted", { a: "1", "b/c": "2" }, "rm -r a b"],
  ])("for %s", async (_, files, script) => {
    using repository = createRepository(files);
    await using fixture = await openContainerRunner(repository.path);
    const { candidate, exitCode } = await fixture.runAgentScript(script);
    expect(exitCode).toBe(0);
    expect(candidate.tree).toBe(computeExpectedTree(repository.path, repository.head, script));
    // Materializing the Candidate in a new container and snapshotting it again yields the same tree.
    expect((await fixture.runAgentScript("true", candidate)).candidate.tree).toBe(candidate.tree);
  });

  it("for a CRLF file that was committed before text=auto", async () => {
    using repository = createRepository({ "a.txt": "1\r\n2\r\n" });
    execFileSync("sh", ["-c", "echo '* text=auto' > .gitattributes"], { cwd: repository.path });
    commitAll(repository.path);
    await using fixture = await openContainerRunner(repository.path);
    const { candidate } = await fixture.runAgentScript("sed -i s/2/3/ a.txt");
    expect((await fixture.store.readChangedFiles(candidate.changes)).get("a.txt")?.toString()).toBe(
      "1\r\n3\r\n",
    );
  });

  it("for a file that is tracked despite an ignore rule, and is moved", async () => {
    using repository = createRepository({ "old/sample.log": "1" });
    execFileSync("sh", ["-c", "echo '*.log' > .gitignore"], { cwd: repository.path });
    const start = commitAll(repository.path);
    await using fixture = await openContainerRunner(repository.path);
    const script = "mkdir new; git mv old/sample.log new; echo 2 > sample.log";
    expect((await fixture.runAgentScript(script)).candidate.tree).toBe(
      computeExpectedTree(repository.path, start, script),
    );
  });

  it("for random operations, over two attempts", async () => {
    const name = fc.constantFrom("a", "b", "c d", "→", "x.log", "build");
    const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
    const quotedPath = path.map(quoteShellWord);
    const pathPair = fc.tuple(quotedPath, quotedPath);
    const operation = fc.oneof(
      fc
        .tuple(quotedPath, fc.nat(3))
        .map(([file, text]) => `mkdir -p "$(dirname ${file})"; echo ${text} > ${file}`),
      quotedPath.map((file) => `printf '\\377\\r\\n' >> ${file}`),
      quotedPath.map((file) => `rm -rf ${file}`),
      quotedPath.map((file) => `rm -rf ${file}; mkdir -p ${file}; echo new > ${file}/b`),
      quotedPath.map((file) => `[ -f ${file} ] && chmod +x ${file}`),
      quotedPath.map((file) => `touch -c ${file}`),
      pathPair.map(
        ([from, to]) =>
          `[ ! -e ${to} ] && cp -PR ${from} /tmp/$$.moved && rm -rf ${from} && mv /tmp/$$.moved ${to}; rm -rf /tmp/$$.moved`,
      ),
      pathPair.map(([from, to]) => `ln -sT ${from} ${to}`),
    );
    const script = fc.array(operation, { minLength: 4, maxLength: 16 }).map((lines) => lines.join("\n"));
    using repository = createRepository({
      ".gitignore": "*.log\nbuild/\n",
      "a/a": "1",
      "a/b/a": "2",
      "a/b/c d": "3",
      b: "4",
      "→/a/b": "5",
      "c d/→": "6",
    });
    await using fixture = await openContainerRunner(repository.path);

    const property = fc.asyncProperty(script, script, async (first, second) => {
      const { candidate } = await fixture.runAgentScript(first);
      expect(candidate.tree).toBe(computeExpectedTree(repository.path, repository.head, first));
      const repaired = await fixture.runAgentScript(second, candidate);
      expect(repaired.candidate.tree).toBe(
        computeExpectedTree(repository.path, commitAll(repository.path), second),
      );
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 15),
      endOnFailure: true,
    });
  }, 600_000);
});

describe("a Candidate excludes", () => {
  it("new files that the base ignores, even if the agent removes the rule", async () => {
    const { paths } = await collectChanges({ ".gitignore": ".env\n" }, ": > .gitignore; echo 1 > .env");
    expect(paths).toEqual([".gitignore"]);
  });

  it("a nested repository's `.git` directory, FIFOs and sockets", async () => {
    const { paths } = await collectChanges(
      { a: "1" },
      "git init -q sub; echo 1 > sub/b; mkfifo sub/.gitattributes",
    );
    expect(paths).toEqual(["sub/b"]);
  });

  it("files that git cannot store, and reports each", async () => {
    const script = `mkdir .GIT; echo 1 | tee .GIT/x ok "$(printf 'caf\\351')"; truncate -s 33M big`;
    expect(await collectChanges({ a: "1" }, script)).toEqual({
      paths: ["ok"],
      rejectionMessages: [
        "caf\ufffd: the path is not UTF-8, or is too long",
        "big: the file is larger than 32 MiB",
        ".GIT/x: git rejects the name or the attributes",
      ],
    });
  });

  it("a file that git cannot convert or whose path is too long, but keeps the rest", async () => {
    const createLongPath = "(for n in $(seq 30); do mkdir $(printf %0200d 0); cd -P 0*; done; echo 1 > x)";
    const { paths, rejectionMessages } = await collectChanges(
      { ".gitattributes": "*.ps1 working-tree-encoding=UTF-16\n" },
      `echo 1 | tee a b.ps1 c; ${createLongPath}`,
    );
    expect(paths).toEqual(["a", "c"]);
    expect(rejectionMessages).toEqual([
      expect.stringMatching(/ is too long$/),
      "b.ps1: git rejects the name or the attributes",
    ]);
  });

  it("a directory with too many new files, but keeps the edits and the other new files", async () => {
    const { paths, rejectionMessages } = await collectChanges(
      { a: "1" },
      "echo 2 > a; mkdir -p lib/out; touch b lib/c; cd lib/out; seq 5001 | xargs touch",
    );
    expect(paths).toEqual(["a", "b", "lib/c"]);
    expect(rejectionMessages).toEqual([
      "lib/out/ (5,001 files, 0.0 MiB): a change may have at most 5000 files and 64 MiB",
    ]);
  });

  it("an edit over the size limit, but keeps the file's edit from the earlier attempt", async () => {
    using repository = createRepository({ a: "1" });
    await using fixture = await openContainerRunner(repository.path);
    const { candidate } = await fixture.runAgentScript("echo 2 > a");
    expect((await fixture.runAgentScript("truncate -s 33M a", candidate)).candidate.tree).toBe(
      candidate.tree,
    );
  });

  it("the host's files, when the work tree itself becomes a symlink", async () => {
    const { paths } = await collectChanges({ a: "1" }, "cd ..; rm -rf repo; ln -s /etc repo");
    expect(paths).toEqual(["a"]);
  });
});

it("keeps files that the agent made unreadable", async () => {
  const { paths } = await collectChanges({ a: "1" }, "mkdir d; echo 1 > d/b; chmod 0 d/b d");
  expect(paths).toEqual(["d/b"]);
});

it("reads no host file through a symlink that a background process keeps swapping in", async () => {
  using repository = createRepository({ a: "1" });
  await using fixture = await openContainerRunner(repository.path);
  const swap = "while :; do mkdir d; echo mine > d/hostname; rm -r d; ln -s /etc d; rm d; done";
  for (let round = 0; round < 3; round++) {
    const { candidate } = await fixture.runAgentScript(`(${swap}) >/dev/null 2>&1 & sleep 0.05`);
    for (const content of (await fixture.store.readChangedFiles(candidate.changes)).values()) {
      expect(["", "mine\n", "/etc"]).toContain(content.toString());
    }
  }
});
