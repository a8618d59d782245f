// Cron libraries accept names, seconds and macros, and fire when either day field matches. This dialect does not.

const CRON_FIELDS = [
  { name: "minute", min: 0, max: 59 },
  { name: "hour", min: 0, max: 23 },
  { name: "day of the month", min: 1, max: 31 },
  { name: "month", min: 1, max: 12 },
  { name: "day of the week", min: 0, max: 7 },
] as const;
const MAX_DAYS_BY_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** Returns the reason that `expression` would never fire, with the remedy, or null if it is valid. */
export function validateCronExpression(expression: string): string | null {
  const parts = expression.match(/\S+/g) ?? [];
  if (parts.length !== CRON_FIELDS.length)
    return `Expected five fields, but found ${parts.length}. Specify the minute, hour, day of the month, month and day of the week, as in \`30 4 * * 1\`.`;
  const fields = parseFields(parts);
  const errors = fields.filter((field) => typeof field === "string");
  if (errors.length > 0) return errors.join(" ");
  const [, , days = [], months = []] = fields as number[][];
  return months.some((month) => Math.min(...days) <= (MAX_DAYS_BY_MONTH[month - 1] ?? 0))
    ? null
    : "The day of the month does not exist in any of the listed months. Choose an earlier day.";
}

/** Returns the values that each field of `expression` matches. An invalid field matches none. */
export function parseCronExpression(expression: string): number[][] {
  return parseFields(expression.match(/\S+/g) ?? []).map((field) => (typeof field === "string" ? [] : field));
}

function parseFields(parts: readonly string[]): (number[] | string)[] {
  return CRON_FIELDS.map((field, index) => parseField(parts[index] ?? "", field));
}

/** Returns the values that the field `text` matches, or an error message. */
function parseField(text: string, { name, min, max }: (typeof CRON_FIELDS)[number]): number[] | string {
  const values = new Set<number>();
  for (const term of text.split(",")) {
    const label = `The ${name} "${term.slice(0, 40)}"`;
    const match = /^(?:\*|(\d+)(?:-(\d+))?)(?:\/(\d+))?$/.exec(term);
    if (!match)
      return `${label} cannot be parsed. Use numbers from ${min} to ${max}, \`*\`, lists, ranges and steps.`;
    const [, first, last, step] = match;
    const from = Number(first ?? min);
    const to = Number(last ?? (step ? max : (first ?? max)));
    if (from < min || Math.max(from, to) > max)
      return `${label} is out of range. Use a value from ${min} to ${max}.`;
    if (from > to) return `${label} is a descending range. Write two ranges with a comma between them.`;
    if (Number(step) === 0) return `${label} has a step of 0. Use a step of at least 1.`;
    for (let value = from; value <= to; value += Number(step ?? 1)) values.add(value);
  }
  return [...values];
}
