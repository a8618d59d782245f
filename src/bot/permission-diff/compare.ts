import type {
  PermissionLevel,
  PermissionSet,
  PermissionEntry,
  PermissionValue,
} from "../../core/permission-entries.ts";

export interface PermissionChange {
  /** `steers` is a change to the agent's prompts or to their order, which leaves its permissions unchanged. */
  effect: "widens" | "steers" | "narrows";
  /** The change's description, with identifiers in backticks. */
  description: string;
  before: string[];
  after: string[];
}

/** Returns the permission changes between two versions of a task. If `before` is null, every grant is new. */
export function diffPermissions(
  before: PermissionEntry[] | null,
  after: PermissionEntry[],
): PermissionChange[] {
  const oldEntries = indexByLabel(before ?? []);
  const newEntries = indexByLabel(after);
  const changes = [...new Set([...newEntries.keys(), ...oldEntries.keys()])].flatMap((label) => {
    const old = oldEntries.get(label);
    const current = newEntries.get(label);
    const entry = current ?? old;
    switch (entry?.comparison) {
      case "grants":
      case "guards":
        return compareMembers(
          label,
          entry,
          old as PermissionSet | undefined,
          current as PermissionSet | undefined,
        );
      case "level":
        return compareLevels(
          label,
          before === null,
          old as PermissionLevel | undefined,
          current as PermissionLevel | undefined,
        );
      default:
        return compareValues(
          label,
          old as PermissionValue | undefined,
          current as PermissionValue | undefined,
        );
    }
  });
  return before
    ? changes
    : changes.map((change) => ({ ...change, description: change.description.replace(/ added$/, "") }));
}

/**
 * Merges the sets that share a label. Other duplicate labels get a numeric suffix, so that no entry hides
 * another.
 */
function indexByLabel(entries: PermissionEntry[]): Map<string, PermissionEntry> {
  const entriesByLabel = new Map<string, PermissionEntry>();
  for (const entry of entries) {
    const existingEntry = entriesByLabel.get(entry.label);
    if (existingEntry && "members" in existingEntry && "members" in entry) {
      entriesByLabel.set(entry.label, { ...entry, members: [...existingEntry.members, ...entry.members] });
      continue;
    }
    let label = entry.label;
    for (let suffix = 2; entriesByLabel.has(label); suffix++) label = `${entry.label} (${suffix})`;
    entriesByLabel.set(label, entry);
  }
  return entriesByLabel;
}

function compareMembers(
  label: string,
  { comparison, isImplied }: PermissionSet,
  old: PermissionSet | undefined,
  current: PermissionSet | undefined,
): PermissionChange[] {
  const subtractMembers = (members: string[] = [], otherMembers: string[] = []): string[] =>
    [...new Set(members).difference(new Set(otherMembers))].filter(
      (member) => !isImplied?.(member, otherMembers),
    );
  const added = subtractMembers(current?.members, old?.members);
  const removed = subtractMembers(old?.members, current?.members);
  if (comparison === "grants" && added.length > 0 && removed.length > 0)
    return [{ effect: "widens", description: `${label} changed`, before: removed, after: added }];
  const additionEffect: PermissionChange["effect"] = comparison === "grants" ? "widens" : "narrows";
  const removalEffect: PermissionChange["effect"] = comparison === "grants" ? "narrows" : "widens";
  return [
    { effect: additionEffect, description: `${label} added`, before: [], after: added },
    { effect: removalEffect, description: `${label} removed`, before: removed, after: [] },
  ].filter(({ before, after }) => before.length + after.length > 0);
}

function compareLevels(
  label: string,
  isNewTask: boolean,
  old: PermissionLevel | undefined,
  current: PermissionLevel | undefined,
): PermissionChange[] {
  const createChange = (effect: PermissionChange["effect"], verb: string): PermissionChange[] => [
    {
      effect,
      description: `${label} ${verb}`,
      before: old ? [old.displayValue] : [],
      after: current ? [current.displayValue] : [],
    },
  ];
  const { kind } = current ?? old ?? {};
  if (!old || !current) {
    if (kind === "check") return old ? createChange("widens", "dropped") : createChange("narrows", "added");
    return isNewTask && kind === "budget" ? createChange("widens", "added") : [];
  }
  if (old.level === current.level) return [];
  return current.level < old.level
    ? createChange("narrows", kind === "check" ? "strengthened" : "lowered")
    : createChange("widens", kind === "check" ? "weakened" : "raised");
}

/**
 * Ignores a value that exists on one side only: it belongs to an added or removed item, which has its own
 * entry.
 */
function compareValues(
  label: string,
  old: PermissionValue | undefined,
  current: PermissionValue | undefined,
): PermissionChange[] {
  if (!old || !current || old.value === current.value) return [];
  return [
    {
      effect: current.comparison === "exact" ? "widens" : "steers",
      description: `${label} changed`,
      before: [old.displayValue ?? old.value],
      after: [current.displayValue ?? current.value],
    },
  ];
}
