// Calls the user's method on each position.
package queen_kit

import java.io.File

private const val END_OF_LOADING = '\u001e'

fun interface Call {
    fun answer(a: Int, b: Int, c: Int, d: Int, e: Int, f: Int): Int
}

fun tell(tag: String, message: String) = File("../messages").appendText("$tag $message\n")

/** Tells which of the user's lines is running, in case it never ends. */
private fun trace(main: Thread, milliseconds: Long) {
    kotlin.concurrent.timer(daemon = true, initialDelay = milliseconds, period = milliseconds) {
        val frame = main.stackTrace.find { it.fileName == "queen_user.kt" }
        if (frame != null) tell("Running", "$frame")
    }
}

fun answerAll(load: () -> Call) {
    val seconds = System.getenv("QUEEN_TRACE_SECONDS")
    if (seconds != null) trace(Thread.currentThread(), (1000 * seconds.toDouble()).toLong())

    val positions = File("../positions").readBytes()
    val call = load()

    val answers = File("../answers").outputStream()
    answers.write('\n'.code)
    System.out.print(END_OF_LOADING)
    System.err.print(END_OF_LOADING)

    for (at in positions.indices step 6) {
        fun number(index: Int) = positions[at + index].toInt()
        val answer = call.answer(number(0), number(1), number(2), number(3), number(4), number(5))
        answers.write("$answer\n".toByteArray())
    }

    System.out.flush()
    Runtime.getRuntime().halt(0)
}
