import { join } from "node:path";
import { expect, it } from "vitest";
import { listToolchainWarnings } from "../../src/sandbox/toolchain-warnings.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";

it("names the directory to mount for a toolchain that a command uses and the sandbox does not see", () => {
  using home = createTempDirectory({
    ".nvm/v24/bin/node": "",
    ".nvm/v24/bin/npm": "",
    "bin/go": "",
    ".local/bin/python3": "",
  });
  const resolveInHome = (path: string) => join(home.path, path);
  const env = {
    HOME: `${home.path}/`,
    PATH: [".nvm/v24/bin", "bin", ".local/bin"].map(resolveInHome).join(":"),
  };
  const listSuggestedMounts = (commands: string[], mounts: string[] = []) =>
    listToolchainWarnings(commands, env, mounts).map((message) => /mount (\S+) with/.exec(message)?.[1]);

  expect(listSuggestedMounts(["npm ci", "node --test"])).toEqual([resolveInHome(".nvm/v24")]);
  expect(listSuggestedMounts(["npm ci"], [resolveInHome(".nvm/v24")])).toEqual([]);
  expect(listSuggestedMounts(["go test ./..."])).toEqual([resolveInHome("bin")]);
  expect(listSuggestedMounts(["python3 -m pytest"])).toEqual([resolveInHome(".local/bin")]);
  expect(listSuggestedMounts(["make test ./go/node_modules cargo"])).toEqual([]);
});
