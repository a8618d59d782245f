import assert from "node:assert/strict";
import { test } from "node:test";
import * as colors from "../src/colors.mjs";

test("every color is a hex triplet", () => {
  for (const value of Object.values(colors)) assert.match(value, /^#[0-9a-f]{6}$/);
});
