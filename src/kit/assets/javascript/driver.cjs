// Runs the user's file as a sloppy-mode script, so that var, const and function all declare it.
const fs = require("node:fs");
const path = require("node:path");
const util = require("node:util");
const vm = require("node:vm");

// The user's file may declare any of these names anew.
const { Error, Object, Set, TypeError, process } = globalThis;

const NAME = "minMovesToCaptureTheQueen";
const ORIGIN = process.env.QUEEN_ORIGIN;
/** LeetCode's globals, by the package that each comes from. */
const SUPPLIED = {
    lodash: ["_"],
    "@datastructures-js/queue": ["Queue"],
    "@datastructures-js/deque": ["Deque"],
    "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
};
const exit = process.exit.bind(process);
const requireFromOrigin = require("node:module").createRequire(path.join(ORIGIN, "queen_user.js"));

function tell(tag, message) {
    fs.appendFileSync(path.join(__dirname, "messages"), `${message.replace(/^/gm, `${tag} `)}\n`);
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
    const paths = [ORIGIN, path.join(node, "..", "lib"), node, path.join(process.env.APPDATA ?? node, "npm")];
    let file;
    try {
        file = require.resolve(name, { paths });
    } catch {
        giveUp("NotJudged", `LeetCode supplies ${name}. To install it, run this in the file's folder: npm install ${name}`);
    }
    return require(file);
}

/** A package is loaded only when one of its names is read, so a file's own Queue needs none. */
function supplyLibraries() {
    for (const [library, names] of Object.entries(SUPPLIED)) {
        for (const name of names) {
            const set = (value) => {
                Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
                return value;
            };
            const get = () => set(name === "_" ? requireSupplied(library) : requireSupplied(library)[name]);
            Object.defineProperty(globalThis, name, { get, set, configurable: true });
        }
    }
}

/** The method that an error misses, if LeetCode's Node has one of that name and this Node does not. */
function newerThanThisNode(message) {
    const [, receiver = "", name] = message.match(/([\w$]*(?:\(\.\.\.\))?)\.(\w+) is not a function/) ?? [];
    const isIterator = /\b(keys|values|entries)\(\.\.\.\)$/.test(receiver);
    const lacks = (owner, names) => names.split(" ").includes(name) && !(name in owner);
    const isNewer =
        (/^(Object|Map)$/.test(receiver) && lacks(Object, "groupBy")) ||
        lacks([], "toSorted toReversed toSpliced with") ||
        lacks(new Set(), "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom") ||
        (isIterator && lacks([].values(), "map filter flatMap some every find reduce forEach take drop toArray"));
    return isNewer ? name : null;
}

function ownRequire(name) {
    if (name.startsWith(".")) tell("Unpasteable", "a require of another file");
    return Object.hasOwn(SUPPLIED, name) ? requireSupplied(name) : requireFromOrigin(name);
}

/** A script cannot export. The parser tells the keyword from the same word in a string or a name. */
function withoutExports(source) {
    const stopsAtExport = (text) => {
        try {
            new vm.Script(text);
        } catch (error) {
            return error.message === "Unexpected token 'export'";
        }
    };
    const found = stopsAtExport(source) ? [...source.matchAll(/\bexport\b(?=(\s*\{[^}]*\}|\s+default\b)?)/g)] : [];
    for (const { index, 1: rest = "" } of found) {
        const before = source.slice(0, index);
        if (!stopsAtExport(`${before}export :`)) continue;
        tell("Unpasteable", "`export`");
        const [, local] = rest.match(`([\\w$]+)\\s+as\\s+${NAME}\\b`) ?? [];
        source = before + `export${rest}`.replace(/./g, " ") + source.slice(index + `export${rest}`.length);
        if (local) source += `\n;module.exports = ${local};`;
    }
    return source;
}

function load() {
    const source = withoutExports(fs.readFileSync(path.join(__dirname, "queen_user.js"), "utf8"));
    let script;
    try {
        script = new vm.Script(source, { filename: "queen_user.js" });
    } catch (error) {
        const isNewer = /regular expression flags/.test(error.message) && !("unicodeSets" in /./);
        giveUp(isNewer ? "NotJudged" : "Error", withoutOurFrames(error) + (isNewer ? "Install Node.js 22 or later." : ""));
    }
    const own = { exports: {} };
    const place = { __dirname: process.cwd(), __filename: path.resolve("queen_user.js") };
    fs.writeFileSync(place.__filename, source);
    Object.assign(globalThis, { module: own, exports: own.exports, require: ownRequire }, place);
    supplyLibraries();
    // A main with no guard may exit. That ends the loading alone.
    let exited;
    process.exit = () => {
        exited = new Error("process.exit() was called");
        throw exited;
    };
    try {
        script.runInThisContext();
    } catch (error) {
        if (!exited || error !== exited) throw error;
        tell("CutShort", [...error.stack.matchAll(/queen_user\.js:(\d+)/g)].at(-1)?.[1] ?? "1");
        tell("Unpasteable", "code outside the function that exits");
    }
    process.exit = exit;
    const declared = vm.runInThisContext(`typeof ${NAME} === "undefined" ? null : ${NAME}`);
    if (!declared) tell("Unpasteable", `a function that is not named ${NAME}`);
    return declared ?? own.exports?.[NAME] ?? own.exports;
}

try {
    const p = fs.readFileSync(path.join(__dirname, "positions"));
    const solve = load();
    if (typeof solve !== "function") giveUp("WrongSignature", `there is no function ${NAME} at the top level, outside any namespace or class`);
    const answers = fs.openSync(path.join(__dirname, "answers"), "w");
    fs.writeSync(answers, "\n");
    for (const stream of [process.stdout, process.stderr]) stream.write("\x1e");
    for (let at = 0; at < p.length; at += 6) {
        const answer = solve(p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
        fs.writeSync(answers, `${typeof answer === "number" ? answer : describe(answer)}\n`);
    }
    exit(0);
} catch (error) {
    const lacking = error instanceof TypeError && newerThanThisNode(error.message);
    if (lacking) tell("NotJudged", `it uses ${lacking}, which Node.js ${process.versions.node} lacks. Install version 22 or later`);
    fs.writeSync(2, withoutOurFrames(error));
    exit(1);
}
