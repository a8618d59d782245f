import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { selectOverflow, sumFileSizes } from "../../src/workspace/overlay/overflow.ts";

const LIMITS = { fileCount: 500, byteCount: 64_000 };
const isExistingDirectory = (path: string) => path === "src";

function createFiles(fileCount: number, size: number, getPath: (index: number) => string) {
  return Array.from({ length: fileCount }, (_, index) => ({ path: getPath(index), size }));
}

describe("selectOverflow", () => {
  const sources = ["helper.js", "src/helper.js", "lib/helper.js", "lib/util/helper.js"].map((path) => ({
    path,
    size: 20,
  }));

  it.each([
    ["a flat directory", createFiles(501, 1, (index) => `build/${index}.o`), ["build/"]],
    [
      "a directory of many directories",
      createFiles(900, 1, (index) => `build/d${index % 90}/${index}`),
      ["build/"],
    ],
    [
      "a directory of a few directories",
      createFiles(1800, 1, (index) => `build/${"abc"[index % 3]}/${index}`),
      ["build/"],
    ],
    [
      "a directory of large files",
      createFiles(3, 22_000, (index) => `build/${"abc"[index]}.bin`),
      ["build/"],
    ],
    [
      "a directory below a new source file",
      createFiles(600, 1, (index) => `lib/util/out/${index}.js`),
      ["lib/util/out/"],
    ],
    ["a directory in an existing one", createFiles(600, 1, (index) => `src/out/${index}.js`), ["src/out/"]],
    [
      "two directories that each exceed the limit",
      createFiles(1200, 1, (index) => `${index % 2 ? "out" : "dist"}/${index}`),
      ["dist/", "out/"],
    ],
    [
      "one of two directories that exceed it together",
      createFiles(600, 1, (index) => `${index < 400 ? "out" : "dist"}/${index}`),
      ["out/"],
    ],
    [
      "numbered files beside a source file",
      createFiles(600, 1, (index) => `src/case-${index}.js`),
      ["src/case-*.js"],
    ],
    ["numbered directories in the root", createFiles(600, 1, (index) => `run-${index}/log`), ["run-*/"]],
    [
      "one large file of several",
      [30_000, 20_000, 20_000].map((size, index) => ({ path: `src/${"abc"[index]}.js`, size })),
      ["src/a.js"],
    ],
    [
      "one directory for each limit",
      [
        ...createFiles(600, 1, (index) => `out/${index}`),
        ...createFiles(20, 4000, (index) => `data/${index}`),
      ],
      ["out/", "data/"],
    ],
    ["nothing at exactly the limit", createFiles(496, 1, (index) => `build/${index}`), []],
  ])("selects %s", (_, files, expected) => {
    const groups = selectOverflow([...sources, ...files], LIMITS, isExistingDirectory);
    expect(groups.map(({ pattern }) => pattern)).toEqual(expected);
  });

  const createVendorFiles = (parent: string, suffix: string) =>
    createFiles(10, 7000, (index) => `${parent}/vendor_${"abcdefghij"[index]}${suffix}`);

  it.each([
    ["directories", "src/util/helper.js", 20, createVendorFiles("src", "/blob"), "src/vendor_a/", 1],
    [
      "directories, if it is large",
      "src/util/data.js",
      3000,
      createVendorFiles("src", "/blob"),
      "src/vendor_a/, src/vendor_b/",
      2,
    ],
    ["files with its extension", "src/helper.js", 20, createVendorFiles("src", ".js"), "src/vendor_a.js", 1],
    [
      "directories in a new one",
      "app/util/helper.js",
      20,
      createVendorFiles("app", "/blob"),
      "part of app/",
      10,
    ],
    [
      "data in one directory",
      "src/util/data.js",
      3000,
      createFiles(1, 63_000, () => "src/out/blob"),
      "src/out/blob",
      1,
    ],
  ])("keeps a source file beside oversized %s", (_, path, size, files, pattern, fileCount) => {
    const groups = selectOverflow([{ path, size }, ...files], LIMITS, isExistingDirectory);
    expect(groups).toMatchObject([{ pattern, files: files.slice(0, fileCount) }]);
  });

  it("leaves any set of files within both limits", async () => {
    const name = fc.constantFrom("src", "a", "b1", "b2", "*", "c.js");
    const path = fc
      .tuple(fc.array(name, { maxLength: 3 }), fc.nat(30))
      .map(([names, index]) => [...names, `f${index}`].join("/"));
    const files = fc.uniqueArray(fc.record({ path, size: fc.nat(100) }), {
      selector: (file) => file.path,
      maxLength: 80,
      size: "max",
    });
    const property = fc.asyncProperty(files, async (allFiles) => {
      const groups = selectOverflow(allFiles, { fileCount: 20, byteCount: 700 }, isExistingDirectory);
      const selected = new Set(groups.flatMap((group) => group.files.map((file) => file.path)));
      const remaining = allFiles.filter((file) => !selected.has(file.path));
      expect(remaining.length).toBeLessThanOrEqual(20);
      expect(sumFileSizes(remaining)).toBeLessThanOrEqual(700);
    });
    await fc.assert(property, { seed: 1 });
  });
});
