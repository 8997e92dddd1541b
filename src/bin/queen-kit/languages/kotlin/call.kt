// Calls the user's method on each position. The kit puts the user's package into the import.
package queen_kit

import Solution

fun main() {
    val positions = java.io.File("positions").readBytes()
    Class.forName(Solution::class.java.name) // Its companion object is part of loading.
    val answers = java.io.File("answers").bufferedWriter()
    for (at in positions.indices step 7) {
        fun number(index: Int) = positions[at + index].toInt()
        val answer: Int =
            Solution().minMovesToCaptureTheQueen(number(0), number(1), number(2), number(3), number(4), number(5))
        answers.write("$answer\n")
        if (number(6) == 1) answers.flush()
    }
    System.out.flush()
    Runtime.getRuntime().halt(0)
}
