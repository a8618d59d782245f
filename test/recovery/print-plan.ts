// Prints the Plan of the working directory's config. `plan --json` prints a public shape, which has no digest.
import { parseArgs } from "node:util";
import { loadCliConfig } from "../../src/cli/load-config.ts";
import { Terminal } from "../../src/cli/terminal.ts";

const { values } = parseArgs({
  options: {
    registry: { type: "string" },
    "registry-sha256": { type: "string" },
    "publisher-url": { type: "string" },
  },
});
const options = {
  registry: values.registry,
  registrySha256: values["registry-sha256"],
  publisherUrl: values["publisher-url"],
};
const { plan } = await loadCliConfig(options, "checked", new Terminal(true));
console.log(JSON.stringify(plan));
