// The baseline for `check` in JavaScript and TypeScript. It goes after the solution.
let sum = 0;
for (let n = 0; n < 1 << 18; n++) {
    const r = n >> 12, b = (n >> 6) & 63, q = n & 63;
    if (r === b || r === q || b === q) continue;
    sum += minMovesToCaptureTheQueen((r >> 3) + 1, (r & 7) + 1, (b >> 3) + 1, (b & 7) + 1, (q >> 3) + 1, (q & 7) + 1);
}
console.log(sum);
