import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git } from "../helpers/repository.ts";
import { startRecoveryFixture, type RecoveryFixture } from "./recovery-fixture.ts";

const NO_MODEL_KEY = { ZAI_API_KEY: "" };
const NO_DOCKER = { DOCKER_HOST: "unix:///nonexistent" };

const readJournalText = (fixture: RecoveryFixture) =>
  readFileSync(join(fixture.directory, "journal.jsonl"), "utf8");
const listEndpointMessages = (fixture: RecoveryFixture) =>
  fixture.toEndpoint.calls.map(({ body }) => JSON.parse(body));
const listDispatchGenerations = (fixture: RecoveryFixture) =>
  listEndpointMessages(fixture).flatMap(({ kind, dispatchGeneration }) =>
    kind === "publication_request" ? dispatchGeneration : [],
  );

describe("a publication whose response was lost", () => {
  it("is settled by a receipt, unless it is forged, for another run, inconclusive or conflicting", async () => {
    await using fixture = await startRecoveryFixture();
    fixture.toEndpoint.faults.set(1, "drop response");
    const first = await fixture.cli("run");
    expect(first).toMatchObject({
      exitCode: 7,
      status: "reconcile_required",
      externalEffects: "unknown",
      next: "reconcile",
    });
    const succeeded = { outcome: "succeeded", externalUrl: fixture.github.pullRequests[0].url };
    const writeReceipt = (fields: object, key?: string) =>
      fixture.writeReceipt(fixture.toEndpoint, { ...succeeded, ...fields }, key);
    const reconcile = (file: string) =>
      fixture.cli("reconcile", ["--receipt", file], { ...NO_MODEL_KEY, ...NO_DOCKER });

    const initialJournal = readJournalText(fixture);
    const rejectedReceipts: [string, number, string][] = [
      [writeReceipt({}, "a-guessed-secret"), 4, "is not signed with the secret"],
      [writeReceipt({ runId: "run-2" }), 4, "its runId differs"],
      [writeReceipt({ candidateDigest: "0".repeat(64) }), 4, "its candidateDigest differs"],
      [writeReceipt({ outcome: "failed" }), 7, "settles nothing"],
      [join(fixture.home, "absent.json"), 4, "Cannot read the receipt"],
    ];
    for (const [file, exitCode, expectedMessage] of rejectedReceipts) {
      const diagnostics = [{ path: "/receipt", message: expect.stringContaining(expectedMessage) }];
      expect(await reconcile(file)).toMatchObject({ exitCode, diagnostics });
    }
    expect(readJournalText(fixture)).toBe(initialJournal);

    // Adds a BOM and CRLF, as Notepad does.
    const validReceipt = writeReceipt({});
    writeFileSync(validReceipt, `\ufeff${readFileSync(validReceipt, "utf8").replaceAll("\n", "\r\n")}`);
    const settled = await reconcile(validReceipt);
    expect(settled).toMatchObject({
      exitCode: 0,
      status: "completed",
      pullRequestUrl: succeeded.externalUrl,
    });
    const settledJournal = readJournalText(fixture);
    expect((await reconcile(validReceipt)).stdout).toBe(settled.stdout);
    expect(await reconcile(writeReceipt({ outcome: "not_executed", externalUrl: null }))).toMatchObject({
      exitCode: 7,
      diagnostics: [{ code: "RECEIPT_CONFLICT" }],
    });
    expect(readJournalText(fixture)).toEqual(settledJournal);
    expect(listEndpointMessages(fixture)).toHaveLength(1);
    expect(fixture.github.pullRequests[0].comments).toHaveLength(1);
  });

  it("is not resent until it has expired, and then reuses the branch that it pushed", async () => {
    await using fixture = await startRecoveryFixture();
    fixture.github.injectFault({ on: /POST .*pulls$/, response: "drop" });
    expect((await fixture.cli("run")).exitCode).toBe(7);
    const getBranchHead = () => git(fixture.github.gitDirectory, "rev-parse", "loopwright/answer-run-1");
    const pushedCommit = getBranchHead();
    const writeCount = fixture.github.listWriteRequests().length;

    expect(await fixture.cli("resume")).toMatchObject({
      exitCode: 7,
      diagnostics: [{ message: expect.stringContaining("can take effect until") }],
    });
    const [request, lookup] = listEndpointMessages(fixture);
    expect(lookup).toEqual({ ...request, kind: "publication_lookup", candidate: undefined, body: undefined });

    await using waiting = fixture.start("reconcile", ["--wait"], NO_MODEL_KEY);
    await waiting.waitForOutput(/Asking again/);
    fixture.clock.advance(8);
    const { exitCode, stdout } = await waiting.ended;
    expect(exitCode).toBe(4);
    expect(JSON.parse(stdout)).toMatchObject({ externalEffects: "none", next: "resume" });
    expect(fixture.github.listWriteRequests()).toHaveLength(writeCount);

    expect(await fixture.cli("resume", [], NO_DOCKER)).toMatchObject({
      exitCode: 0,
      usage: { modelCalls: 2 },
    });
    expect(listDispatchGenerations(fixture)).toEqual([1, 2]);
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.github.getPublishedCommit().commit).toEqual(pushedCommit);
  });
});

describe("a gate that may have received its request", () => {
  async function startWithUnknownGateOutcome() {
    const fixture = await startRecoveryFixture({ managedCheck: "true" });
    fixture.toGate.faults.set(1, "drop response");
    expect(await fixture.cli("run")).toMatchObject({
      exitCode: 7,
      externalEffects: "unknown",
      next: "reconcile",
    });
    return fixture;
  }

  it("is polled with an identical request body, after which the run continues", async () => {
    await using fixture = await startWithUnknownGateOutcome();
    expect(await fixture.cli("reconcile", [], NO_MODEL_KEY)).toMatchObject({
      exitCode: 0,
      status: "completed",
    });
    const [first, second] = fixture.toGate.calls;
    expect(second.body).toEqual(first.body);
    expect(fixture.github.pullRequests).toHaveLength(1);
  });

  it("is settled by a signed denial, which leaves the repair to `resume`", async () => {
    await using fixture = await startWithUnknownGateOutcome();
    const reconcile = (status: string) =>
      fixture.cli("reconcile", ["--receipt", fixture.writeReceipt(fixture.toGate, { status })]);
    expect(await reconcile("pending")).toMatchObject({
      exitCode: 7,
      diagnostics: [{ code: "RECOVERY_REQUIRED" }],
    });
    const denied = { exitCode: 3, next: "resume", diagnostics: [{ code: "RESUME_REQUIRED" }] };
    expect(await reconcile("denied")).toMatchObject(denied);
    expect(await reconcile("denied")).toMatchObject(denied);
    expect(await reconcile("approved")).toMatchObject({ diagnostics: [{ code: "RECEIPT_CONFLICT" }] });
    expect(fixture.toGate.calls).toHaveLength(1);
    expect(fixture.model.requests).toHaveLength(2);
    expect(fixture.github.pullRequests).toEqual([]);
  });
});
