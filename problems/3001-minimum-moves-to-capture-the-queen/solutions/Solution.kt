import kotlin.math.abs

class Solution {
    fun minMovesToCaptureTheQueen(a: Int, b: Int, c: Int, d: Int, e: Int, f: Int): Int {
        val rookCaptures = (a == e || b == f) && !isBetween(c, d, a, b, e, f)
        val bishopCaptures = abs(c - e) == abs(d - f) && !isBetween(a, b, c, d, e, f)
        return if (rookCaptures || bishopCaptures) 1 else 2
    }

    /** Whether, seen from (r, c), the two ends lie in exactly opposite directions. */
    private fun isBetween(r: Int, c: Int, r1: Int, c1: Int, r2: Int, c2: Int): Boolean {
        val onOneLine = (r1 - r) * (c2 - c) == (c1 - c) * (r2 - r)
        return onOneLine && (r1 - r) * (r2 - r) + (c1 - c) * (c2 - c) < 0
    }
}
