import { parseCronExpression } from "./cron.ts";

// Converts cron and interval triggers to the cron schedules that GitHub Actions supports.

export interface ActionsCron {
  cron: string;
  /** Why `cron` only approximates the trigger, or null if it is exact. */
  warning: string | null;
}

const MIN_INTERVAL_MINUTES = 5;
const MIN_INTERVAL_MESSAGE = `Actions starts a workflow at most every ${MIN_INTERVAL_MINUTES} minutes`;
const SECONDS_PER_DAY = 86_400;

/** Cron restarts at each hour, day or week, so only a period that divides one of those fires at equal intervals. */
const EXACT_PERIODS: [seconds: number, cron: string][] = [
  ...[5, 6, 10, 12, 15, 20, 30].map((minutes): [number, string] => [minutes * 60, `*/${minutes} * * * *`]),
  [3600, "0 * * * *"],
  ...[2, 3, 4, 6, 8, 12].map((hours): [number, string] => [hours * 3600, `0 */${hours} * * *`]),
  [SECONDS_PER_DAY, "0 0 * * *"],
  [7 * SECONDS_PER_DAY, "0 0 * * 1"],
];
/** These fire at unequal intervals, but are the closest available. */
const APPROXIMATE_PERIODS: typeof EXACT_PERIODS = [
  [2 * SECONDS_PER_DAY, "0 0 */2 * *"],
  [3.5 * SECONDS_PER_DAY, "0 0 * * 1,4"],
  [15 * SECONDS_PER_DAY, "0 0 1,16 * *"],
  [30 * SECONDS_PER_DAY, "0 0 1 * *"],
  [91 * SECONDS_PER_DAY, "0 0 1 */3 *"],
  [365 * SECONDS_PER_DAY, "0 0 1 1 *"],
];

export function convertIntervalToActionsCron(seconds: number): ActionsCron {
  const exact = EXACT_PERIODS.find(([period]) => period === seconds);
  if (exact) return { cron: exact[1], warning: null };
  const getDistance = ([period]: [number, string]): number =>
    Math.abs(Math.log(period / Math.max(1, seconds)));
  const [, cron] = [...EXACT_PERIODS, ...APPROXIMATE_PERIODS].reduce((closest, entry) =>
    getDistance(entry) < getDistance(closest) ? entry : closest,
  );
  return {
    cron,
    warning:
      seconds < MIN_INTERVAL_MINUTES * 60
        ? MIN_INTERVAL_MESSAGE
        : `Actions supports only cron, and no expression fires every ${seconds} seconds`,
  };
}

/** `expression` must have passed `validateCronExpression`. */
export function convertExpressionToActionsCron(expression: string): ActionsCron {
  const [minute, hour, day, month, weekday] = expression.trim().split(/\s+/);
  const [minutes = [], hours = [], days = [], , parsedWeekdays = []] = parseCronExpression(expression);
  // Actions does not accept 7 for Sunday.
  const weekdays = [...new Set(parsedWeekdays.map((value) => value % 7))].sort();
  const hasDays = days.length < 31;
  const hasWeekdays = weekdays.length < 7;
  // Actions cannot require both fields to match. Keeping the more selective one starts fewer extra runs.
  const keepsDays = hasDays && days.length / 31 <= weekdays.length / 7;
  const keptMinutes = enforceMinInterval(
    minutes,
    hours.some((value) => hours.includes((value + 1) % 24)),
  );
  const warnings = [
    keptMinutes.length < minutes.length && MIN_INTERVAL_MESSAGE,
    hasDays &&
      hasWeekdays &&
      "Actions fires when either the day of the month or the day of the week matches, not only when both do",
  ].filter(Boolean);
  return {
    cron: [
      keptMinutes.length === minutes.length
        ? minute
        : keptMinutes.length === 12 && keptMinutes[0] === 0
          ? "*/5"
          : keptMinutes.join(),
      hour,
      keepsDays ? day : "*",
      month,
      keepsDays || !hasWeekdays ? "*" : parsedWeekdays.includes(7) ? weekdays.join() : weekday,
    ].join(" "),
    warning: warnings.join(", and ") || null,
  };
}

/** Drops the `minutes` that are too close to the preceding one, which may be the last of the previous hour. */
function enforceMinInterval(minutes: readonly number[], hasAdjacentHours: boolean): number[] {
  const keptMinutes: number[] = [];
  for (const minute of minutes.toSorted((a, b) => a - b)) {
    const isBeforeFirst = hasAdjacentHours && (keptMinutes[0] ?? 60) + 60 - minute < MIN_INTERVAL_MINUTES;
    if (minute - (keptMinutes.at(-1) ?? -60) >= MIN_INTERVAL_MINUTES && !isBeforeFirst)
      keptMinutes.push(minute);
  }
  return keptMinutes;
}
