public class Solution {
    public int MinMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) {
        bool rookCaptures = (a == e || b == f) && !IsBetween(c, d, a, b, e, f);
        bool bishopCaptures = Math.Abs(c - e) == Math.Abs(d - f) && !IsBetween(a, b, c, d, e, f);
        return rookCaptures || bishopCaptures ? 1 : 2;
    }

    // Whether, seen from (r, c), the two ends lie in exactly opposite directions.
    private static bool IsBetween(int r, int c, int r1, int c1, int r2, int c2) {
        bool onOneLine = (r1 - r) * (c2 - c) == (c1 - c) * (r2 - r);
        return onOneLine && (r1 - r) * (r2 - r) + (c1 - c) * (c2 - c) < 0;
    }
}
