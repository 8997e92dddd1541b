/** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => number} */
var minMovesToCaptureTheQueen = function (a, b, c, d, e, f) {
    return 0; // Your code goes here.
};
