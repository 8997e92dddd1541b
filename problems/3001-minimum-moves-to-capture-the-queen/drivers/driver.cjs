// Runs the user's file as a sloppy-mode script, so that var, const and function all declare it.
const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");

const NAME = "minMovesToCaptureTheQueen";
const exit = process.exit.bind(process);

function giveUp(message) {
    fs.writeSync(2, message);
    fs.writeSync(3, "unfit\n");
    exit(1);
}

function withoutOurFrames(error) {
    const text = error?.stack ?? util.inspect(error);
    return text.replace(/^ +at .*(driver\.cjs|node:).*\n?/gm, "");
}

function load() {
    // A script cannot export, and without the keyword each such line means the same.
    const source = fs.readFileSync("queen_user.js", "utf8").replace(/^export (default )?/gm, "");
    let script;
    try {
        script = new vm.Script(source, { filename: "queen_user.js" });
    } catch (error) {
        giveUp(withoutOurFrames(error));
    }
    const own = { exports: {} };
    const ownRequire = require("node:module").createRequire(`${process.env.QUEEN_ORIGIN}/`);
    const place = { __dirname: process.env.QUEEN_ORIGIN, __filename: "queen_user.js" };
    Object.assign(globalThis, { module: own, exports: own.exports, require: ownRequire }, place);
    // A main with no guard may exit. That ends the loading alone.
    const exited = Symbol("exited");
    process.exit = () => {
        throw exited;
    };
    try {
        script.runInThisContext();
    } catch (error) {
        if (error !== exited) throw error;
    }
    process.exit = exit;
    const declared = vm.runInThisContext(`typeof ${NAME} === "undefined" ? null : ${NAME}`);
    return declared ?? own.exports?.[NAME] ?? own.exports;
}

try {
    const positions = fs.readFileSync("positions");
    const solve = load();
    if (typeof solve !== "function") giveUp(`there is no function ${NAME}`);
    if (solve.length > 0 && solve.length < 6) giveUp(`${NAME} takes ${solve.length} of 6 arguments`);
    fs.writeSync(3, "ready\n");
    for (let start = 0; start < positions.length; start += 6) {
        const answer = solve(...positions.subarray(start, start + 6));
        const text = typeof answer === "number" ? answer : util.inspect(answer).replace(/\s+/g, " ");
        fs.writeSync(3, `${text}\n`);
    }
    exit(0);
} catch (error) {
    fs.writeSync(2, withoutOurFrames(error));
    exit(1);
}
