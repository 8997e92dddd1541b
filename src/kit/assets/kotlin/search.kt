// Finds the method of a file that call.kt does not compile with, or says why it is unfit.
package queen_kit.search

import java.lang.reflect.InvocationTargetException
import java.lang.reflect.Method
import java.lang.reflect.Modifier
import java.util.zip.ZipFile
import queen_kit.Call
import queen_kit.answerAll
import queen_kit.tell

fun main() = answerAll {
    val type = findClass()
    val method = methodOf(type)!!
    ensureFit(method)

    val constructor = type.declaredConstructors.find { it.parameterCount == 0 }
    val isStatic = Modifier.isStatic(method.modifiers)
    if (constructor == null && !isStatic) giveUp("LeetCode cannot call ${type.simpleName}()")
    if (type.name != "Solution" || constructor == null || Modifier.isPrivate(constructor.modifiers)) {
        tell("Unpasteable", "its method outside a top-level class Solution")
    }

    method.isAccessible = true
    constructor?.isAccessible = true
    Class.forName(type.name) // Its companion object is part of loading.

    Call { a, b, c, d, e, f ->
        try {
            val solution = if (isStatic) null else constructor?.newInstance()
            method.invoke(solution, a, b, c, d, e, f) as Int
        } catch (wrapped: InvocationTargetException) {
            throw wrapped.targetException
        }
    }
}

private fun ensureFit(method: Method) {
    if (Modifier.isPrivate(method.modifiers)) giveUp("the method is private, so LeetCode cannot call it")

    val types = method.parameterTypes + method.returnType
    if (types.map { it.kotlin } != List(7) { Int::class }) giveUp("the method must take six Ints and return an Int")
}

/** Of the classes with the method: the top-level Solution, any Solution, or the only one. */
private fun findClass(): Class<*> {
    val withMethod = ownClasses().filter { !Modifier.isAbstract(it.modifiers) && methodOf(it) != null }
    // @JvmStatic copies a companion's method into the class around it.
    val found = withMethod.filter { it.declaringClass !in withMethod }
    if (found.isEmpty()) giveUp("no class has the method")

    val topLevel = found.find { it.name == "Solution" }
    if (topLevel != null) return topLevel

    val best = found.filter { it.simpleName == "Solution" }.ifEmpty { found }
    return best.singleOrNull() ?: giveUp("several classes have the method: keep one, named Solution")
}

/** The classes in the jar, without Kotlin's library. */
private fun ownClasses(): List<Class<*>> {
    val files = ZipFile("../../driver.jar").entries().toList().map { it.name }
    val own = files.filter { it.endsWith(".class") && !it.startsWith("kotlin/") && !it.startsWith("META-INF/") }
    val names = own.map { it.removeSuffix(".class").replace('/', '.') }
    return names.map { Call::class.java.classLoader.loadClass(it) }
}

/** Of overloads, one with six parameters. An `internal` method has `$main` after its name. */
private fun methodOf(type: Class<*>): Method? {
    val methods = (type.declaredMethods + type.methods).filter { !it.isSynthetic }
    val overloads = methods.filter { it.name.removeSuffix("\$main") == "minMovesToCaptureTheQueen" }
    return overloads.find { it.parameterCount == 6 } ?: overloads.firstOrNull()
}

private fun giveUp(message: String): Nothing {
    tell("WrongSignature", message)
    kotlin.system.exitProcess(1)
}
