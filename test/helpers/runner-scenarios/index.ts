import { CARGO_SCENARIOS } from "./cargo.ts";
import { GO_SCENARIOS } from "./go.ts";
import { MAVEN_SCENARIOS } from "./maven.ts";
import { PYTHON_SCENARIOS } from "./python.ts";

export const RUNNER_SCENARIOS = {
  python: PYTHON_SCENARIOS,
  go: GO_SCENARIOS,
  cargo: CARGO_SCENARIOS,
  maven: MAVEN_SCENARIOS,
};
