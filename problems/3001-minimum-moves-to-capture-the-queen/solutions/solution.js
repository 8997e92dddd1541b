/** Whether, seen from (r, c), the two ends lie in exactly opposite directions. */
function isBetween(r, c, r1, c1, r2, c2) {
    const onOneLine = (r1 - r) * (c2 - c) === (c1 - c) * (r2 - r);
    return onOneLine && (r1 - r) * (r2 - r) + (c1 - c) * (c2 - c) < 0;
}

/** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => number} */
var minMovesToCaptureTheQueen = function (a, b, c, d, e, f) {
    const rookCaptures = (a === e || b === f) && !isBetween(c, d, a, b, e, f);
    const bishopCaptures = Math.abs(c - e) === Math.abs(d - f) && !isBetween(a, b, c, d, e, f);
    return rookCaptures || bishopCaptures ? 1 : 2;
};
