// Runs the user's file as a sloppy-mode script, so that var, const and function all declare it.
const fs = require("node:fs");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");

// The user's file may declare any of these names anew.
const { Error, Object, Set, TypeError, process } = globalThis;

const NAME = "minMovesToCaptureTheQueen";
const RUN_FOLDER = path.resolve("..");
const ORIGIN = process.env.QUEEN_ORIGIN;
/** LeetCode's globals, by the package that each comes from. */
const SUPPLIED = {
    lodash: ["_"],
    "@datastructures-js/queue": ["Queue"],
    "@datastructures-js/deque": ["Deque"],
    "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};
/** Methods that LeetCode's Node has, and an older one lacks. */
const NEWER_ON_ARRAYS = ["toSorted", "toReversed", "toSpliced", "with"];
const NEWER_ON_SETS = [
    "union", "intersection", "difference", "symmetricDifference", "isSubsetOf", "isSupersetOf", "isDisjointFrom",
];
const NEWER_ON_ITERATORS = [
    "map", "filter", "flatMap", "some", "every", "find", "reduce", "forEach", "take", "drop", "toArray",
];
const END_OF_LOADING = "\x1e";
const MAX_CRASH_CHARACTERS = 10000;

const exit = process.exit.bind(process);
const requireFromOrigin = require("node:module").createRequire(path.join(ORIGIN, "queen_user.js"));

function tell(tag, message) {
    const lines = message.replace(/^/gm, `${tag} `);
    fs.appendFileSync(path.join(RUN_FOLDER, "messages"), `${lines}\n`);
}

function giveUp(tag, message) {
    tell(tag, message);
    exit(1);
}

function describe(value) {
    return util.inspect(value).slice(0, 200).replace(/\s+/g, " ");
}

function withoutOurFrames(error) {
    const text = error?.stack ?? util.inspect(error);
    return text.replace(/^ +at .*(driver\.cjs|node:).*\n?/gm, "");
}

/** Looks above the user's file, in NODE_PATH, and where `npm install --global` puts it. */
function requireSupplied(name) {
    const node = path.dirname(process.execPath);
    const globalOnUnix = path.join(node, "..", "lib");
    const globalOnWindows = path.join(process.env.APPDATA ?? node, "npm");

    let file;
    try {
        file = require.resolve(name, { paths: [ORIGIN, globalOnUnix, node, globalOnWindows] });
    } catch {
        giveUp("NoVerdict", `LeetCode supplies ${name}. To install it, run this in the file's folder: npm install ${name}`);
    }
    return require(file);
}

/** The package is loaded only when the name is read, so a file's own Queue needs none. */
function supply(name, library) {
    function set(value) {
        Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    }

    function get() {
        const exported = requireSupplied(library);
        const value = name === "_" ? exported : exported[name];
        set(value);
        return value;
    }

    Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

/** The method that an error misses, if LeetCode's Node has one of that name and this Node does not. */
function newerThanThisNode(message) {
    const match = message.match(/([\w$]*(?:\(\.\.\.\))?)\.(\w+) is not a function/);
    if (!match) return null;
    const [, receiver, name] = match;

    const lacks = (owner, names) => names.includes(name) && !(name in owner);
    const isClass = receiver === "Object" || receiver === "Map";
    const isIterator = /\b(keys|values|entries)\(\.\.\.\)$/.test(receiver);
    const isNewer =
        lacks([], NEWER_ON_ARRAYS) ||
        lacks(new Set(), NEWER_ON_SETS) ||
        (isClass && lacks(Object, ["groupBy"])) ||
        (isIterator && lacks([].values(), NEWER_ON_ITERATORS));
    return isNewer ? name : null;
}

function ownRequire(name) {
    if (name.startsWith(".")) tell("Unpasteable", "a require of another file");
    return Object.hasOwn(SUPPLIED, name) ? requireSupplied(name) : requireFromOrigin(name);
}

function parserStopsAtExport(text) {
    try {
        new vm.Script(text);
        return false;
    } catch (error) {
        return error.message === "Unexpected token 'export'";
    }
}

/** A script cannot export, so each `export`, `export default` and `export { … }` becomes spaces. */
function withoutExports(source) {
    if (!parserStopsAtExport(source)) return source;

    for (const match of source.matchAll(/\bexport\b(?=(\s*\{[^}]*\}|\s+default\b)?)/g)) {
        // The parser tells the keyword from the same word in a string or a name.
        const before = source.slice(0, match.index);
        if (!parserStopsAtExport(`${before}export :`)) continue;
        tell("Unpasteable", "`export`");

        const clause = `export${match[1] ?? ""}`;
        const after = source.slice(match.index + clause.length);
        source = before + clause.replace(/./g, " ") + after;

        const renaming = clause.match(`([\\w$]+)\\s+as\\s+${NAME}\\b`);
        if (renaming) source += `\n;module.exports = ${renaming[1]};`;
    }
    return source;
}

function compile(source) {
    try {
        return new vm.Script(source, { filename: "queen_user.js" });
    } catch (error) {
        const needsNewerNode = /regular expression flags/.test(error.message) && !("unicodeSets" in /./);
        if (needsNewerNode) giveUp("NoVerdict", `${withoutOurFrames(error)}Install Node.js 22 or later.`);
        giveUp("Error", withoutOurFrames(error));
    }
}

/** Gives the script what a module has, and LeetCode's libraries. Returns its `module`. */
function supplyGlobals(source) {
    const ownModule = { exports: {} };
    const ownFile = path.resolve("queen_user.js");
    fs.writeFileSync(ownFile, source);
    Object.assign(globalThis, {
        module: ownModule,
        exports: ownModule.exports,
        require: ownRequire,
        __dirname: process.cwd(),
        __filename: ownFile,
    });

    for (const [library, names] of Object.entries(SUPPLIED)) {
        for (const name of names) supply(name, library);
    }
    return ownModule;
}

/** A main with no guard may exit. That ends only the loading. */
function runUntilExit(script) {
    let exited;
    process.exit = () => {
        exited = new Error("process.exit() was called");
        throw exited;
    };

    try {
        script.runInThisContext();
    } catch (error) {
        if (!exited || error !== exited) throw error;

        const outermost = [...error.stack.matchAll(/queen_user\.js:(\d+)/g)].at(-1);
        tell("CutShort", outermost?.[1] ?? "1");
        tell("Unpasteable", "code outside the function that exits");
    }
    process.exit = exit;
}

/** Returns what should be the user's function. */
function load() {
    const source = withoutExports(fs.readFileSync(path.join(__dirname, "queen_user.js"), "utf8"));
    const script = compile(source);
    const ownModule = supplyGlobals(source);
    runUntilExit(script);

    const declared = vm.runInThisContext(`typeof ${NAME} === "undefined" ? null : ${NAME}`);
    if (!declared) tell("Unpasteable", `a function that is not named ${NAME}`);
    return declared ?? ownModule.exports?.[NAME] ?? ownModule.exports;
}

function answerAll() {
    const p = fs.readFileSync(path.join(RUN_FOLDER, "positions"));
    const solve = load();
    if (typeof solve !== "function") {
        giveUp("WrongSignature", `there is no function ${NAME} at the top level, outside any namespace or class`);
    }

    const answers = fs.openSync(path.join(RUN_FOLDER, "answers"), "w");
    fs.writeSync(answers, "\n");
    process.stdout.write(END_OF_LOADING);
    process.stderr.write(END_OF_LOADING);

    for (let at = 0; at < p.length; at += 6) {
        const answer = solve(p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
        fs.writeSync(answers, `${typeof answer === "number" ? answer : describe(answer)}\n`);
    }
}

function report(error) {
    const lacking = error instanceof TypeError && newerThanThisNode(error.message);
    if (lacking) {
        tell("NoVerdict", `it uses ${lacking}, which Node.js ${process.versions.node} lacks. Install version 22 or later`);
    }

    const text = withoutOurFrames(error);
    fs.writeSync(2, text);
    tell("Crash", error?.stack ? text.slice(0, MAX_CRASH_CHARACTERS) : describe(error));
}

try {
    answerAll();
    exit(0);
} catch (error) {
    report(error);
    exit(1);
}
