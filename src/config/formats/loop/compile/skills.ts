import { posix } from "node:path";
import { quoteShellWord } from "../../../../util/shell.ts";
import type { RuntimeSetup } from "../../../../core/runtime.ts";
import { HOME } from "../../../../sandbox/restrictions.ts";
import { listItemsWithPointers } from "../../../document/config-document.ts";
import { findScriptsInArgv } from "../../../resolve/protected-files.ts";
import { validatePathsCommitted } from "../../../resolve/uncommitted-files.ts";
import { truncateName } from "../diagnostic-collector.ts";
import { parseInitCommand, type DefaultSkill } from "../sections/default-skills.ts";
import { validateSkillName } from "../sections/skills.ts";
import { reportRunBlocker, type LoopCompileContext } from "./context.ts";
import { IdAllocator } from "./id-allocator.ts";
import { toRepositoryPath, resolveLoopPath } from "./paths.ts";

const SANDBOX_SKILLS_DIRECTORY = `${HOME}/skills`;
const LOCAL_SKILLS_DIRECTORY = ".claude/skills";

export interface SkillInstallPlan {
  setup: RuntimeSetup | null;
  /** Maps each skill name to its directory in the sandbox. */
  directories: Map<string, string>;
  /** The repository directories that skills are copied from. */
  sources: string[];
}

/**
 * Plans the installation of `default_skills`, and of the repository's skills that nodes name. The setup script is
 * hashed.
 */
export async function buildSkillInstallPlan(context: LoopCompileContext): Promise<SkillInstallPlan> {
  const { loop, nodes, collector, request } = context;
  const lines: string[] = [];
  const sources: string[] = [];
  const directories = new Map<string, string>();
  const ids = new IdAllocator("skill");
  const addInstallCommands = (name: string, fetchArgv: string[], initArgv: string[]): void => {
    const directory = `${SANDBOX_SKILLS_DIRECTORY}/${ids.getId(name)}`;
    directories.set(name, directory);
    lines.push(formatShellLine([...fetchArgv, directory]));
    // `env` looks the program up in PATH, so it is never run as a shell builtin.
    if (initArgv.length > 0)
      lines.push(`(cd ${directory} && ${formatShellLine(["env", "--", ...initArgv])})`);
  };
  const addLocalSkill = async (
    pointer: string,
    name: string,
    source: string,
    initArgv: string[],
  ): Promise<void> => {
    const requiredPaths = {
      declaredFiles: [`${source}/SKILL.md`],
      executedFiles: findScriptsInArgv(initArgv, source),
      directories: [source],
    };
    for (const { severity, code, message } of await validatePathsCommitted(requiredPaths, request))
      collector[severity](code, pointer, message);
    sources.push(source);
    addInstallCommands(name, ["cp", "-R", "--", `${source}/.`], initArgv);
  };

  for (const [pointer, skill] of listItemsWithPointers("/default_skills", loop.default_skills)) {
    if (skill.source === "github")
      addInstallCommands(
        skill.name,
        ["git", "clone", "--quiet", "--depth=1", "--", skill.url?.trim() ?? ""],
        parseInitCommand(skill),
      );
    const source = skill.source === "local" ? await resolveDeclaredSource(context, pointer, skill) : null;
    if (source) await addLocalSkill(pointer, skill.name, source, parseInitCommand(skill));
  }
  const searchesRepository = loop.skills.acquisition_order.includes("installed");
  const declared = new Set(
    loop.default_skills.filter(({ source }) => source !== "marketplace").map(({ name }) => name),
  );
  const searchedNames = new Set<string>();
  for (const [pointer, name] of nodes.flatMap((node) =>
    listItemsWithPointers(`${node.pointer}/skills`, node.skills),
  )) {
    if (declared.has(name) || directories.has(name) || validateSkillName(name)) continue;
    const searchPaths =
      searchesRepository && !searchedNames.has(name) ? listSkillSearchPaths(context, name) : [];
    searchedNames.add(name);
    const source = await findDirectoryWithManifest(context, searchPaths);
    if (source) await addLocalSkill(pointer, name, source, []);
    else
      collector.warn(
        "CAPABILITY_UNSUPPORTED",
        pointer,
        `This entry has no effect, since the skill is not installed. Declare it with a \`github\` or \`local\` source in \`default_skills\`${searchesRepository ? `, or commit it as ${LOCAL_SKILLS_DIRECTORY}/${name}/SKILL.md` : ""}.`,
      );
  }
  const run = [`mkdir -p ${SANDBOX_SKILLS_DIRECTORY}`, ...lines].join(" &&\n");
  return {
    setup: lines.length > 0 ? { run, rerunOn: [], installsSkills: true } : null,
    directories,
    sources,
  };
}

async function resolveDeclaredSource(
  context: LoopCompileContext,
  pointer: string,
  { name, url }: DefaultSkill,
): Promise<string | null> {
  if (validateSkillName(name)) return null;
  const declaredPath = url === undefined ? undefined : resolveLoopPath(context, `${pointer}/url`, url.trim());
  if (declaredPath === null) return null;
  const searchPaths = declaredPath === undefined ? listSkillSearchPaths(context, name) : [declaredPath];
  const source = await findDirectoryWithManifest(context, searchPaths);
  if (source) return source;
  reportRunBlocker(
    context,
    "CONFIG_REFERENCE",
    pointer,
    `The repository has no skill in ${truncateName(searchPaths.join(" or ")) || "a directory below its root"}. Commit the skill there, with a SKILL.md, or set \`url\` to its directory.`,
  );
  return null;
}

function listSkillSearchPaths({ loop, directory }: LoopCompileContext, name: string): string[] {
  const searchPaths = [
    ...[LOCAL_SKILLS_DIRECTORY, loop.skills.quarantine_dir].map((parent) =>
      toRepositoryPath(directory, posix.join(parent, name)),
    ),
    toRepositoryPath("", posix.join(LOCAL_SKILLS_DIRECTORY, name)),
  ];
  return [...new Set(searchPaths)].filter((path) => path !== null);
}

async function findDirectoryWithManifest(
  { request }: LoopCompileContext,
  searchPaths: readonly string[],
): Promise<string | null> {
  const subdirectories = searchPaths.filter(Boolean);
  const manifests = await Promise.all(
    subdirectories.map((path) => request.repository.readFile(`${path}/SKILL.md`)),
  );
  return subdirectories.find((_, index) => manifests[index]) ?? null;
}

function formatShellLine(argv: readonly string[]): string {
  return argv.map((word) => (/^[\w./:=-]+$/.test(word) ? word : quoteShellWord(word))).join(" ");
}
