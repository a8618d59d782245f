import { describe, expect, it } from "vitest";
import { bash, done } from "../helpers/model.ts";
import { ANSWER, startRecoveryFixture } from "./recovery-fixture.ts";

const FIX_COMMAND = `printf '${ANSWER}' > src/answer.json; echo helper > src/helper.js`;
const FILL_BUILD_COMMAND = "mkdir build; truncate -s 22M build/a build/b build/c";

describe("new files that exceed a limit", () => {
  it("are named in a finding, and the new source file is published", async () => {
    await using fixture = await startRecoveryFixture({
      turns: [bash(`${FIX_COMMAND}; ${FILL_BUILD_COMMAND}`), done(), done()],
    });
    expect((await fixture.cli("run")).status).toBe("completed");
    expect(fixture.model.requests.at(-1)!.text).toMatch(/files_refused.*build\/ \(3 files, 66\.0 MiB\)/);
    expect(fixture.github.getPublishedCommit().read("src/helper.js").toString()).toBe("helper\n");
  });

  it("do not cause the loss of the new source file when the run is killed and resumed", async () => {
    // The agent may submit before the first save ends, and is then asked once more.
    const turns = [bash(`${FIX_COMMAND}; ${FILL_BUILD_COMMAND}`), bash("rm -rf build"), done(), done()];
    await using fixture = await startRecoveryFixture({ turns });
    await fixture.cli("run", [], { KILL_AT: "after work_saved" });
    expect((await fixture.cli("resume")).status).toBe("completed");
    expect(fixture.model.requests.at(-1)!.text).toMatch(/could not be saved.*build\//);
    expect(fixture.github.getPublishedCommit().read("src/helper.js").toString()).toBe("helper\n");
  });

  it("are reported to an agent that had submitted before the kill", async () => {
    const script = `${FIX_COMMAND}; truncate -s 33M src/large; touch "src/$(printf 'caf\\351')"`;
    await using fixture = await startRecoveryFixture({ turns: [bash(script), done(), done()] });
    await fixture.cli("run", [], { KILL_AT: "before agent_finished" });
    expect((await fixture.cli("resume")).status).toBe("completed");
    expect(fixture.model.requests.at(-1)!.text).toMatch(
      /could not be saved.*not UTF-8.*src\/large: the file is larger/,
    );
  });
});
