import { createLocalSource } from "../../../workspace/sources/local.ts";

/** github.com, a data residency tenant, or an SSH alias such as `github.com-work` or `work`. */
const CLOUD_HOST_PATTERN = /(^|\.)github\.com(-|$)|\.ghe\.com$|^[^.]+$/i;

/** Returns true if `GITHUB_SERVER_URL`, or else the `origin` of the clone at `root`, is a GitHub Enterprise Server. */
export async function detectEnterpriseServer(root: string | null): Promise<boolean> {
  const source = root === null ? null : createLocalSource(root, process.env, new AbortController().signal);
  const host = URL.parse(process.env.GITHUB_SERVER_URL ?? "")?.hostname ?? (await source?.getOrigin())?.host;
  return host !== undefined && !CLOUD_HOST_PATTERN.test(host);
}
