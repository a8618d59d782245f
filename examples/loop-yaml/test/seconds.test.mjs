import assert from "node:assert/strict";
import { test } from "node:test";
import { seconds } from "../src/seconds.mjs";

test("seconds reads each unit", () => {
  assert.deepEqual(["90s", "5m", "2h"].map(seconds), [90, 300, 7200]);
});
