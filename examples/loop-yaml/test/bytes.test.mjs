import assert from "node:assert/strict";
import { test } from "node:test";
import { bytes } from "../src/bytes.mjs";

test("bytes reads each unit", () => {
  assert.deepEqual(["512B", "4KiB", "3MiB"].map(bytes), [512, 4096, 3145728]);
});
