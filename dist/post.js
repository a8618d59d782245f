const code = await (await import("./index.js")).post();
for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
process.exit(code);
