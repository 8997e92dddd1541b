import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles the driver, and the user's file with LeetCode's imports. No line of it moves. */
public class QueenCompiler {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);
    static final List<String> OPTIONS = List.of("-d", "classes", "-cp", "classes", "-nowarn", "-proc:none");
    static final String[] IMPORTS = {
        "java.util.*", "java.util.function.*", "java.util.stream.*", "java.util.concurrent.*",
        "java.util.concurrent.atomic.*", "java.util.concurrent.locks.*", "javafx.util.*",
        "java.text.DecimalFormat", "java.io.FileWriter", "java.io.PrintWriter", "java.io.Reader",
        "java.io.BufferedReader", "java.io.InputStreamReader", "java.io.StreamTokenizer",
        "java.io.IOException",
    };

    public static void main(String[] arguments) throws IOException {
        Files.createDirectories(Path.of("classes"));
        List<JavaFileObject> files = new ArrayList<>();
        files.add(usersFile(withImports(Files.readString(Path.of("queen_user.java")))));
        FILES.getJavaFileObjects("QueenDriver.java", "Pair.java").forEach(files::add);
        System.exit(JAVAC.getTask(null, FILES, null, OPTIONS, null, files).call() ? 0 : 1);
    }

    /** The imports go after the package line, if there is one. The file's own names come first. */
    static String withImports(String source) throws IOException {
        JavacTask parser = (JavacTask) JAVAC.getTask(
                null, FILES, new DiagnosticCollector<>(), OPTIONS, null, List.of(usersFile(source)));
        CompilationUnitTree unit = parser.parse().iterator().next();
        Set<String> taken = new HashSet<>();
        for (Tree type : unit.getTypeDecls()) {
            if (type instanceof ClassTree) taken.add(((ClassTree) type).getSimpleName().toString());
        }
        for (ImportTree own : unit.getImports()) taken.add(lastWord(own.getQualifiedIdentifier().toString()));
        StringBuilder imports = new StringBuilder();
        for (String name : IMPORTS) {
            if (name.endsWith("*") || !taken.contains(lastWord(name))) imports.append("import ").append(name).append("; ");
        }
        SourcePositions positions = Trees.instance(parser).getSourcePositions();
        long at = unit.getPackage() == null ? 0 : positions.getEndPosition(unit, unit.getPackage());
        return new StringBuilder(source).insert((int) Math.max(at, 0), imports).toString();
    }

    static String lastWord(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    static JavaFileObject usersFile(String source) {
        return new SimpleJavaFileObject(java.net.URI.create("queen_user.java"), JavaFileObject.Kind.SOURCE) {
            @Override public CharSequence getCharContent(boolean ignoreErrors) { return source; }
            // A public class may have any name.
            @Override public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
    }
}
