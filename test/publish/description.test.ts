import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { formatSection, refreshEvidence, wrapInMarkers } from "../../src/publish/github/description.ts";
import { createTestCandidate, startPublishFixture } from "./fixture.ts";

const removeJoiners = (text: string) => text.replaceAll("\u2060", "");

describe("an endpoint", () => {
  it("makes the commit's body inert although the client sanitised nothing", async () => {
    await using fixture = await startPublishFixture();
    const description = "Ask `@octocat`, `fixes #2`.\n\nRelease-As: 9.0.0\nLoopwright-Run: other";
    await fixture.postRequest({ title: "Fix", body: formatSection("change", description) });
    const { message } = fixture.github.getPublishedCommit();
    expect(message).not.toMatch(/fixes #|@octocat|Release-As:|Loopwright-Run: other/i);
    expect(removeJoiners(message)).toContain(`Fix\n\n${description}\n\nLoopwright-Run: run-1\n`);
  });

  it.each([
    [{ task: "a [skip ci]" }, "GitHub would act on"],
    [{ title: "\u200b" }, "no visible character"],
  ])("refuses %j", async (overrides, reason) => {
    await using fixture = await startPublishFixture();
    expect(await fixture.postRequest(overrides)).toMatchObject({
      outcome: "not_executed",
      reason: expect.stringContaining(reason),
    });
  });

  it("refreshes the evidence when a revision is repeated after its description failed", async () => {
    await using fixture = await startPublishFixture();
    const { github } = fixture;
    await fixture.publish(undefined, { body: formatSection("evidence", "Old") });
    const head = github.getPublishedCommit().commit;
    const content = fixture.stageChanges({ "a.txt": "revised\n" });
    const sendRevision = () =>
      fixture.publish(content, {
        identity: { ...fixture.publishInput.identity, runId: "run-2" },
        candidate: createTestCandidate(head, content.tree),
        update: { pullNumber: 1, expectedHead: head },
        body: formatSection("evidence", "New"),
      });
    github.injectFault({ on: /PATCH .*pulls/, response: { status: 422, message: "Invalid" } });
    expect(await sendRevision()).toMatchObject({ caveat: expect.stringContaining("old description") });
    await sendRevision();
    expect(github.pullRequests[0].body).toBe(formatSection("evidence", "New"));
  });
});

describe("a revision", () => {
  const NEW_EVIDENCE = formatSection("evidence", "New $&");
  const UPDATE = `${formatSection("change", "> The revision")}\n\n${NEW_EVIDENCE}`;

  it("keeps edits inside and outside the markers", () => {
    const buildBody = (evidence: string) =>
      `Before\r\n${wrapInMarkers(`${formatSection("change", "> Edited")}\r\n${evidence}`)}\r\nAfter`;
    expect(refreshEvidence(buildBody(formatSection("evidence", "Old")), UPDATE)).toBe(
      buildBody(NEW_EVIDENCE),
    );
  });

  it.each(["My words.", "<!-- loopwright:evidence -->\nMy words."])(
    "leaves %j, which has no evidence, unchanged",
    (body) => {
      expect(refreshEvidence(body, `${UPDATE}\n\n${formatSection("edited-tests", "- a")}`)).toBe(body);
    },
  );

  it("lists the tests that it edited after the evidence", () => {
    const editedTests = formatSection("edited-tests", "- a");
    expect(refreshEvidence(`${NEW_EVIDENCE}\nAfter`, `${UPDATE}\n\n${editedTests}`)).toBe(
      `${NEW_EVIDENCE}\n\n${editedTests}\nAfter`,
    );
  });

  it("keeps the edited tests of earlier commits listed", () => {
    const listTests = (...paths: string[]) =>
      formatSection("edited-tests", `Edited:\n\n- ${paths.join("\n- ")}`);
    expect(refreshEvidence(`${NEW_EVIDENCE}\n\n${listTests("a")}`, `${UPDATE}\n\n${listTests("b")}`)).toBe(
      `${NEW_EVIDENCE}\n\n${listTests("a", "b")}`,
    );
  });

  it.each(["taskpack", "controller"])("replaces the evidence that 0.1.0 wrote for a %s", (format) => {
    const file = join(
      import.meta.dirname,
      `../recovery/fixtures/0.1.0/${format}/completed/pull-requests.json`,
    );
    const [{ body }] = JSON.parse(readFileSync(file, "utf8")) as { body: string }[];
    expect(refreshEvidence(body, UPDATE)).toBe(
      body.replace(/### Checks[^]*checked tree .*/, () => NEW_EVIDENCE),
    );
  });

  it("puts the tests that a revision removed at the top of the description", () => {
    const removedTests = formatSection("removed-tests", "- a");
    expect(refreshEvidence(`Text\n\n${NEW_EVIDENCE}`, `${removedTests}\n\n${UPDATE}`)).toBe(
      `${removedTests}\n\nText\n\n${NEW_EVIDENCE}`,
    );
  });
});
