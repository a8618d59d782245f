// Reads JUnit XML. The format has no specification, so this follows what common tools write.
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { WORK_TREE } from "../../../sandbox/restrictions.ts";
import { InvalidReportError, type TestCase, type TestReport, type TestStatus } from "../report.ts";
import { createProblem, exceedsCount, findLocation, toRepositoryPath } from "./problems.ts";
import { createOversizedError } from "./written-files.ts";

/** Bounds the memory of the document tree. */
const MAX_TAG_COUNT = 2_000_000;
const MAX_SUITE_DEPTH = 100;
const COLOUR_SEQUENCE_PATTERN = /(?:[^\t\n\r -\uffff]|&#27;|&#x1b;)\[[\d;]{0,30}m/gi;
/** Characters that XML forbids but that tools copy from the tests' output, literally or as references. */
const FORBIDDEN_CHARACTER_PATTERN =
  /[^\t\n\r -\ufffd]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]|5[5-7]\d{3});|&#x0*(?:[0-8bcef]|1[\da-f]|fff[ef]|d[89a-f][\da-f]{2});/gi;

/** A `<testcase>`, or an `<error>` or `<failure>` directly in a suite, which has no `name`. */
export interface JunitCase {
  /** The names of the enclosing `<testsuite>` elements, outermost first. */
  groups: string[];
  className: string;
  name: string;
  file: string | null;
  line: string | undefined;
  status: TestStatus;
  message: string;
}

/** Returns the report in `text`. `path` is for error messages. Throws an InvalidReportError. */
export function parseJunitReport(text: string, path: string): TestReport {
  const report: TestReport = { runner: "JUnit XML", tests: [], errors: [], isComplete: true };
  for (const junitCase of parseJunitCases(text, path)) {
    const { name, message } = junitCase;
    const test = toTestCase(junitCase);
    if (test.problem && isSuiteError(junitCase))
      report.errors.push({
        ...test.problem,
        suite: message.startsWith("collection failure") ? name : test.suite,
      });
    // pytest writes a nameless <testcase> for the test during which it was told to exit.
    else if (name === "") report.isComplete = false;
    else report.tests.push(test);
  }
  return report;
}

/** Returns true for the pseudo-tests with which pytest, Go's converters and Vitest report a suite that did not load. */
function isSuiteError({ status, name, className, groups, message }: JunitCase): boolean {
  if (status !== "failed") return false;
  if (["", "[build failed]", "TestMain"].includes(name) || message.startsWith("collection failure"))
    return true;
  return name === className && name === groups[0] && /\.[cm]?[jt]sx?$/.test(name);
}

function toTestCase({ groups, className, name, file, line, status, message }: JunitCase): TestCase {
  const suite = file ?? groups[0] ?? className;
  const isClassRedundant = groups.includes(className) || name.startsWith(className);
  const qualifiers = [...groups, ...(isClassRedundant ? [] : [className])].filter((part) => part !== suite);
  const test: TestCase = {
    suite,
    file: file ?? (/^\S+\.[cm]?[jt]sx?$/.test(suite) ? toRepositoryPath(suite) : null),
    name: [...qualifiers, name].join(" > "),
    title: getTitle(name),
    status,
  };
  if (status === "passed") return test;
  const location = findLocation(message) ?? (file && line ? `${file}:${line}` : null);
  return { ...test, problem: createProblem(message, location) };
}

/** Returns `name` without enclosing groups, and without the parameters that follow a function's name. */
function getTitle(name: string): string {
  return /^[\w$]+(?=[[({])/.exec(name)?.[0] ?? name.split(" > ").at(-1) ?? name;
}

/** Returns the test cases in `text`. `path` is for error messages. Throws an InvalidReportError. */
export function parseJunitCases(text: string, path: string): JunitCase[] {
  const cases: JunitCase[] = [];
  const visitSuite = (suite: XmlElement, outerGroups: string[], outerFile: string | undefined): void => {
    if (outerGroups.length > MAX_SUITE_DEPTH)
      throw createOversizedError(path, `${MAX_SUITE_DEPTH} nested suites`);
    // unittest-xml-reporting appends a timestamp to the name.
    const name = normalizeName(suite.attributes.name).replace(/-\d{14}$/, "");
    const groups = suite.name === "testsuite" && name !== "" ? [...outerGroups, name] : outerGroups;
    const file = suite.attributes.file ?? outerFile;
    for (const child of listChildElements(suite)) {
      if (isSuite(child)) visitSuite(child, groups, file);
      else if (child.name === "testcase" || isFailure(child)) cases.push(parseCase(child, groups, file));
    }
  };
  visitSuite(parseRoot(text, path), [], undefined);
  return cases;
}

function parseCase(element: XmlElement, groups: string[], suiteFile: string | undefined): JunitCase {
  const { name, classname, file = suiteFile, line, status: declaredStatus = "" } = element.attributes;
  const children = isFailure(element) ? [element] : listChildElements(element);
  const skip = children.find((child) => child.name === "skipped");
  // node:test gives a todo test that fails both elements.
  const failure = skip?.attributes.type === "todo" ? undefined : children.find(isFailure);
  const isSkipped = skip !== undefined || /^(?:notrun|disabled|skipped)$/.test(declaredStatus);
  const summary = (failure ?? skip)?.attributes.message ?? "";
  const details = (failure ?? skip)?.text.trim() ?? "";
  return {
    groups,
    className: normalizeName(classname),
    name: normalizeName(name),
    file: file ? toRepositoryPath(file) : null,
    line,
    status: failure ? "failed" : isSkipped ? "skipped" : "passed",
    message: details.includes(summary) ? details : `${summary}\n${details}`,
  };
}

function parseRoot(text: string, path: string): XmlElement {
  const createError = (cause: string): InvalidReportError =>
    new InvalidReportError(
      `The test report ${path} is not valid JUnit XML: ${cause}. Make sure that the runner writes the whole file, and that nothing else writes to it.`,
    );
  if (exceedsCount(text, "<", MAX_TAG_COUNT)) throw createOversizedError(path, `${MAX_TAG_COUNT} tags`);
  let document;
  try {
    // The parser never loads a DTD or expands its entities.
    document = parseXml(removeForbiddenCharacters(text).trimStart(), {
      preserveDocumentType: true,
    });
  } catch (error) {
    const cause =
      error instanceof RangeError ? "its elements are nested too deeply" : (error as Error).message;
    throw createError(cause.replace(/\n[^]*/, "").slice(0, 200));
  }
  if (document.children.some((node) => "internalSubset" in node && node.internalSubset))
    throw createError("it has a DTD, which is not supported");
  const { root } = document;
  if (root && isSuite(root)) return root;
  throw createError(`its root element is <${root?.name.slice(0, 100)}>, not <testsuites> or <testsuite>`);
}

function removeForbiddenCharacters(text: string): string {
  return text.replace(COLOUR_SEQUENCE_PATTERN, "").replace(FORBIDDEN_CHARACTER_PATTERN, "");
}

function normalizeName(name = ""): string {
  return name.replaceAll(`${WORK_TREE}/`, "").trim();
}

function listChildElements({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

function isSuite({ name }: XmlElement): boolean {
  return name === "testsuite" || name === "testsuites";
}

function isFailure({ name }: XmlElement): boolean {
  return name === "failure" || name === "error";
}
