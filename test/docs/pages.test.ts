import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { GENERATED_BLOCKS, regenerateBlocks } from "../../scripts/docs/blocks.ts";
import { getHeadingAnchor } from "../../scripts/docs/markdown.ts";
import { DOC_PAGES, REPOSITORY_ROOT } from "../../scripts/docs/pages.ts";

const htmlByPath = new Map(
  DOC_PAGES.map(({ path, text }) => [
    path,
    micromark(text, { extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
  ]),
);

const listCaptures = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, capture]) => capture);

const listAnchors = (path: string) =>
  listCaptures(htmlByPath.get(path) ?? "", /<h\d>(.*)<\/h\d>/g).map((heading) =>
    getHeadingAnchor(heading.replace(/<.*?>|&\w+;/g, "")),
  );

const listLinks = (path: string) =>
  listCaptures(htmlByPath.get(path) ?? "", /<(?:a href|img src)="(?!\w+:)(.*?)"/g).map((link) => {
    const [file, anchor] = link.split("#");
    return { link: `${path}: ${link}`, target: file ? join(dirname(path), file) : path, anchor };
  });

const links = DOC_PAGES.flatMap(({ path }) => listLinks(path));

it("has no stale generated block", () => {
  const stale = DOC_PAGES.filter(({ text }) => regenerateBlocks(text) !== text).map(({ path }) => path);
  expect(stale, "Run `npm run docs`.").toEqual([]);
});

it("includes each generated block once", () => {
  const blockNames = DOC_PAGES.flatMap(({ text }) => listCaptures(text, /^<!-- generated: (\w+) -->$/gm));
  expect(blockNames.sort()).toEqual(Object.keys(GENERATED_BLOCKS).sort());
});

it("links only to files and headings that exist", () => {
  const broken = links.filter(
    ({ target, anchor }) =>
      !existsSync(join(REPOSITORY_ROOT, target)) || (anchor && !listAnchors(target).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

it("links to every page of the manual from the README", () => {
  const manualPaths = DOC_PAGES.map(({ path }) => path).filter((path) => dirname(path) === "docs");
  expect(manualPaths).toContain("docs/getting-started.md");
  expect(listLinks("README.md").map(({ target }) => target)).toEqual(expect.arrayContaining(manualPaths));
});
