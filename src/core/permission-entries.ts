import { toCanonicalJson, computeDomainHash } from "../util/hash.ts";
import { pluralize } from "../util/text.ts";
import type { SignedEndpoint } from "./plan.ts";

/** One permission or obligation of a task. The entries of two versions are matched by `label`. */
export type PermissionEntry = { label: string } & (PermissionSet | PermissionLevel | PermissionValue);

/** Adding a member to `grants` widens the permissions, and so does removing one from `guards`. */
export interface PermissionSet {
  comparison: "grants" | "guards";
  members: string[];
  /** Returns true if `others` already imply `member`. By default only an equal member does. */
  isImplied?: (member: string, others: string[]) => boolean;
}

/** A higher `level` is more permissive. */
export interface PermissionLevel {
  comparison: "level";
  level: number;
  displayValue: string;
  /** A missing `check` is the weakest possible. A `budget` is reported for a new task too. */
  kind: "check" | "budget" | "other";
}

/**
 * An unordered value. Any change to an `exact` one may widen. An `informational` one guides the agent and
 * grants nothing.
 */
export interface PermissionValue {
  comparison: "exact" | "informational";
  value: string;
  /** Shown instead of a `value` that may be the operator's secret. */
  displayValue?: string;
}

export type PermissionRule<T> = (value: T, key: string) => PermissionEntry | PermissionEntry[];

/** Requires a rule for each field, so that a new field without a rule is a compile error. */
export type PermissionRules<T> = { [K in keyof T]-?: PermissionRule<T[K]> };

export const UNCLASSIFIED_LABEL = "Unclassified field";

/** Applies `rules` to the fields of `subject`. Any change to a field without a rule counts as widening. */
export function applyPermissionRules<T extends object>(
  subject: T,
  rules: PermissionRules<T>,
): PermissionEntry[] {
  const values = subject as Record<string, unknown>;
  const rulesByKey = rules as Record<string, PermissionRule<unknown>>;
  return [...new Set([...Object.keys(rules), ...Object.keys(subject)])].flatMap((key) =>
    Object.hasOwn(rulesByKey, key)
      ? (rulesByKey[key]?.(values[key], key) ?? [])
      : createGrantEntry(`${UNCLASSIFIED_LABEL} \`${key}\``, [serializeValue(values[key])]),
  );
}

/** The rule for a field that grants nothing, or that another field's entry covers. */
export const ignoreField = (): PermissionEntry[] => [];

export function createGrantEntry(
  label: string,
  members: (string | null | false)[],
  isImplied?: PermissionSet["isImplied"],
): PermissionEntry {
  return {
    label,
    comparison: "grants",
    members: members.filter((member) => typeof member === "string"),
    isImplied,
  };
}

export function createGuardEntry(
  label: string,
  members: (string | null | false)[],
  isImplied?: PermissionSet["isImplied"],
): PermissionEntry {
  return { ...createGrantEntry(label, members, isImplied), comparison: "guards" } as PermissionEntry;
}

export function createLevelEntry(
  label: string,
  level: number,
  displayValue?: string,
  kind: PermissionLevel["kind"] = "other",
): PermissionEntry {
  return {
    label,
    comparison: "level",
    level,
    displayValue: displayValue ?? level.toLocaleString("en-US"),
    kind,
  };
}

export function createExactEntry(label: string, value: unknown, displayValue?: string): PermissionEntry {
  return { label, comparison: "exact", value: serializeValue(value), displayValue };
}

export function createInformationalEntry(
  label: string,
  value: unknown,
  displayValue?: string,
): PermissionEntry {
  return { label, comparison: "informational", value: serializeValue(value), displayValue };
}

/** Returns a short hash that shows that `value` changed without revealing it. */
export function computeValueFingerprint(value: unknown): string {
  return computeDomainHash("loopwright.dev/fingerprint/v1", [value ?? null]).slice(0, 8);
}

/** Creates the rule for an unordered setting of `owner`. */
export function createSettingRule(owner: string): PermissionRule<unknown> {
  return (value, key) => createExactEntry(`\`${key}\` of ${owner}`, value);
}

/** Shown instead of text that may come from the registry. Text from the repository is visible in the diff. */
export function formatTextLength(text: string): string {
  return pluralize(text.length, "character");
}

export function createTextEntry(label: string, text: string): PermissionEntry {
  return createInformationalEntry(label, text, formatTextLength(text));
}

function serializeValue(value: unknown): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value) && value.every((member) => typeof member === "string" && !member.includes(",")))
    return value.join(", ") || "none";
  return value === null || value === undefined ? "none" : toCanonicalJson([value]).slice(1, -1);
}

export function formatDurationLimit(milliseconds: number): string {
  return milliseconds % 60_000 === 0
    ? pluralize(milliseconds / 60_000, "minute")
    : pluralize(milliseconds / 1000, "second");
}

/** Shows only the origin of `url`, since the report is public and the path or query may be secret. */
export function buildAddressEntries(label: string, url: string): PermissionEntry[] {
  const { origin, href } = URL.parse(url) ?? { origin: url, href: url };
  const displayValue = [origin, `${origin}/`].includes(href)
    ? origin
    : `${origin}/… (${computeValueFingerprint(href)})`;
  return [
    createGrantEntry("Endpoint", [displayValue]),
    createExactEntry(label, url, computeValueFingerprint(url)),
  ];
}

export function createCredentialEntry(ref: string | null): PermissionEntry {
  return createGrantEntry("Credential", [ref]);
}

/**
 * Also records the credential per `owner`, since two owners can swap credentials without changing the task's
 * set.
 */
export function createCredentialRule(owner: string): PermissionRule<string | null> {
  return (ref, key) => [createCredentialEntry(ref), createSettingRule(owner)(ref, key)].flat();
}

export function createSignedEndpointRules(owner: string): PermissionRules<SignedEndpoint> {
  const endpoint = `the endpoint of ${owner}`;
  return {
    id: createSettingRule(endpoint),
    url: (url) => buildAddressEntries(`Address of ${endpoint}`, url),
    signingCredentialRef: createCredentialRule(endpoint),
    authCredentialRef: createCredentialRule(endpoint),
    timeoutMs: createSettingRule(endpoint),
  };
}
