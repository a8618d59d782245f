import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { commitAll, git } from "../helpers/repository.ts";
import { createTempDirectory } from "../helpers/temp-directory.ts";
import { openSetupFixture } from "../helpers/setup-fixture.ts";

interface Project {
  name: string;
  files: Record<string, string>;
  setup: string;
  /** The directory with the modules `a`, `b` and `c`. */
  sourceDirectory: string;
  /** The directory into which setup copies the modules. */
  outputDirectory: string;
}

const SEED = Number(process.env.SEED ?? 20);
const EDIT_COUNT = Number(process.env.EDIT_COUNT ?? 1);
const BUILD = "mkdir -p dist && cp src/* dist/";

function createLockfile(packages: Record<string, object>): string {
  return JSON.stringify({ name: "app", lockfileVersion: 3, packages });
}

/** A build backend without requirements, so that pip needs no package index. */
const BUILD_BACKEND = `import glob, os, zipfile
def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    files = {"app/" + os.path.basename(path): open(path).read() for path in glob.glob("src/*")}
    files["app-1.dist-info/METADATA"] = "Metadata-Version: 2.1\\nName: app\\nVersion: 1\\n"
    files["app-1.dist-info/WHEEL"] = "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n"
    files["app-1.dist-info/RECORD"] = "".join(name + ",,\\n" for name in files)
    with zipfile.ZipFile(wheel_directory + "/app-1-py3-none-any.whl", "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return "app-1-py3-none-any.whl"
`;
const HAS_PIP = spawnSync("/usr/bin/python3", ["-m", "pip", "--version"]).status === 0;

const PROJECTS: Project[] = [
  {
    name: "npm ci with a prepare script",
    files: {
      "package.json": JSON.stringify({ name: "app", scripts: { prepare: BUILD } }),
      "package-lock.json": createLockfile({ "": { name: "app" } }),
    },
    setup: "npm ci --no-audit",
    sourceDirectory: "src",
    outputDirectory: "dist",
  },
  {
    name: "npm ci with a workspace that builds in postinstall",
    files: {
      "package.json": JSON.stringify({ name: "app", workspaces: ["packages/*"] }),
      "packages/lib/package.json": JSON.stringify({
        name: "lib",
        version: "1.0.0",
        scripts: { postinstall: BUILD },
      }),
      "package-lock.json": createLockfile({
        "": { name: "app", workspaces: ["packages/*"] },
        "node_modules/lib": { resolved: "packages/lib", link: true },
        "packages/lib": { version: "1.0.0", hasInstallScript: true },
      }),
    },
    setup: "npm ci --no-audit",
    sourceDirectory: "packages/lib/src",
    outputDirectory: "node_modules/lib/dist",
  },
  {
    name: "a script that builds only if its output is missing",
    files: { "build.sh": `[ -d dist ] || { ${BUILD}; }` },
    setup: "sh build.sh",
    sourceDirectory: "src",
    outputDirectory: "dist",
  },
  {
    name: "an export of HEAD into HOME",
    files: {},
    setup: "mkdir ~/app && git archive HEAD | tar -x -C ~/app",
    sourceDirectory: "src",
    outputDirectory: "~/app/src",
  },
  {
    name: "pip install .",
    files: {
      "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
      "backend.py": BUILD_BACKEND,
    },
    setup: "PIP_NO_INDEX=1 /usr/bin/python3 -m pip install --user --break-system-packages .",
    sourceDirectory: "src",
    outputDirectory: "~/.local/lib/python3*/site-packages/app",
  },
];

const moduleName = fc.constantFrom("a", "b", "c", "d");
const fileOperation = fc.oneof(
  fc.tuple(fc.nat(9), moduleName).map(([content, name]) => `echo ${content} > ${name}`),
  fc.tuple(moduleName, moduleName).map(([from, to]) => `mv ${from} ${to} 2>/dev/null || true`),
  moduleName.map((name) => `rm -f ${name}`),
);

