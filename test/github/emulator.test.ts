import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { HEAD_BRANCH, startPublishFixture } from "../publish/fixture.ts";
import { git } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

it("serves over git what was published over REST, only with a valid token", async () => {
  await using fixture = await startPublishFixture();
  using clone = createTempDirectory();
  const content = fixture.stageChanges({ "a.txt": "new\n" });
  await fixture.publish(content);
  git(clone.path, "init", "--quiet");
  const fetchAs = (token: string, name: string, ...args: string[]) => {
    const url = `${fixture.github.serverUrl.replace("//", `//x-access-token:${token}@`)}/${name}`;
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_TERMINAL_PROMPT: "0" };
    return promisify(execFile)("git", ["fetch", url, ...args], { cwd: clone.path, env });
  };

  await expect(fetchAs("wrong", "acme/app", "main")).rejects.toThrow("Authentication failed");
  await fetchAs(fixture.github.token, "acme/app", "--depth=1", fixture.base);
  const { stderr } = await fetchAs(fixture.github.token, "acme/app.git", "--filter=blob:none", HEAD_BRANCH);

  expect(stderr).not.toContain("filtering not recognized");
  expect(git(clone.path, "rev-parse", "FETCH_HEAD^{tree}")).toBe(content.tree);
});
