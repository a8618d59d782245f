import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/total.js";

test("counts each item as often as it was bought", () => assert.equal(total([{ price: 3, quantity: 2 }]), 6));
