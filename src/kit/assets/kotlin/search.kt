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
    if (Modifier.isPrivate(method.modifiers)) giveUp("the method is private, so LeetCode cannot call it")
    if ((method.parameterTypes + method.returnType).map { it.kotlin } != List(7) { Int::class }) {
        giveUp("the method must take six Ints and return an Int")
    }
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
            method.invoke(if (isStatic) null else constructor?.newInstance(), a, b, c, d, e, f) as Int
        } catch (wrapped: InvocationTargetException) {
            throw wrapped.targetException
        }
    }
}

/** Of the classes with the method: the top-level Solution, any Solution, or the only one. */
private fun findClass(): Class<*> {
    val files = ZipFile("../driver.jar").entries().toList().map { it.name }
    val names = files.filter { it.endsWith(".class") && !it.matches(Regex("(kotlin|META-INF)/.*")) }
    val classes = names.map { Call::class.java.classLoader.loadClass(it.removeSuffix(".class").replace('/', '.')) }
    val found = classes.filter { !Modifier.isAbstract(it.modifiers) && methodOf(it) != null }
    // @JvmStatic copies a companion's method into the class around it.
    val ranks = found.filter { it.declaringClass !in found }
        .groupBy { if (it.name == "Solution") 0 else if (it.simpleName == "Solution") 1 else 2 }
    val best = ranks.minByOrNull { it.key }?.value ?: giveUp("no class has the method")
    return best.singleOrNull() ?: giveUp("several classes have the method: keep one, named Solution")
}

/** Of overloads, one with six parameters. An `internal` method has a `$` and more after its name. */
private fun methodOf(type: Class<*>): Method? = (type.declaredMethods + type.methods)
    .filter { !it.isSynthetic && it.name.removeSuffix("\$main") == "minMovesToCaptureTheQueen" }
    .minByOrNull { if (it.parameterCount == 6) 0 else 1 }

private fun giveUp(message: String): Nothing {
    tell("WrongSignature", message)
    kotlin.system.exitProcess(1)
}
