import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Creates a private temporary directory with `files`. Disposal removes it. */
export function createTempDirectory(files: Record<string, string | Buffer> = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "loopwright-test-")));
  writeFiles(path, files);
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

export function writeFiles(directory: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content, {
      mode: content.toString().startsWith("#!") ? 0o755 : 0o644,
    });
  }
}
