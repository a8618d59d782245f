import { parse as parseToml } from "smol-toml";
import { JS_TOKEN, parseTokenTree, serializeTokens, type TokenNode } from "./token-tree.ts";

// Extracts the settings that decide which tests a build tool runs. A manifest without any gives an empty list.

const CARGO_TEST_SETTING =
  /^(package\.auto(tests|lib|bins)|(lib|bin\.[^.]*|example\.[^.]*)\.(test|doctest|harness)|lib\.path|test\..*|workspace\.(default-members|exclude)|profile\..*\.(debug-assertions|overflow-checks))$/;
const MAVEN_TEST_PROPERTY =
  /^(skip(Tests|ITs|Exec)?|maven\.(test|main)\..*|(surefire|failsafe)\.(?!.*version).*|(it\.)?test|groups|excludedGroups|testFailureIgnore|failIfNoTests|argLine|jacoco\.skip)$/i;

export function readCargoTestSettings(text: string): string[] {
  const flatten = (value: unknown, key: string): [string, unknown][] => {
    if (typeof value !== "object" || value === null) return [[key, value]];
    if (!Array.isArray(value))
      return Object.entries(value).flatMap(([name, child]) => flatten(child, key ? `${key}.${name}` : name));
    // A target is identified by its name, so that adding another does not move it.
    return value.flatMap((item: { name?: string } | string) =>
      typeof item === "object"
        ? flatten(item, `${key}.${item.name ?? ""}`)
        : [[key, item] as [string, unknown]],
    );
  };
  return flatten(parseToml(text), "")
    .filter(([key]) => CARGO_TEST_SETTING.test(key))
    .map((entry) => JSON.stringify(entry))
    .sort();
}

export function readMavenTestSettings(text: string): string[] {
  const xml = text.replace(/<!--[^]*?-->/g, "").replace(/\s*([<>])\s*/g, "$1");
  const listElements = (source: string, name: string): string[] =>
    source.match(new RegExp(`<(${name})(?: [^>]*)?>[^]*?</\\1>`, "g")) ?? [];
  const listSettings = (source: string): string[] => [
    ...listElements(source, "plugin")
      .filter((plugin) =>
        /surefire|failsafe|jacoco|<(skip(Main)?|test(In|Ex)cludes|failOnError)>/.test(plugin),
      )
      .map((plugin) => plugin.replace(/<version>[^<]*<\/version>/g, "")),
    ...listElements(source, "test(?:Source|Output)Directory|testResources"),
    ...listElements(source, "packaging").filter((element) => element.includes(">pom<")),
  ];
  const settings = listSettings(xml).join("");
  const listProperties = (source: string): string[] =>
    [
      ...listElements(source, "properties")
        .join("")
        .matchAll(/<([\w.-]+)(?: [^>]*)?>(?:<!\[CDATA\[[^]*?\]\]>|[^<])*<\/\1>/g),
    ]
      .filter(([, name = ""]) => MAVEN_TEST_PROPERTY.test(name) || settings.includes(`\${${name}}`))
      .map(([element]) => element);
  // Activating a profile applies the settings that the profile already has.
  const activations = listElements(xml, "profile")
    .filter((profile) => listSettings(profile).length + listProperties(profile).length > 0)
    .map((profile) => listElements(profile, "id|activation").join(""));
  return [...listSettings(xml), ...listProperties(xml), ...activations];
}

export function readGradleTestSettings(text: string): string[] {
  const listStatements = (nodes: readonly TokenNode[]): string[] => {
    const lines: TokenNode[][] = [];
    for (const [index, node] of nodes.entries()) {
      if (index === 0 || text.slice(nodes[index - 1]?.end, node.start).includes("\n")) lines.push([]);
      lines.at(-1)?.push(node);
    }
    return lines.flatMap((line) => {
      const header = serializeTokens(line.filter((node) => node.text !== "{"));
      return /^(test|testing|check)( \.|$)|^tasks\b.*\b[tT]est\b|excludedTaskNames/.test(header)
        ? serializeTokens(line)
        : line.flatMap((node) => (node.text === "{" ? listStatements(node.children ?? []) : []));
    });
  };
  return listStatements(parseTokenTree(text, JS_TOKEN).nodes);
}
