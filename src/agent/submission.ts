import { parseJsonWithRepair } from "@earendil-works/pi-ai";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { AgentOutcome, ChangeDescription } from "../core/outcome.ts";
import { MIB } from "../core/limits.ts";
import { quoteShellWord } from "../util/shell.ts";
import { truncateEnd, truncateMiddle } from "../util/text.ts";
import { runScript, toContainerPath } from "./tools/container.ts";
import type { ToolContext } from "./tools/tool.ts";

export interface SubmissionFile {
  path: string;
  text: string;
}

type Submission = Exclude<AgentOutcome, { status: "halted" }>;
type SubmissionFields = Record<string, unknown>;

const STATUSES = ["completed", "no_change", "failed", "blocked"] as const;
const STATUS_BY_VERDICT = new Map<unknown, string>([
  ["pass", "completed"],
  ["rework", "failed"],
  ["fail", "failed"],
  ["human", "blocked"],
]);
const OBJECT_START = /\{\s*"(?:version|status|summary|checks|reason|verdict|findings)"\s*:/g;
/** A review's findings have a `title` too, so only a task's object may start with these keys. */
const TASK_OBJECT_START = new RegExp(`${OBJECT_START.source}|\\{\\s*"(?:title|body)"\\s*:`, "g");
/** Each match of `OBJECT_START` may cost a pass over the whole string. */
const MAX_OBJECT_STARTS = 64;
const MAX_SUMMARY_LENGTH = 16_384;
const MAX_REPORT_LENGTH = 64_000;
const MAX_DESCRIPTION_LENGTHS = { title: 1024, body: 16_384 };

/** Returns a function that reads the submission file if the agent has changed it. Call this before any tool runs. */
export function watchSubmissionFile(context: ToolContext): () => Promise<SubmissionFile | null> {
  const path = context.submissionPath;
  if (path === null || !context.shell) return () => Promise.resolve(null);

  const quotedPath = quoteShellWord(toContainerPath(path));
  const script = `[ -f ${quotedPath} ] && head -c ${MIB} ${quotedPath} 2>/dev/null || :`;
  const readFile = async (): Promise<string> => (await runScript(context, script)).toString();
  // The base commit may have the file. It is read during the first model call, and a failure is rethrown below.
  const initialRead = readFile();
  initialRead.catch(() => undefined);
  return async () => {
    const initialText = await initialRead;
    const text = await readFile();
    return text === "" || text === initialText ? null : { path, text: context.vault.redactText(text) };
  };
}

/** Parses the agent's submission from its last `message` and from `file`. Throws if the two conflict. */
export function resolveSubmission(
  message: string,
  file: SubmissionFile | null,
  isReview: boolean,
): Submission {
  const fromMessage = parseSubmission(message, isReview);
  if (!file) return fromMessage;
  const fromFile = parseSubmission(file.text, isReview);
  if (fromFile.status === "malformed")
    return createMalformedSubmission(`In ${file.path}: ${fromFile.problem}`);
  if (
    fromMessage.status === "malformed" ||
    (fromMessage.status === fromFile.status && fromMessage.summary === fromFile.summary)
  ) {
    return { ...parseDescription({ ...fromMessage }), ...fromFile };
  }
  throw new DiagnosticError(
    "SUBMISSION_AMBIGUOUS",
    `The agent's last message (${fromMessage.status}) and ${file.path} (${fromFile.status}) hold different submissions. ` +
      "Have the prompt ask for only one of them, or set the submission path to null.",
  );
}

/** Returns the outcome of a step that ends with the free-text `report`, whose end may be a `{title, body}` object. */
export function resolveReport(report: string, isTask: boolean): Submission {
  const last = isTask ? findJsonObjects(report, TASK_OBJECT_START).at(-1) : undefined;
  // An object with other keys, or with prose after it, is data that the report shows.
  const isDescription =
    last &&
    Object.keys(last.fields).every((key) => Object.hasOwn(MAX_DESCRIPTION_LENGTHS, key)) &&
    /^(?:```)?$/.test(report.slice(last.end).trim());
  const description = isDescription ? parseDescription(last.fields) : {};
  const prose = isDescription
    ? report
        .slice(0, last.start)
        .trimEnd()
        .replace(/```(?:json)?$/, "")
    : report;
  const summary = prose.trim() || (description.body ?? description.title ?? "");
  return { status: "completed", summary: truncateMiddle(summary, MAX_REPORT_LENGTH), ...description };
}

/** Returns true if `text` has the start of a submission object with a status or verdict, valid or not. */
export function hasSubmissionSyntax(text: string): boolean {
  return text.search(TASK_OBJECT_START) >= 0 && /"(?:status|verdict)"\s*:/.test(text);
}

function parseSubmission(text: string, isReview: boolean): Submission {
  const objects = findJsonObjects(text, isReview ? OBJECT_START : TASK_OBJECT_START).map(
    ({ fields }) => fields,
  );
  const fields = objects.findLast((object) => "status" in object || (isReview && "verdict" in object));
  const submission = fields
    ? parseStatusAndSummary(fields)
    : createMalformedSubmission('There is no valid JSON object with a "status".');
  if (isReview) return submission;
  const invalidKey = Object.keys(MAX_DESCRIPTION_LENGTHS).find(
    (key) => typeof (fields?.[key] ?? "") !== "string",
  );
  return {
    ...(invalidKey ? createMalformedSubmission(`"${invalidKey}" must be a string.`) : submission),
    // A malformed submission keeps these, since its format repair may omit them.
    ...parseDescription(fields ?? objects.findLast((object) => "summary" in object) ?? {}),
  };
}

/** Omits a blank value, and the `...` of the prompt's example. */
function parseDescription(fields: SubmissionFields): ChangeDescription {
  const entries = Object.entries(MAX_DESCRIPTION_LENGTHS).flatMap(([key, maxLength]) => {
    const value = fields[key];
    return typeof value === "string" && /[^\s.]/.test(value)
      ? [[key, truncateEnd(value.trim(), maxLength)]]
      : [];
  });
  return Object.fromEntries(entries) as ChangeDescription;
}

function parseStatusAndSummary(fields: SubmissionFields): Submission {
  const statedStatus = fields.status ?? STATUS_BY_VERDICT.get(fields.verdict);
  const status = STATUSES.find((knownStatus) => knownStatus === statedStatus);
  if (!status) return createMalformedSubmission(`"status" must be one of ${STATUSES.join(", ")}.`);

  // The form with a `version` needs no summary.
  const summary = fields.summary ?? fields.reason ?? fields.title ?? ("version" in fields ? "" : null);
  if (typeof summary !== "string") return createMalformedSubmission('"summary" must be a string.');
  const findings = Array.isArray(fields.findings) ? fields.findings.map(describeFinding) : [];
  return { status, summary: truncateMiddle([summary, ...findings].join("\n").trim(), MAX_SUMMARY_LENGTH) };
}

/** Returns the outermost objects in `text` that look like a submission, ignoring surrounding prose and code fences. */
function findJsonObjects(
  text: string,
  startPattern: RegExp,
): { fields: SubmissionFields; start: number; end: number }[] {
  const objects: ReturnType<typeof findJsonObjects> = [];
  let end = 0;
  for (const { index } of [...text.matchAll(startPattern)].slice(-MAX_OBJECT_STARTS)) {
    if (index < end) continue;
    const json = sliceBalancedObject(text.slice(index));
    try {
      const fields = parseJsonWithRepair<SubmissionFields>(json);
      end = index + json.length;
      objects.push({ fields, start: index, end });
    } catch {
      // Prose can look like the start of an object.
    }
  }
  return objects;
}

function sliceBalancedObject(text: string): string {
  let depth = 0;
  let isInString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/gs)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && token === "{") depth += 1;
    else if (!isInString && token === "}" && (depth -= 1) === 0) return text.slice(0, index + 1);
  }
  return text;
}

function describeFinding(finding: unknown): string {
  if (typeof finding === "string") return `- ${finding}`;
  const { severity, path, line, title, evidence } = Object(finding) as SubmissionFields;
  const joinParts = (parts: unknown[], separator: string): string =>
    parts
      .filter((part) => typeof part === "number" || (typeof part === "string" && part !== ""))
      .join(separator);
  return `- ${joinParts([severity, joinParts([path, line], ":"), title, evidence], ": ")}`;
}

function createMalformedSubmission(problem: string): Submission {
  return { status: "malformed", problem };
}
