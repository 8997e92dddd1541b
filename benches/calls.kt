// The baseline for `check` in Kotlin.
fun main() {
    var sum = 0
    for (r in 0..63) for (b in 0..63) for (q in 0..63) {
        if (r == b || r == q || b == q) continue
        sum += Solution().minMovesToCaptureTheQueen(r / 8 + 1, r % 8 + 1, b / 8 + 1, b % 8 + 1, q / 8 + 1, q % 8 + 1)
    }
    println(sum)
}
