/** Matches `$$`, `${NAME}`, or the start of any other command substitution or parameter expansion. */
const TOKEN_PATTERN = /\$(?:(\$)|\{([A-Za-z_]\w*)\}|[({])/g;

export const CREDENTIAL_TEMPLATE_POINTER_PATTERN = /^\/spec\/credentials\/\d+\/template$/;

export function listTemplateVariables(template: string): string[] {
  return [...new Set([...template.matchAll(TOKEN_PATTERN)].flatMap(([, , name]) => name ?? []))];
}

export function validateTemplateSyntax(template: string, isCredential: boolean): string | null {
  if (isCredential && template.startsWith("!"))
    return "A template that starts with `!` is never run. Put the secret in an environment variable, and write ${NAME}.";
  const token = [...template.matchAll(TOKEN_PATTERN)].find(([, dollar, name]) => !dollar && !name)?.[0];
  if (token === "$(")
    return "`$(` is never run. Put the value in an environment variable and write ${NAME}, or write `$$(` for the literal characters.";
  if (token && template.includes("${{"))
    return "GitHub expands `${{ }}` only in a workflow. Pass the value there under the step's `env`, and write ${NAME} here, or `$${{` for the literal characters.";
  return token
    ? "Only ${NAME} is expanded, with no default or other operator. Write `$${` for the literal characters."
    : null;
}

/** Expands `template` in one pass, so that a variable's value is never treated as a template. */
export function expandEnvTemplate(template: string, getValue: (name: string) => string): string {
  return template.replace(
    TOKEN_PATTERN,
    (_, dollar: string | undefined, name: string) => dollar ?? getValue(name),
  );
}
