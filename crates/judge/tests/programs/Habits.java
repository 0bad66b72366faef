// Logs whether it runs warm, checks that it finds no trace of an earlier run, and then shows a habit
// of contest programs or has an accident. The arguments are the log and the name of that.
import java.io.*;
import java.nio.file.*;
import java.util.*;

public class Habits {
    static final boolean IS_WARM = System.getenv("JUDGE_HOST") != null;
    static int runs;

    public static void main(String[] words) throws Exception {
        try (Writer log = new FileWriter(words[0], true)) {
            log.write(IS_WARM ? "w" : "f");
        }
        boolean isClean = runs++ == 0 && System.setProperty("seen", "yes") == null
            && !Locale.getDefault().equals(Locale.ITALY) && new File(".").list().length == 0;
        Locale.setDefault(Locale.ITALY);
        if (!isClean) throw new IllegalStateException();
        String letters = new String(Files.readAllBytes(Paths.get(words[0])));
        show(words[1], IS_WARM && letters.replace("f", "").equals("www"));
    }

    static void show(String habit, boolean isThirdWarmRun) throws Exception {
        switch (habit) {
            case "close":
                try (Scanner in = new Scanner(System.in); PrintWriter out = new PrintWriter(System.out)) {
                    out.println(in.next());
                }
                System.out.println("lost");
                break;
            case "descriptors":
                try (InputStream in = new FileInputStream(FileDescriptor.in);
                        OutputStream out = new FileOutputStream(FileDescriptor.out)) {
                    for (int next; (next = in.read()) >= 0; ) out.write(next);
                }
                System.out.println("lost");
                break;
            case "no-flush":
                echo();
                new PrintWriter(System.out).println("lost");
                System.out.write('?');
                break;
            case "exit":
                try {
                    echo();
                    System.exit(0);
                } finally {
                    System.out.println("lost");
                }
                break;
            case "halt":
                new Thread(() -> { echo(); Runtime.getRuntime().halt(0); }).start();
                Thread.sleep(1_000_000);
                break;
            case "deep-thread":
                new Thread(null, () -> { descend(200_000); echo(); }, "", 1 << 28).start();
                break;
            case "table":
                if (Table.CELLS[0]++ == 0) echo();
                break;
            default:
                if (isThirdWarmRun) haveAccident(habit);
                echo();
        }
    }

    static void haveAccident(String accident) throws Exception {
        switch (accident) {
            case "loop":
                while (true) runs++;
            case "sleep":
                Thread.sleep(1_000_000);
                break;
            case "flood":
                while (true) System.out.write(new byte[1 << 16]);
            case "hoard":
                for (List<long[]> hoard = new ArrayList<>(); ; ) hoard.add(new long[1 << 16]);
            case "litter":
                new File("litter").createNewFile();
                break;
            case "daemon":
                Timer timer = new Timer(true);
                PrintStream own = System.out;
                timer.schedule(new TimerTask() {
                    public void run() { if (System.out != own) System.out.println("late"); }
                }, 0, 1);
                break;
            case "unsafe-class":
                TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
                throw new IllegalStateException("a warm JVM must not get this far");
        }
    }

    static void echo() {
        System.out.println(new Scanner(System.in).next());
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    static class Table {
        static final int[] CELLS = new int[20_000_000];
    }
}
