import com.sun.source.util.*;
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** With an argument it compiles the user's file; with none it calls it. */
public class QueenDriver {
    static final Path FILE = Path.of("queen_user.java"), CLASSES = Path.of("classes");
    static final String IMPORTS = "import java.util.*; import java.util.function.*; "
            + "import java.util.stream.*; import java.util.concurrent.*; ";

    public static void main(String[] arguments) throws Throwable {
        if (arguments.length > 0) System.exit(compile() ? 0 : 1);
        OutputStream answers = new FileOutputStream("/dev/fd/3");
        byte[] p = Files.readAllBytes(Path.of("positions"));
        Method method = find();
        if (method == null) {
            answers.write("unfit\n".getBytes());
            System.exit(1);
        }
        Constructor<?> constructor = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
        }
        method.setAccessible(true);
        answers.write("ready\n".getBytes());
        try {
            for (int at = 0; at < p.length; at += 6) {
                Object solution = constructor == null ? null : constructor.newInstance();
                Object answer = method.invoke(solution, p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
                answers.write(String.valueOf(answer).concat("\n").getBytes());
            }
        } catch (InvocationTargetException crash) {
            throw crash.getCause();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Adds LeetCode's imports after the package line, if there is one, moving no line. */
    static boolean compile() throws IOException {
        String source = Files.readString(FILE);
        JavacTask parser = task(source, new DiagnosticCollector<>());
        var unit = parser.parse().iterator().next();
        SourcePositions positions = Trees.instance(parser).getSourcePositions();
        int at = unit.getPackage() == null ? 0 : (int) positions.getEndPosition(unit, unit.getPackage());
        return task(new StringBuilder(source).insert(Math.max(at, 0), IMPORTS).toString(), null).call();
    }

    static JavacTask task(String source, DiagnosticListener<JavaFileObject> listener) throws IOException {
        JavaFileObject file = new SimpleJavaFileObject(FILE.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean ignoreErrors) { return source; }
            // A public class may have any name.
            @Override public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
        List<String> options = List.of("-d", Files.createDirectories(CLASSES).toString(), "-nowarn", "-proc:none");
        return (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, listener, options, null, List.of(file));
    }

    /** The method of the class named Solution, or else of the only class that has it. */
    static Method find() throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {CLASSES.toUri().toURL()});
        List<Method> found = new ArrayList<>();
        for (Path path : Files.walk(CLASSES).filter(Files::isRegularFile).toArray(Path[]::new)) {
            String name = CLASSES.relativize(path).toString().replaceAll("\\.class$", "").replace('/', '.');
            for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                if (method.getName().equals("minMovesToCaptureTheQueen")
                        && !Modifier.isAbstract(method.getModifiers())
                        && method.getReturnType().isPrimitive() && method.getReturnType() != void.class
                        && List.of(method.getParameterTypes()).equals(Collections.nCopies(6, int.class))) {
                    if (method.getDeclaringClass().getSimpleName().equals("Solution")) return method;
                    found.add(method);
                }
            }
        }
        if (found.size() == 1) return found.get(0);
        System.err.println(found.isEmpty() ? "no class has the method" : "several classes have the method: name one Solution");
        return null;
    }
}
