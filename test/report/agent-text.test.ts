import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { renderCommitBody } from "../../src/publish/text/commit-body.ts";
import { sanitizeTitle } from "../../src/publish/text/title.ts";
import { renderAgentMarkdown } from "../../src/report/agent-markdown.ts";

const REPOSITORY = "acme/app";

const renderHtml = (markdown: string) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const renderDescription = (markdown: string) => renderHtml(renderAgentMarkdown(markdown));
const renderCommit = (markdown: string) => renderCommitBody(renderAgentMarkdown(markdown), REPOSITORY);

describe("ordinary text", () => {
  it.each([
    ["## Summary", "<h3>Summary</h3>"],
    ["- one\n- two", "<ul>\n<li>one</li>\n<li>two</li>\n</ul>"],
    ["2. two", '<ol start="2">\n<li>two</li>\n</ol>'],
    ["*a* **b** ~~c~~", "<p><em>a</em> <strong>b</strong> <del>c</del></p>"],
    ["Returns Optional<bool> now", "<p>Returns Optional&lt;bool&gt; now</p>"],
    ["Bumps `@types/node`", "<p>Bumps <code>@types/node</code></p>"],
    ["This fixes a crash in snake_case_names", "<p>This fixes a crash in snake_case_names</p>"],
    ["```java\n@Override\n```", '<pre><code class="language-java">@Override\n</code></pre>'],
    ["```\n#[no_std]\nruns-on: x\n```", "<pre><code>#[no_std]\nruns-on: x\n</code></pre>"],
    ["See [the docs](https://e.test)", "<p>See the docs</p>"],
    ["See https://e.test/a", "<p>See <code>https://e.test/a</code></p>"],
    ["<!-- Describe the change. -->\nDone", "<p>Done</p>"],
    ["- [x] Tested", '<ul>\n<li><input type="checkbox" disabled="" /> Tested</li>\n</ul>'],
    ["```mermaid\ngraph\n```", "<pre><code>graph\n</code></pre>"],
    ["修正 👩‍💻 می‌شود", "<p>修正 👩‍💻 می‌شود</p>"],
  ])("renders %j in the description", (markdown, html) => {
    expect(renderDescription(markdown)).toBe(`<blockquote>\n${html}\n</blockquote>`);
  });

  it.each([
    "fix: accept enabled/disabled in BOOL",
    "fix(parser)!: handle Optional<bool>",
    "chore(deps): bump @types/node from 25 to 26",
    "Pin left-pad@1.3.0",
    "Fixes a crash on empty input (#12)",
  ])("keeps the title %j", (title) => {
    expect(sanitizeTitle(title, REPOSITORY)).toBe(title);
  });

  it.each(["fix(#12): accept empty input", "fix: #12 crashes"])("keeps the commit type of %j", (title) => {
    expect(sanitizeTitle(title, REPOSITORY)).toBe(title.replace("#", "#\u2060"));
  });

  it.each([
    "price*count*2",
    "src/*.js and lib/*.js",
    "src/**/*.ts and test/**/*.ts",
    "HEAD~1..HEAD~2",
    "Calls __init__",
  ])("keeps the markers of %j in the commit", (text) => expect(renderCommit(text)).toBe(text));

  it("becomes a wrapped plain-text commit body", () => {
    const markdown = `## Why\n\n**Optional<bool>** ${"was wrong. ".repeat(7)}\n\n- Bump \`@types/node\`\n\n\`\`\`yaml\nruns-on: x\n\`\`\`\n\nNote: a_b fixes a crash.`;
    expect(renderCommit(markdown)).toBe(
      [
        "Why",
        "Optional<bool> was wrong. was wrong. was wrong. was wrong. was wrong.\nwas wrong. was wrong.",
        "- Bump `@types/node`",
        "    runs-on: x",
        "Note: a_b fixes a crash.",
      ].join("\n\n"),
    );
  });

  it("cuts a long title between words", () => {
    expect(sanitizeTitle("alphabet ".repeat(40), REPOSITORY)).toBe(`${"alphabet ".repeat(28).trim()}…`);
  });
});

it.each([
  ["nested quotes", ">".repeat(12_000)],
  ["nested lists", "- ".repeat(6000)],
  ["nested emphasis", `${"*".repeat(1500)}a${"*".repeat(1500)}`],
  ["escapes", "<".repeat(100_000)],
  ["short lines", "a\n".repeat(100_000)],
])("keeps %s within the description's limit", (_name, markdown) => {
  expect(renderAgentMarkdown(markdown).length).toBeLessThan(40_000);
});

