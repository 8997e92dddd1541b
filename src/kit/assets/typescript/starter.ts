function minMovesToCaptureTheQueen(a: number, b: number, c: number, d: number, e: number, f: number): number {
    return 0; // Your code goes here.
}
