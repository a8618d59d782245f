import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_CHECKOUT } from "../../src/core/plan.ts";
import { RepositoryClone } from "../../src/workspace/clone.ts";
import { createLocalSource } from "../../src/workspace/sources/local.ts";
import { createRemoteSource } from "../../src/workspace/sources/remote.ts";
import { startGitHub } from "../helpers/github.ts";
import { startHttpServer } from "../helpers/http-server.ts";
import { commitAll, git, createRepository } from "../helpers/repository.ts";
import { createTempDirectory, writeFiles } from "../helpers/temp-directory.ts";

const { signal } = new AbortController();

/** `main` has two commits, the first tagged, and `topic` diverges after the first. */
function createHistory() {
  const repository = createRepository({ a: "first" });
  git(repository.path, "tag", "-a", "-m", "One", "v1");
  git(repository.path, "switch", "--quiet", "--create", "topic");
  const topic = commitAll(repository.path, "Topic");
  git(repository.path, "switch", "--quiet", "main");
  writeFiles(repository.path, { a: "second" });
  return { ...repository, first: repository.head, topic, second: commitAll(repository.path) };
}

describe.each(["a clone on disk", "GitHub"])("from %s", (sourceKind) => {
  async function checkOut(
    repository: ReturnType<typeof createHistory>,
    revision: string,
    branch: string | null,
  ) {
    using directory = createTempDirectory();
    await using github =
      sourceKind === "GitHub" ? await startGitHub({ repository: "acme/app", from: repository.path }) : null;
    const remote = {
      head: repository.second,
      scratch: directory.path,
      env: { PATH: process.env.PATH },
      signal,
    };
    const source = github
      ? createRemoteSource({ ...remote, url: `${github.serverUrl}/acme/app`, token: github.token })
      : createLocalSource(repository.path, process.env, signal);
    const { base, store } = await (
      await RepositoryClone.create(directory.path, source)
    ).checkOut(revision, branch, DEFAULT_CHECKOUT, signal);
    return { commit: store.base.baseCommit, content: readFileSync(join(base.workTree, "a"), "utf8") };
  }

  it("resolves a branch, a tag, HEAD, and a full or short commit id", async () => {
    using repository = createHistory();
    for (const revision of ["main", "HEAD", repository.second])
      expect(await checkOut(repository, revision, "main")).toEqual({
        commit: repository.second,
        content: "second",
      });
    for (const revision of ["v1", repository.first, repository.first.slice(0, 7)])
      expect(await checkOut(repository, revision, "main")).toEqual({
        commit: repository.first,
        content: "first",
      });
  });

  it("rejects a base that is not on the target branch, unless nothing is to be published", async () => {
    using repository = createHistory();
    await expect(checkOut(repository, "topic", "main")).rejects.toThrow(
      /"topic" is not on the target branch main/,
    );
    expect(await checkOut(repository, repository.topic.slice(0, 8), null)).toEqual({
      commit: repository.topic,
      content: "first",
    });
  });

  it.each(["nowhere", "--upload-pack=false"])("rejects the unknown revision %j", async (revision) => {
    using repository = createHistory();
    await expect(checkOut(repository, revision, "main")).rejects.toThrow(
      /names no single commit, tag or branch/,
    );
  });
});

it("rejects a local commit that was never pushed", async () => {
  using repository = createHistory();
  using copy = createTempDirectory();
  git(copy.path, "clone", "--quiet", repository.path, ".");
  commitAll(copy.path, "Unpushed");
  await expect(
    createLocalSource(copy.path, process.env, signal).resolveRevision("main", "main"),
  ).rejects.toThrow(/not on the target branch/);
});

it("names the permission when GitHub rejects the token", async () => {
  using repository = createHistory();
  using directory = createTempDirectory();
  await using github = await startGitHub({ repository: "acme/app", from: repository.path });
  const remote = {
    url: `${github.serverUrl}/acme/app`,
    token: "not-the-token",
    head: repository.second,
    scratch: directory.path,
  };
  await expect(
    createRemoteSource({ ...remote, env: { PATH: process.env.PATH }, signal }).resolveRevision("main", null),
  ).rejects.toThrow(/contents: read/);
});

it("aborts a checkout immediately although the server never responds", async () => {
  using directory = createTempDirectory();
  const controller = new AbortController();
  await using server = await startHttpServer(() => controller.abort(new Error("No longer needed.")));
  const url = `${server.url}/acme/app`;
  const remote = {
    url,
    token: "",
    head: "",
    scratch: directory.path,
    env: { PATH: process.env.PATH },
    signal,
  };
  const clone = await RepositoryClone.create(directory.path, createRemoteSource(remote));
  await expect(clone.checkOut("main", "main", DEFAULT_CHECKOUT, controller.signal)).rejects.toThrow(
    "No longer needed.",
  );
});
