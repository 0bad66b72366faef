// Runs programs again and again in this JVM. A request's words are a class path, a main class (empty
// for the one that a jar names) and the program's own arguments. launcher/hosts.rs in the crate
// `runner` describes the protocol.
package judge.warm;

import java.io.*;
import java.util.*;

public final class Host {
    public static void main(String[] none) {
        try {
            serve();
        } finally {
            giveUp();
        }
    }

    /** Ends without a reply, so that the launcher makes the run in a fresh JVM. */
    static Error giveUp() {
        Runtime.getRuntime().halt(1);
        return new AssertionError("halt returned");
    }

    private static void serve() {
        String[] pipes = System.getenv("JUDGE_HOST").split(" ");
        try (InputStream requests = new BufferedInputStream(new FileInputStream(pipes[0]));
                OutputStream replies = new FileOutputStream(pipes[1])) {
            Globals globals = new Globals();
            Map<String, Program> programs = new HashMap<>();
            while (true) {
                String[] words = new String[Integer.parseInt(readWord(requests))];
                for (int at = 0; at < words.length; at++) words[at] = readWord(requests);
                String name = words[0] + '\0' + words[1];
                if (!programs.containsKey(name)) programs.put(name, new Program(words[0], words[1]));
                globals.restore();
                Run run = new Run(programs.get(name), Arrays.copyOfRange(words, 2, words.length));
                int status = run.finish();
                replies.write(new byte[] {(byte) status, (byte) (run.endThreads() ? 1 : 0)});
            }
        } catch (IOException closed) {
            // The launcher has gone.
        }
    }

    private static String readWord(InputStream requests) throws IOException {
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        for (int next; (next = requests.read()) != 0; word.write(next)) {
            if (next < 0) throw new EOFException();
        }
        return word.toString("UTF-8");
    }

    /** The settings of the whole JVM that a program may change, as they were at its start. */
    private static final class Globals {
        private final Properties properties = System.getProperties();
        private final Locale locale = Locale.getDefault();

        void restore() {
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
        }
    }
}
