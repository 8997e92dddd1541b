// Prints the file `trace`, with each place in the JavaScript turned into its line of TypeScript.
const fs = require("node:fs");
const { SourceMap } = require("node:module");

const map = new SourceMap(JSON.parse(fs.readFileSync("queen_user.js.map", "utf8")));
const END_OF_LINE = 1e9;

function original(_place, line, column = END_OF_LINE) {
    return `queen_user.ts:${map.findEntry(line - 1, column - 1).originalLine + 1}`;
}

const trace = fs.readFileSync("trace", "utf8");
process.stdout.write(trace.replace(/queen_user\.js:(\d+)(?::(\d+))?/g, original));
