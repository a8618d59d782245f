import { afterAll, describe, expect, it } from "vitest";
import { call, edit, read, write, type ScriptedTurn } from "../helpers/model.ts";
import { openShell } from "../helpers/sandbox.ts";
import { MODEL_API_KEY, getToolResult, runShell } from "./fixture.ts";

const container = await openShell({
  "README.md": "Hello\n",
  "src/policy/rules.txt": "strict\n",
  "src/run.sh": "#!/bin/sh\necho old\n",
  "src/lines.txt": "one\ntwo\nthree\nfour",
  "src/image.png": Buffer.from([0x89, 0x50, 0, 1]),
});
const { shell } = container;
afterAll(() => container[Symbol.asyncDispose]());

const scope = {
  writable: ["src"],
  protected: ["src/policy"],
  guardsCommands: false,
  guardsInlineTests: false,
};
const runTool = (turn: ScriptedTurn) => getToolResult(turn, { shell, plan: { scope } });

/** Writes `bytes` to a file and applies `pairs` with the edit tool. File contents are Latin-1 strings. */
async function applyEditsToBytes(bytes: string, ...pairs: [string, string][]) {
  await runShell(shell, `echo '${Buffer.from(bytes, "latin1").toString("base64")}' | base64 -d >src/subject`);
  const edits = pairs.map(([oldText, newText]) => ({ oldText, newText }));
  const result = await runTool(call("edit", { path: "src/subject", edits }));
  return { result, bytes: await runShell(shell, "cat src/subject") };
}

