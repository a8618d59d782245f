import { computeSha256 } from "../util/hash.ts";

/** Converts a loop's `name` to a slug that is valid in branch names and comment commands. */
export function toTaskName(name: string): string {
  const normalized = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = normalized
    .replace(/[^a-z0-9]+/g, (separator) => (/^[._]$/.test(separator) ? separator : "-"))
    .slice(0, 56)
    .replace(/^[._-]|[._-]$/g, "");
  // Append a hash, or two names that differ only in dropped characters would share a pull request.
  const isLossy = slug === "" || normalized.length > 56 || /[^\P{L}a-z]/u.test(normalized);
  return isLossy ? `${slug || "loop"}-${computeSha256(name).slice(0, 7)}` : slug;
}
