import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { git, createRepository } from "../helpers/repository.ts";
import { openContainerRunner } from "../helpers/sandbox.ts";
import { writeFiles } from "../helpers/temp-directory.ts";

/** Each is committed before its attribute is set, so `git add` would convert or reject it. */
const FILES = {
  "run.bat": "echo 1\r\n",
  "scripts/run.sh": "echo 1\r\n",
  "mixed.txt": "1\r\n2\n",
  "version.c": "$Id: 1234 $\n",
  "run.ps1": Buffer.from("\ufeffecho 1\n", "utf16le"),
  "ascii.ps1": "echo 1\n",
  "model.bin": "not a pointer\n",
};
const ATTRIBUTES = `*.bat text eol=crlf
*.sh text eol=lf
*.txt text=auto
*.c ident
*.ps1 working-tree-encoding=UTF-16
*.bin filter=lfs
`;
const PATHS = Object.keys(FILES).join(" ");

describe("a file that was committed before its attributes", () => {
  const resources = new AsyncDisposableStack();
  let fixture: Awaited<ReturnType<typeof openContainerRunner>>;
  beforeAll(async () => {
    const { path } = resources.use(createRepository(FILES));
    writeFiles(path, { ".gitattributes": ATTRIBUTES });
    git(path, "add", ".gitattributes");
    git(path, "commit", "--quiet", "-m", "Add attributes");
    fixture = resources.use(await openContainerRunner(path));
  });
  afterAll(() => resources.disposeAsync());

  const runCheck = (line: string, candidate = fixture.store.base) =>
    fixture.containerRunner.executeCommand(candidate, [], { label: "check", line, timeoutMs: 60_000 });

  it.each([
    ["is touched", `touch ${PATHS}`],
    ["is copied back with its directory", "cp -r scripts /tmp; rm -r scripts; cp -r /tmp/scripts ."],
  ])("is unchanged when it %s", async (_, script) => {
    const { candidate, rejectionMessages } = await fixture.runAgentScript(script);
    expect(candidate.changes).toEqual([]);
    expect(rejectionMessages).toEqual([]);
  });

  it("is unchanged after git checkout undoes the edit of an earlier attempt", async () => {
    const edited = await fixture.runAgentScript(
      "echo 2 | tee -a run.bat scripts/run.sh mixed.txt version.c model.bin",
    );
    expect(edited.candidate.changes).toHaveLength(5);
    const { candidate } = await fixture.runAgentScript(`git checkout HEAD -- ${PATHS}`, edited.candidate);
    expect(candidate.changes).toEqual([]);
  });

  it("keeps its blob when only its mode changes", async () => {
    const [change] = (await fixture.runAgentScript("chmod +x run.bat")).candidate.changes;
    expect(change?.after).toEqual({ mode: "100755", id: change?.before?.id });
  });

  it("is unchanged when a check touches it", async () => {
    expect((await runCheck(`touch ${PATHS}`)).changes).toEqual([]);
  });

  it("is changed when a check writes bytes that git cannot convert", async () => {
    expect((await runCheck("echo 2 > run.ps1")).changes).toEqual(["run.ps1"]);
  });

  it("is unchanged by a check when the Candidate added it and then the attribute", async () => {
    const added = await fixture.runAgentScript("printf '1\\r\\n' > new.cmd");
    const { candidate } = await fixture.runAgentScript(
      "echo '*.cmd text' >> .gitattributes",
      added.candidate,
    );
    expect(candidate.changes).toContainEqual(added.candidate.changes[0]);
    expect((await runCheck("true", candidate)).changes).toEqual([]);
  });
});

it("does not reject a tracked file over the size limit that is only touched", async () => {
  using repository = createRepository({ "large.bin": Buffer.alloc(33 * 1024 * 1024) });
  await using fixture = await openContainerRunner(repository.path);
  expect((await fixture.runAgentScript("touch large.bin")).rejectionMessages).toEqual([]);
});
