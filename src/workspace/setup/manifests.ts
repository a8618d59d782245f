/** Globs of the files that determine what a setup installs. */
export const DEPENDENCY_MANIFESTS = [
  "package.json",
  "package-lock.json",
  "npm-shrinkwrap.json",
  "yarn.lock",
  "pnpm-{lock,workspace}.yaml",
  "bun.lock{,b}",
  "deno.{json,jsonc,lock}",
  "requirements*.txt",
  "requirements/*.txt",
  "pyproject.toml",
  "setup.cfg",
  "{uv,poetry,pdm}.lock",
  "Pipfile{,.lock}",
  "go.{mod,sum,work}",
  "Cargo.{toml,lock}",
  "Gemfile{,.lock}",
  "*.gemspec",
  "composer.{json,lock}",
  "pom.xml",
  "{build,settings}.gradle{,.kts}",
  "gradle.lockfile",
  "libs.versions.toml",
  "*.csproj",
  "packages.lock.json",
  "Directory.Packages.props",
  "mix.{exs,lock}",
  "pubspec.{yaml,lock}",
]
  .map((name) => `**/${name}`)
  // Only at the root: in a subdirectory, a setup.py is usually an ordinary module.
  .concat("setup.py");
