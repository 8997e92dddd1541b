package queen_kit;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Timer;
import java.util.TimerTask;

/** Calls the user's method on each position. */
public abstract class QueenDriver {
    private static final char END_OF_LOADING = '\036';

    protected abstract int call(int a, int b, int c, int d, int e, int f) throws Throwable;

    static {
        String seconds = System.getenv("QUEEN_TRACE_SECONDS");
        if (seconds != null) trace(Thread.currentThread(), (long) (1000 * Double.parseDouble(seconds)));
    }

    /** Tells which of the user's lines is running, in case it never ends. */
    private static void trace(Thread main, long milliseconds) {
        new Timer(true).schedule(new TimerTask() {
            @Override public void run() {
                for (StackTraceElement frame : main.getStackTrace()) {
                    if (!"queen_user.java".equals(frame.getFileName())) continue;
                    tell("Running", frame.toString());
                    return;
                }
            }
        }, milliseconds, milliseconds);
    }

    static void tell(String tag, String message) {
        try (OutputStream messages = new FileOutputStream("../messages", true)) {
            messages.write((tag + " " + message + "\n").getBytes("UTF-8"));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    protected void run() throws Throwable {
        byte[] p = new FileInputStream("../positions").readAllBytes();

        OutputStream answers = new FileOutputStream("../answers");
        answers.write('\n');
        System.out.print(END_OF_LOADING);
        System.err.print(END_OF_LOADING);

        for (int at = 0; at < p.length; at += 6) {
            int answer = call(p[at], p[at + 1], p[at + 2], p[at + 3], p[at + 4], p[at + 5]);
            answers.write(Integer.toString(answer).concat("\n").getBytes());
        }

        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
