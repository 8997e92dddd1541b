// Calls the user's method on each position.
package queen_kit

import java.io.File

fun interface Call {
    fun answer(a: Int, b: Int, c: Int, d: Int, e: Int, f: Int): Int
}

fun tell(tag: String, message: String) = File("../messages").appendText("$tag $message\n")

/** Tells which of the user's lines is running, in case it never ends. */
private fun trace(main: Thread, milliseconds: Long) =
    kotlin.concurrent.timer(daemon = true, initialDelay = milliseconds, period = milliseconds) {
        main.stackTrace.find { it.fileName == "queen_user.kt" }?.let { tell("Running", "$it") }
    }

fun answerAll(load: () -> Call) {
    System.getenv("QUEEN_TRACE_SECONDS")?.let { trace(Thread.currentThread(), (1000 * it.toDouble()).toLong()) }
    val positions = File("../positions").readBytes()
    val call = load()
    val answers = File("../answers").outputStream()
    answers.write('\n'.code)
    for (stream in listOf(System.out, System.err)) stream.print('\u001e')
    for (at in positions.indices step 6) {
        fun number(index: Int) = positions[at + index].toInt()
        answers.write("${call.answer(number(0), number(1), number(2), number(3), number(4), number(5))}\n".toByteArray())
    }
    System.out.flush()
    Runtime.getRuntime().halt(0)
}
