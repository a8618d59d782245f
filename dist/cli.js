#!/usr/bin/env node
process.exitCode = await (await import("./index.js")).cli();
