if (parseInt(process.versions.node) < 24) {
  console.error("Loopwright needs Node 24 or later, but this is Node " + process.versions.node + ". Get one from https://nodejs.org.");
  process.exit(3);
}
const code = await (await import("./index.js")).action();
for (const stream of [process.stdout, process.stderr]) await new Promise((flushed) => stream.write("", flushed));
process.exit(code);
