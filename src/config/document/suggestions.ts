import { closest, distance } from "fastest-levenshtein";
import { formatList } from "../../util/text.ts";

/** Returns the element of `choices` that `input` is probably a misspelling of. */
export function findClosestMatch(input: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const lowercaseInput = input.slice(0, 200).toLowerCase();
  const lowercaseChoices = choices.map((choice) => choice.toLowerCase());
  const match = closest(lowercaseInput, lowercaseChoices);
  return distance(lowercaseInput, match) <= Math.max(2, lowercaseInput.length / 3)
    ? choices[lowercaseChoices.indexOf(match)]
    : undefined;
}

/** Formats a hint that suggests the closest match for `input`, or lists `choices`. */
export function formatSuggestion(input: string, choices: readonly string[]): string {
  if (choices.length === 0) return "There are none.";
  const closestMatch = findClosestMatch(input, choices);
  return closestMatch === undefined
    ? `Choose from: ${formatList(choices, 12)}.`
    : `Did you mean "${closestMatch}"?`;
}
