/** `owner/name`. GitHub allows no name that ends in `.git`. */
export const REPOSITORY_PATTERN = /^\w[\w.-]*\/(?!\.\.?$|.*\.git$)[\w.-]+$/;

/** Returns true if `name` passes the rules of `git check-ref-format --branch`. */
export function isBranchName(name: string): boolean {
  return !/[\p{Cc}\p{Cs} ~^:?*[\\]|\.\.|@\{|^-|(^|\/)(\.|\/|$)|\.lock(\/|$)|\.$/u.test(name);
}

const BRANCH_NAME_REMEDY = "Use letters, digits, `-`, `_` and single `/` or `.`";

/** Returns an error message with a remedy if `name` is not a valid branch name, and otherwise null. */
export function validateBranchName(name: string): string | null {
  if (name.startsWith("refs/")) return "Use the short branch name, such as main, with no `refs/heads/`.";
  return isBranchName(name)
    ? null
    : `This is not a valid git branch name. ${BRANCH_NAME_REMEDY}, and no wildcard.`;
}

export function validateBranchPrefix(prefix: string): string | null {
  return prefix && isBranchName(`${prefix}run`)
    ? null
    : `This is not a valid prefix for a git branch name. ${BRANCH_NAME_REMEDY}, as in loopwright/.`;
}
