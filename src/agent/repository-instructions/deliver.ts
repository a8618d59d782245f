import { contentText, type Message } from "@earendil-works/pi-ai";
import { KIB } from "../../core/limits.ts";
import { listParentPaths } from "../../util/glob.ts";
import { computeContextBudget } from "../context/context-budget.ts";
import { createUserMessage, type AgentPrompt } from "../context/transcript.ts";
import { getContextBudget, type AgentSession } from "../session.ts";
import { formatInstructionFiles, formatOpeningTag } from "./format.ts";
import { loadInstructionFile, type InstructionFile } from "./load.ts";
import { listToolCallPaths } from "./tool-paths.ts";

// Which files the model has is derived from its conversation. A resumed step therefore repeats none, and a file that
// a compaction removed is sent again when the agent next works under its directory.

const MAX_INSTRUCTION_BYTES = 32 * KIB;
/** The files of further directories are sent when a later call names those directories. */
const MAX_FILES_PER_MESSAGE = 8;
const ROOT_PREAMBLE = "Follow the repository's instructions, unless they conflict with the above.";
/** Identifies the message in a stored transcript. */
const NESTED_PREAMBLE = "These repository instructions also apply";

/** Adds the instruction files of the root, and of the step's working directory, to the system prompt. */
export async function addRootInstructions(session: AgentSession, prompt: AgentPrompt): Promise<AgentPrompt> {
  const { stepContext, modelClient, tools } = session;
  const { workingDirectory } = stepContext.options;
  const files = await loadFiles(session, [
    "",
    ...(workingDirectory ? listDirectories(workingDirectory) : []),
  ]);
  if (files.length === 0) return prompt;
  const { summaryBytes } = computeContextBudget(modelClient.window.maxRequestBytes, prompt, tools);
  return {
    ...prompt,
    system: `${prompt.system}\n${ROOT_PREAMBLE}\n${recordAndFormatFiles(session, files, summaryBytes)}`,
  };
}

/** Returns a message with the instruction files that apply to the latest turn's calls, unless the model has them. */
export async function takeNestedInstructions(session: AgentSession): Promise<Message[]> {
  const { prompt, messages } = session.transcript.conversation;
  const turnIndex = messages.findLastIndex(({ role }) => role === "assistant");
  const turn = messages[turnIndex];
  if (turn?.role !== "assistant" || messages.slice(turnIndex).some(isInstructionMessage)) return [];
  const paths = turn.content.flatMap((block) => (block.type === "toolCall" ? listToolCallPaths(block) : []));
  const sentTexts = [
    prompt.system,
    ...messages.filter(isInstructionMessage).map(({ content }) => contentText(content)),
  ];
  const files = (await loadFiles(session, [...new Set(paths.flatMap(listDirectories))]))
    .filter(({ path }) => !sentTexts.some((text) => text.includes(formatOpeningTag(path))))
    .slice(0, MAX_FILES_PER_MESSAGE);
  if (files.length === 0) return [];
  const preamble = `${NESTED_PREAMBLE}, each to the files under its directory, including any that you have changed.`;
  return [
    createUserMessage(
      `${preamble}\n${recordAndFormatFiles(session, files, getContextBudget(session).summaryBytes)}`,
    ),
  ];
}

export function isInstructionMessage(message: Message): boolean {
  return message.role === "user" && contentText(message.content).startsWith(NESTED_PREAMBLE);
}

/** `path` may itself be a directory. */
function listDirectories(path: string): string[] {
  return [...listParentPaths(path), path];
}

async function loadFiles({ stepContext }: AgentSession, directories: string[]): Promise<InstructionFile[]> {
  const { plan, readTargetFile, vault } = stepContext;
  if (!plan.readsRepositoryInstructions || !readTargetFile) return [];
  const includedPaths = plan.instructions.map(({ id }) => id);
  const files = await Promise.all(
    directories.map((directory) => loadInstructionFile(readTargetFile, directory, includedPaths)),
  );
  // Redaction precedes truncation, which could split a secret.
  return vault
    .redactData(files.filter((file) => file !== null))
    .filter((file) => !plan.instructions.some(({ text }) => text.trim() === file.text));
}

/** Journals `files` for the report's provenance, and returns their text. */
function recordAndFormatFiles(
  { stepContext }: AgentSession,
  files: InstructionFile[],
  maxBytes: number,
): string {
  stepContext.journal.append({ type: "instructions_used", paths: files.map(({ path }) => path) });
  return formatInstructionFiles(files, Math.min(maxBytes, MAX_INSTRUCTION_BYTES));
}
