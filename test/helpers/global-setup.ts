import { assertBundleIsCurrent, installPackage } from "./dist.ts";

export function setup() {
  assertBundleIsCurrent();
  const installation = installPackage();
  process.env.LOOPWRIGHT_TEST_INSTALLATION = installation.path;
  return () => installation[Symbol.dispose]();
}
