import { readFileSync, writeFileSync } from "node:fs";

const colors = JSON.parse(readFileSync("data/colors.json", "utf8"));
const lines = Object.entries(colors).map(([name, value]) => `export const ${name} = "${value}";\n`);
writeFileSync("src/colors.mjs", lines.join(""));