describe("read", () => {
  it("paginates, and reports the next offset", async () => {
    expect(await runTool(read("src/lines.txt"))).toBe("one\ntwo\nthree\nfour");
    expect(await runTool(read("src/lines.txt", { offset: 2, limit: 2 }))).toBe(
      "two\nthree\n[Lines 2-3. More follows at offset 4.]",
    );
    expect(await runTool(read("src/lines.txt", { offset: 4, limit: 1 }))).toBe("four");
    expect(await runTool(read("src/lines.txt", { offset: 9 }))).toContain("fewer than 9 lines");
  });

  it("lists a directory", async () => {
    expect(await runTool(read("."))).toBe(".git/\nREADME.md\nsrc/\n");
  });

  it("reports a binary, missing or empty file, and a pipe", async () => {
    await runShell(shell, ": >/tmp/empty; mkfifo /tmp/pipe");
    expect(await runTool(read("src/image.png"))).toContain("binary");
    expect(await runTool(read("src/nothing"))).toContain("does not exist");
    expect(await runTool(read("/tmp/empty"))).toBe("[empty]");
    expect(await runTool(read("/tmp/pipe"))).toContain("neither a file nor a directory");
  });

  it("returns one page of a file that exceeds the shell's output limit", async () => {
    await runShell(shell, "seq 12000000 >/tmp/huge");
    const [, lastLine, nextOffset] = /(\d+)\n\[Lines 1-\d+\. More follows at offset (\d+)/.exec(
      await runTool(read("/tmp/huge")),
    )!;
    expect(Number(nextOffset)).toBe(Number(lastLine) + 1);
    await runShell(shell, "rm /tmp/huge");
  });

  it("shows the start of one huge line, and no part of a secret", async () => {
    await runShell(shell, `yes ${MODEL_API_KEY} | head -n 50000 | tr -d '\\n' >/tmp/line`);
    const result = await runTool(read("/tmp/line"));
    expect(result).toMatch(/^\[redacted\].*\n\[Line 1 is too long.*offset 2/);
    expect(result).not.toContain("key-");
  });
});

describe("write", () => {
  it.each(["src/new/deep/a→b.txt", "src/with space", "src/-dash", `src/"q'$(id)`, "src/line\nbreak\n"])(
    "creates %j under exactly that name",
    async (path) => {
      expect(await runTool(write(path, "a\0'$HOME'\\n"))).toBe("Wrote 11 bytes.");
      expect(await runShell(shell, `cat '${path.replace("'", "'\\''")}'`)).toBe("a\0'$HOME'\\n");
    },
  );

  it("accepts an absolute path inside the work tree, and empty or large content", async () => {
    await runTool(write("/sandbox/repo/src/empty", ""));
    await getToolResult(write("src/large", "é".repeat(200_000)), {
      shell,
      context: { maxRequestBytes: 1e6, workingWindowCeiling: 1e6 },
      model: { contextWindow: 1e6 },
    });
    expect(await runShell(shell, "wc -c <src/empty; wc -c <src/large")).toBe("0\n400000\n");
  });

  it.each([
    ["README.md", "outside the writable scope"],
    ["src/../README.md", "outside the writable scope"],
    ["src/policy/rules.txt", "is protected"],
    ["src/AGENTS.md", "is protected"],
    ["/tmp/file", "not a plain path inside the repository"],
    ["src/a\0b", "not a plain path"],
    ["src", "not a regular file"],
    ["src/lines.txt/below", "mkdir"],
  ])("rejects %j", async (path, reason) => {
    expect(await runTool(write(path, "changed"))).toContain(reason);
  });

  it("rejects a symlink to a path out of scope, and follows one in scope", async () => {
    await runShell(
      shell,
      "cd src; ln -s ../README.md up; ln -s policy door; ln -s ../NEW dangling; touch target; ln -s target near",
    );
    for (const turn of [
      write("src/up", "changed"),
      edit("src/up", "Hello", "changed"),
      write("src/door/sub/new.txt", "changed"),
    ]) {
      expect(await runTool(turn)).toContain("leads through a symlink");
    }
    expect(await runTool(write("src/dangling", "changed"))).toContain("broken symlink");
    await runTool(write("src/near", "kept"));
    expect(await runShell(shell, "cat README.md src/target; ls . src/policy")).toBe(
      "Hello\nkept.:\nREADME.md\nsrc\n\nsrc/policy:\nrules.txt\n",
    );
  });

  it("keeps a script executable, as edit does", async () => {
    await runTool(write("src/run.sh", "#!/bin/sh\necho new\n"));
    await runTool(edit("src/run.sh", "new", "newer"));
    expect(await runShell(shell, "src/run.sh")).toBe("newer\n");
  });
});

describe("edit", () => {
  it.each([
    ["a CRLF file", "a\r\nb\r\nc\r\n", "b\nc", "b\nnew\nc", "a\r\nb\r\nnew\r\nc\r\n"],
    ["a CRLF file, quoted with CRLF", "a\r\nb\r\n", "a\r\nb", "x\r\ny", "x\r\ny\r\n"],
    ["a CRLF file, from a line's end", "a\r\nb\r\nc", "\nb", "", "a\r\nc"],
    ["a CRLF file's unterminated last line", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["mixed line endings", "a\nb\r\nc\nd\r\ne\n", "a\nb\nc\nd\n", "A\nb\nc\nd\n", "A\nb\r\nc\nd\r\ne\n"],
    ["a BOM", "\xef\xbb\xbfa\n", "a", "é", "\xef\xbb\xbf\xc3\xa9\n"],
    ["bytes that are not UTF-8", "\xff\0\nb \xe9\n", "b", "$& $1", "\xff\0\n$& $1 \xe9\n"],
  ])("changes no other byte of %s", async (_, originalBytes, oldText, newText, expectedBytes) => {
    expect(await applyEditsToBytes(originalBytes, [oldText, newText])).toEqual({
      result: "Made 1 edit.",
      bytes: expectedBytes,
    });
  });

  it("matches every edit against the original, in any order", async () => {
    expect((await applyEditsToBytes("a\r\nb\r\n", ["b", "a"], ["a", "b"])).bytes).toBe("b\r\na\r\n");
  });

  it.each([
    ["missing", /edits\[1\].oldText was not found. Read the file again/],
    ["xx", /more than once, first at lines 2 and 2. Add the text/],
    ["bc", /edits\[0\] and edits\[1\] overlap. Merge/],
    ["", /is empty/],
    ["\ufffd", /not UTF-8/],
  ])(
    "changes nothing, and reports the remedy, when a second edit's oldText is %j",
    async (oldText, message) => {
      const bytes = "abc\nxxx\xff";
      expect(await applyEditsToBytes(bytes, ["ab", "-"], [oldText, "-"])).toEqual({
        result: expect.stringMatching(message),
        bytes,
      });
    },
  );

  it("tells the model about a missing file, wrong arguments and an unknown tool", async () => {
    expect(await runTool(edit("src/nothing", "a", "b"))).toContain("create it with write");
    expect(await runTool(call("edit", { path: "src/lines.txt" }))).toContain("edits");
    expect(await runTool(call("grep", {}))).toContain("You have: read, write, edit, bash.");
  });
});

describe("a file that is not UTF-8", () => {
  const WINDOWS_1252 = "title=Gr\xfc\xdfe\nback=Back\n";
  const UTF_16 = Buffer.from("back=Back\n", "utf16le").toString("latin1");
  const SHIFT_JIS = "\x95\x5c = 1\n";

  describe.each([
    ["a non-ASCII newText in Windows-1252", WINDOWS_1252, "=Back", "=Zurück"],
    ["a non-ASCII oldText in Windows-1252", WINDOWS_1252, "Grüße", "Hello"],
    ["UTF-16 with a byte order mark", `\xff\xfe${UTF_16}`, "B", "Bl"],
    ["UTF-16 without a byte order mark", UTF_16, "B", "Bl"],
    ["a trail byte in Shift JIS", SHIFT_JIS, "\\", "/"],
    ["ISO-2022-JP", "\x1b$B$3$s\x1b(B\n", "3", "three"],
  ])("with %s", (_, bytes, oldText, newText) => {
    it("is not changed by edit", async () => {
      expect((await applyEditsToBytes(bytes, [oldText, newText])).bytes).toBe(bytes);
    });

    it("is named as the cause", async () => {
      expect((await applyEditsToBytes(bytes, [oldText, newText])).result).toContain("The file is not UTF-8");
    });
  });

  it("accepts an ASCII edit", async () => {
    expect((await applyEditsToBytes(WINDOWS_1252, ["=Back", "=Return"])).bytes).toBe(
      "title=Gr\xfc\xdfe\nback=Return\n",
    );
  });

  it.each([
    ["Windows-1252", "Gr\\374n", "Zurück"],
    ["UTF-16", "\\377\\376a\\000", "ASCII"],
  ])("is not transcoded from %s by write", async (_, escapedBytes, content) => {
    const originalBytes = await runShell(shell, `printf '${escapedBytes}' | tee src/legacy`);
    await runTool(write("src/legacy", content));
    expect(await runShell(shell, "cat src/legacy")).toBe(originalBytes);
  });
});

it("writes through a hard link", async () => {
  await runShell(shell, "echo a long first version >src/original; ln src/original src/link");
  await runTool(write("src/link", "short"));
  expect(await runShell(shell, "cat src/original")).toBe("short");
});

it.each([
  ["read", read(`src/${"a/".repeat(3000)}b`)],
  ["write", write(`src/${"a".repeat(256)}`, "")],
])("names the length limit of a path given to %s", async (_, turn) => {
  expect(await runTool(turn)).toContain("path is too long");
});