describe("hostile text", () => {
  // prettier-ignore
  const fragment = fc.constantFrom(
    "<img src=x>", "<details>", "</blockquote>", "<a href='//e.test'>", "<!--", "-->", "<![CDATA[", "<?",
    "<!-- /loopwright -->", "<!-- /loopwright:change -->", "<!-- loopwright:evidence -->", "&lt;!-- loopwright --&gt;",
    "![a](//e.test)", "[a](//e.test)", "[r]", "![r]", "\n[r]: https://e.test\n", "[^n]", "\n[^n]: @octocat\n",
    "<https://e.test>", "https://e.test", "https&#58;//e.test", "www.e.test", "a@e.test", "[", "]", "(", ")", "!",
    "@", "octocat", "@octocat", "@acme/admins", "`@octocat`", "&#64;octocat", "&commat;", "\\@octocat", "@\u200boctocat",
    "fixes", "Closes:", "reſolved", "fi\u00adxes", "&#102;ixes", "**fixes**", "#1", " #1", "&num;1", "GH-1", " acme/app#1",
    " https://github.com/acme/app/issues/1", "`fixes #1`", "fixes\n#1",
    "[skip ci]", "`[ci skip]`", "[skip", " ci]", "[skip **ci**]", "[no ci]", "[actions skip]", "\nskip-checks: true",
    "\nRelease-As: 9.0.0", "\n**Release-As**: 9", "\nCo-authored-by: a <a@e.test>", "\nLoopwright-Run: x", "\nChange-Id: 1",
    "\nBREAKING CHANGE: x", "BEGIN_COMMIT_OVERRIDE", "\n- [x] ", "\n1. [X] ", "[x] ", "[!NOTE]", ":shipit:", "$x$",
    "`", "``", "\n```\n", "\n```mermaid\n", "\n~~~", "|", "\n|a|b|\n|-|-|\n|", "\\", "\n", "\n\n", "\r", "\n# ", "\n- ", "\n> ",
    "\n===", "\n---\n", "*", "**", "_", "~~", "\n    ", " ", "\t", "x", "&#10;", "&#x202e;",
    "\u202e", "\u2028", "\u2060", "\u00a0", "\0", "\u001b[31m", "\u{e0041}", "\ud83d",
  );
  const hostileText = fc.string({ unit: fragment, maxLength: 10 });
  const RAW_DIRECTIVE_PATTERN =
    /\b(close[sd]?|fix(e[sd])?|resolve[sd]?):?\s+(\S*#\d|GH-\d|https:\/\/)|\[(skip ci|ci skip|no ci|actions skip)\]|(skip-checks|release-as|co-authored-by|loopwright-run|breaking change):|BEGIN_COMMIT_OVERRIDE|<!--|(?![\n\t])[\p{Cc}\p{Cs}\u202e\u2028\u{e0041}]/iu;
  const PLAIN_LINK_PATTERN = /(?<![a-z\d])@(octocat(?![\w-]*\/)|acme\/)|:\/\/|www\./i;
  const ALLOWED_TAG_PATTERN =
    /<\/?(p|h[3-6]|ul|ol|li|em|strong|del|code|pre|blockquote|table|thead|tbody|tr|th|td)>|<br \/>|<ol start="\d+">|<code class="language-(?!mermaid")[\w+-]+">|<input type="checkbox" disabled="" \/>/g;

  it("renders as one quote of allowed elements, with no mention, reference or directive", async () => {
    const property = fc.property(hostileText, (text) => {
      const markdown = renderAgentMarkdown(text);
      const html = renderHtml(`${markdown}\n\n## Evidence`);
      expect(markdown).toMatch(/^(>.*(\n|$))*$/);
      expect(markdown).not.toMatch(RAW_DIRECTIVE_PATTERN);
      expect(html).toMatch(/(^|<\/blockquote>\n)<h2>Evidence<\/h2>$/);
      expect(html.replace(ALLOWED_TAG_PATTERN, "")).toMatch(/^[^<]*<h2>Evidence<\/h2>$/);
      expect(html.replace(/<code[^]*?<\/code>/g, " ")).not.toMatch(/@\w|#\d|GH-\d|:shipit:|\[!NOTE/);
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("leaves no directive, mention or link in a commit message, even from a client that sanitises nothing", async () => {
    const property = fc.property(hostileText, hostileText, fc.boolean(), (title, body, isRaw) => {
      const commitBody = isRaw ? renderCommitBody(body, REPOSITORY) : renderCommit(body);
      const message = `${sanitizeTitle(title, REPOSITORY)}\n\n${commitBody}`;
      expect(message).not.toMatch(RAW_DIRECTIVE_PATTERN);
      expect(message).not.toMatch(PLAIN_LINK_PATTERN);
      expect(commitBody).not.toMatch(/^(\w+(-\w+)+:|---)/m);
    });
    await fc.assert(property, { seed: 1, numRuns: 600 });
  });

  it("gives a one-line title that the endpoint's second pass leaves unchanged", async () => {
    const property = fc.property(fc.string({ unit: fragment, maxLength: 60, size: "max" }), (text) => {
      const title = sanitizeTitle(text, REPOSITORY);
      expect(title).toMatch(/^\P{Cc}{0,256}$/u);
      expect(title).not.toMatch(PLAIN_LINK_PATTERN);
      expect(sanitizeTitle(title, REPOSITORY)).toBe(title);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("adds no trailer that git parses", () => {
    const body = renderCommit("Done.\n\nChange-Id: 1\nSigned-off-by: a <a@e.test>\n\n\\---");
    const input = `Title\n\n${body}\n\nLoopwright-Run: 1\n`;
    expect(execFileSync("git", ["interpret-trailers", "--parse"], { input, encoding: "utf8" })).toBe(
      "Loopwright-Run: 1\n",
    );
  });
});
