type Square = [row: number, column: number];

/** Whether, seen from the first square, the two ends lie in exactly opposite directions. */
function isBetween([r, c]: Square, [r1, c1]: Square, [r2, c2]: Square): boolean {
    const onOneLine = (r1 - r) * (c2 - c) === (c1 - c) * (r2 - r);
    return onOneLine && (r1 - r) * (r2 - r) + (c1 - c) * (c2 - c) < 0;
}

function minMovesToCaptureTheQueen(a: number, b: number, c: number, d: number, e: number, f: number): number {
    const [rook, bishop, queen]: Square[] = [[a, b], [c, d], [e, f]];
    const rookCaptures = (a === e || b === f) && !isBetween(bishop, rook, queen);
    const bishopCaptures = Math.abs(c - e) === Math.abs(d - f) && !isBetween(rook, bishop, queen);
    return rookCaptures || bishopCaptures ? 1 : 2;
}
