// Loaded into a process under test before its own code, by NODE_OPTIONS.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { CLOCK_FILE, KILL_AT = "" } = process.env;

// CLOCK_FILE contains the clock's offset in milliseconds.
if (CLOCK_FILE) {
  const { now } = Date;
  Date.now = () => now() + Number(fs.readFileSync(CLOCK_FILE, "utf8"));
}

// KILL_AT `<before|torn|after> <n>` sends SIGKILL at this process's nth journal entry.
// `<before|torn|after> <type> [n]` sends it at the nth entry of that type.
const [phase, target, occurrence = 1] = KILL_AT.split(" ");
const { appendFileSync } = fs;
let entryCount = 0;
let matchingEntryCount = 0;
fs.appendFileSync = (file, text, ...rest) => {
  const isEntry = /"sum":"\w+"\}\n$/.test(text);
  if (
    !isEntry ||
    (String(++entryCount) !== target &&
      !(text.includes(`{"type":"${target}"`) && ++matchingEntryCount === Number(occurrence)))
  )
    return appendFileSync(file, text, ...rest);
  appendFileSync(file, { before: "", torn: text.slice(0, text.length >> 1), after: text }[phase]);
  process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
