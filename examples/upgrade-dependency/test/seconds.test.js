import assert from "node:assert/strict";
import { test } from "node:test";
import { seconds } from "../src/seconds.js";

test("reads minutes", () => assert.equal(seconds("2m"), 120));
