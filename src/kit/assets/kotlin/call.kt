// Calls the method as LeetCode does. The kit puts the user's package into the import.
package queen_kit

import Solution

fun main() = answerAll {
    Class.forName(Solution::class.java.name) // Its companion object is part of loading.
    Call { a, b, c, d, e, f -> Solution().minMovesToCaptureTheQueen(a, b, c, d, e, f) }
}
