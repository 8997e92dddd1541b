package queen_kit;

import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Finds the method of a file that QueenCall does not compile with, or says why it is unfit. */
public class QueenSearch extends QueenDriver {
    static final String NAME = "minMovesToCaptureTheQueen";
    static final Path CLASSES = Path.of("..", "..", "classes");
    static final List<Class<?>> SIX_INTS = Collections.nCopies(6, int.class);

    final MethodHandle make;
    final MethodHandle method;

    QueenSearch(MethodHandle make, MethodHandle method) {
        this.make = make;
        this.method = method;
    }

    public static void main(String[] arguments) throws Throwable {
        Class<?> type = findClass();
        Method method = methodOf(type);
        if (Modifier.isPrivate(method.getModifiers())) giveUp("the method is private, so LeetCode cannot call it");
        if (!type.getName().equals("Solution")) {
            tell("Unpasteable", "a package line, or its method outside a top-level class Solution");
        }

        MethodHandle call = callerOf(method);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        MethodHandle make = isStatic ? MethodHandles.zero(Object.class) : maker(type);
        Class.forName(type.getName()); // Its static blocks are part of loading.

        new QueenSearch(make.asType(MethodType.methodType(Object.class)), call).run();
    }

    /** It takes an instance and six ints. A static method ignores the instance. */
    static MethodHandle callerOf(Method method) throws Exception {
        method.setAccessible(true);
        MethodHandle call = MethodHandles.lookup().unreflect(method);
        if (Modifier.isStatic(method.getModifiers())) call = MethodHandles.dropArguments(call, 0, Object.class);
        call = call.withVarargs(method.isVarArgs());

        try {
            // This allows the conversions that `int answer = new Solution().method(…)` allows.
            return call.asType(MethodType.methodType(int.class, Object.class).appendParameterTypes(SIX_INTS));
        } catch (WrongMethodTypeException wrong) {
            giveUp("the method must take six ints and return an int");
            return null;
        }
    }

    @Override protected int call(int a, int b, int c, int d, int e, int f) throws Throwable {
        return (int) method.invokeExact((Object) make.invokeExact(), a, b, c, d, e, f);
    }

    static void giveUp(String message) {
        tell("WrongSignature", message);
        Runtime.getRuntime().halt(1);
    }

    /** Of the classes with the method: the top-level Solution, any Solution, or the only one. */
    static Class<?> findClass() throws Exception {
        List<Class<?>> found = new ArrayList<>();
        List<Class<?>> named = new ArrayList<>();
        for (Path file : Files.walk(CLASSES).filter(Files::isRegularFile).toArray(Path[]::new)) {
            Class<?> type = load(file);
            if (methodOf(type) == null) continue;
            if (type.getName().equals("Solution")) return type;

            found.add(type);
            if (type.getSimpleName().equals("Solution")) named.add(type);
        }

        if (!named.isEmpty()) found = named;
        if (found.isEmpty()) giveUp("no class has the method");
        if (found.size() > 1) giveUp("several classes have the method: keep one, named Solution");
        return found.get(0);
    }

    static Class<?> load(Path file) throws Exception {
        String path = CLASSES.relativize(file).toString();
        String name = path.replaceAll("\\.class$", "").replace(File.separatorChar, '.');
        return QueenSearch.class.getClassLoader().loadClass(name);
    }

    /** Its own method or an inherited one. Of overloads, the one that takes ints. */
    static Method methodOf(Class<?> type) {
        Method found = null;
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!mayBeTheOne(method)) continue;
                if (List.of(method.getParameterTypes()).equals(SIX_INTS)) return method;
                if (found == null) found = method;
            }
        }
        return found;
    }

    static boolean mayBeTheOne(Method method) {
        boolean takesSix = method.getParameterCount() == 6 || method.isVarArgs();
        boolean hasBody = !Modifier.isAbstract(method.getModifiers());
        return method.getName().equals(NAME) && takesSix && hasBody && method.getReturnType() != void.class;
    }

    /** Makes a new instance. That of an inner class takes one of the class around it. */
    static MethodHandle maker(Class<?> type) throws Exception {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        List<Class<?>> parameters = outer == null ? List.of() : List.of(outer);

        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            boolean isHidden = Modifier.isPrivate(constructor.getModifiers()) && !type.isMemberClass();
            if (isHidden || !List.of(constructor.getParameterTypes()).equals(parameters)) continue;

            constructor.setAccessible(true);
            MethodHandle make = MethodHandles.lookup().unreflectConstructor(constructor);
            return outer == null ? make : MethodHandles.collectArguments(make, 0, maker(outer));
        }

        giveUp("LeetCode cannot call new " + type.getSimpleName() + "()");
        return null;
    }
}
