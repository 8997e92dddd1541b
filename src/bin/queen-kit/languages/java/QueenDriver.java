package queen_kit;

import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Calls the user's method on each position. */
public abstract class QueenDriver {
    protected abstract int call(int a, int b, int c, int d, int e, int f) throws Throwable;

    static void tell(String tag, String message) throws IOException {
        try (OutputStream messages = new FileOutputStream("../messages", true)) {
            messages.write((tag + " " + message + "\n").getBytes("UTF-8"));
        }
    }

    protected void run() throws Throwable {
        byte[] p = new FileInputStream("../positions").readAllBytes();
        OutputStream answers = new BufferedOutputStream(new FileOutputStream("../answers"));
        for (int at = 0; at < p.length; at += 7) {
            int answer = call(p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
            answers.write(Integer.toString(answer).getBytes());
            answers.write('\n');
            if (p[at + 6] == 1) answers.flush();
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