/** Commits `edit` in a clone of `repositoryPath`, then runs `setup` and `checkLine` on the host. */
function checkCleanClone(repositoryPath: string, edit: string, setup: string, checkLine: string) {
  using home = createTempDirectory();
  const cwd = join(home.path, "clone");
  git(home.path, "clone", "--quiet", repositoryPath, cwd);
  const env = { PATH: process.env.PATH, HOME: home.path, npm_config_offline: "true" };
  const runLine = (line: string) =>
    spawnSync("bash", ["-eo", "pipefail", "-c", line], { cwd, env, encoding: "utf8" });
  runLine(edit);
  commitAll(cwd);
  if (runLine(setup).status !== 0) return { status: "failed", output: null };
  const { status, stdout } = runLine(checkLine);
  return { status: status === 0 ? "passed" : "failed", output: stdout };
}

describe.for(PROJECTS)("$name", ({ files, setup, sourceDirectory, outputDirectory }) => {
  it.skipIf(setup.includes("pip") && !HAS_PIP)(
    "has the check status and output of a clean clone",
    { timeout: 600_000 },
    async () => {
      const sources = Object.fromEntries(
        ["a", "b", "c"].map((name) => [`${sourceDirectory}/${name}`, `${name}\n`]),
      );
      await using fixture = await openSetupFixture(
        { ...files, ...sources, ".gitignore": "dist\nnode_modules\n" },
        setup,
      );
      const checkLine = `cd ${outputDirectory}; grep . *; grep -qx a a 2>/dev/null`;
      const seed = SEED + outputDirectory.length;
      const randomEdits = await fc.sample(fc.array(fileOperation, { minLength: 1, maxLength: 3 }), {
        seed,
        numRuns: EDIT_COUNT,
      });

      for (const operations of [["mv a d", "echo 2 > b"], ...randomEdits]) {
        const edit = [`cd ${sourceDirectory}`, ...operations].join("\n");
        const { status, reason, detail } = await fixture.checkEdit(edit, checkLine);
        const expected = checkCleanClone(fixture.path, edit, setup, checkLine);
        expect(status, edit).toBe(expected.status);
        expect(reason === "setup_failed" ? null : detail, edit).toBe(expected.output);
      }
    },
  );
});

describe("a check that reads git's index and HEAD", () => {
  const files = { "src/a.sh": "true\n", "src/b": "b\n", "src/c/d": "d\n", "src/e": "e\n", "src/z": "z\n" };
  const edit = `echo '*.bat eol=crlf' > .gitattributes; cd src
    echo if > new.sh; echo 2 >> a.sh; chmod +x e; rm -r b c z; mkdir b; echo 1 > b/é; ln -s e c; printf 'x\\r\\n' > b.bat`;
  // `diff-index` is first because it does not refresh the index, so it also reports outdated stat data.
  const checkLine = `git diff-index HEAD; git status --short; git ls-files --stage; git fsck --no-dangling 2>/dev/null
    git rev-parse HEAD^ 'HEAD^{tree}'; git show HEAD:src/new.sh
    git ls-files 'src/*.sh' | xargs -rn1 sh -n 2>/dev/null`;

  it.for([
    ["no setup", null],
    ["a setup that writes the index and is not repeated", "git read-tree HEAD"],
  ])("has the status and output of a clean clone, with %s", async ([, setup]) => {
    await using fixture = await openSetupFixture(files, setup, { rerunOn: [] });
    const { status, detail } = await fixture.checkEdit(edit, checkLine);
    const expected = checkCleanClone(fixture.path, edit, "true", checkLine);
    expect(expected.output).toMatch(/\nif\n$/);
    expect(detail).toBe(expected.output);
    expect(status).toBe("failed");
  });

  it("finds the base commit at loopwright/base, also for an empty Candidate", async () => {
    await using fixture = await openSetupFixture(files, null);
    const line = "git diff --name-only loopwright/base";
    expect((await fixture.checkEdit("touch src/new", line)).detail).toBe("src/new\n");
    expect((await fixture.checkCandidate(fixture.store.base, line)).status).toBe("passed");
  });
});
