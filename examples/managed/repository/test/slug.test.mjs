import assert from "node:assert/strict";
import { test } from "node:test";
import { slug } from "../src/slug.mjs";

test("joins every word", () => assert.equal(slug("Ready for Review"), "ready-for-review"));
test("drops punctuation", () => assert.equal(slug("Hello, world!"), "hello-world"));
