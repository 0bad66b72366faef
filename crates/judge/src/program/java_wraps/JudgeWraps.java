// Runs a program with each of its integer operations replaced by a call that reports a wrap, once for
// each line, and then wraps as usual. The arguments are the class path, the main class and its own.
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.org.objectweb.asm.*;

public class JudgeWraps extends URLClassLoader implements Opcodes {
    // A hash wraps at every step, so the calls stop looking after this many wraps.
    private static final int MOST_WRAPS = 20_000;
    private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();
    private static int wraps = 0;

    private JudgeWraps(URL[] classPath) {
        super(classPath, JudgeWraps.class.getClassLoader());
    }

    public static void main(String[] words) throws Throwable {
        String[] paths = words[0].split(":");
        URL[] classPath = new URL[paths.length];
        for (int at = 0; at < paths.length; at++) classPath[at] = Paths.get(paths[at]).toUri().toURL();
        Method main = new JudgeWraps(classPath).loadClass(words[1]).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(words, 2, words.length));
        } catch (InvocationTargetException crash) {
            throw crash.getCause();
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) throw new ClassNotFoundException(name);
            byte[] bytes = rewrite(file.readAllBytes());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (java.io.IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    // A warm JVM has a loader of its own, and calls these two.
    public static byte[] rewrite(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new Rewriter(writer), 0);
        return writer.toByteArray();
    }

    public static void forgetReports() {
        REPORTED.clear();
        wraps = 0;
    }

    private static class Rewriter extends ClassVisitor {
        Rewriter(ClassVisitor next) {
            super(newestVersion(), next);
        }

        // An older version would refuse the classes that this JDK's compiler writes.
        private static int newestVersion() {
            for (int version = 9; ; version--) {
                String field = "ASM" + version;
                if (Arrays.stream(Opcodes.class.getFields()).anyMatch(it -> it.getName().equals(field))) return version << 16;
            }
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] throwing) {
            return new MethodVisitor(api, super.visitMethod(access, name, type, signature, throwing)) {
                // Only `int += long` and the like narrow unasked. A cast of a variable may be meant to.
                private boolean isLongWorkedOut;

                @Override
                public void visitVarInsn(int code, int variable) {
                    isLongWorkedOut = false;
                    super.visitVarInsn(code, variable);
                }

                @Override
                public void visitFieldInsn(int code, String owner, String name, String type) {
                    isLongWorkedOut = false;
                    super.visitFieldInsn(code, owner, name, type);
                }

                @Override
                public void visitMethodInsn(int code, String owner, String name, String type, boolean isOfInterface) {
                    isLongWorkedOut = false;
                    super.visitMethodInsn(code, owner, name, type, isOfInterface);
                }

                @Override
                public void visitInsn(int code) {
                    String call = code == L2I && isLongWorkedOut ? "narrow(J)I" : callFor(code);
                    if (call == null) {
                        super.visitInsn(code);
                    } else {
                        int split = call.indexOf('(');
                        visitMethodInsn(INVOKESTATIC, "JudgeWraps", call.substring(0, split), call.substring(split), false);
                    }
                    isLongWorkedOut = code == LADD || code == LSUB || code == LMUL;
                }
            };
        }
    }

    private static String callFor(int code) {
        switch (code) {
            case IADD: return "add(II)I";
            case ISUB: return "subtract(II)I";
            case IMUL: return "multiply(II)I";
            case ISHL: return "shift(II)I";
            case LADD: return "add(JJ)J";
            case LSUB: return "subtract(JJ)J";
            case LMUL: return "multiply(JJ)J";
            case LSHL: return "shift(JI)J";
            default: return null;
        }
    }

    public static int add(int a, int b) { return narrow((long) a + b, a, "+", b); }
    public static int subtract(int a, int b) { return narrow((long) a - b, a, "-", b); }
    public static int multiply(int a, int b) { return narrow((long) a * b, a, "*", b); }

    public static int shift(int a, int b) {
        if (b < 0 || b > 31 || a << b >> b != a) report(a, "<<", b, "int");
        return a << b;
    }

    public static long add(long a, long b) {
        if (((a ^ (a + b)) & (b ^ (a + b))) < 0) report(a, "+", b, "long");
        return a + b;
    }

    public static long subtract(long a, long b) {
        if (((a ^ b) & (a ^ (a - b))) < 0) report(a, "-", b, "long");
        return a - b;
    }

    public static long multiply(long a, long b) {
        if (Math.multiplyHigh(a, b) != (a * b) >> 63) report(a, "*", b, "long");
        return a * b;
    }

    public static long shift(long a, int b) {
        if (b < 0 || b > 63 || a << b >> b != a) report(a, "<<", b, "long");
        return a << b;
    }

    public static int narrow(long exact) {
        if (exact != (int) exact && wraps < MOST_WRAPS) report(Long.toString(exact), "int");
        return (int) exact;
    }

    private static int narrow(long exact, int a, String operator, int b) {
        if (exact != (int) exact) report(a, operator, b, "int");
        return (int) exact;
    }

    private static void report(long a, String operator, long b, String type) {
        if (wraps < MOST_WRAPS) report(a + " " + operator + " " + b, type);
    }

    private static void report(String value, String type) {
        wraps++;
        StackWalker.StackFrame frame = StackWalker.getInstance()
            .walk(frames -> frames.filter(it -> !it.getClassName().equals("JudgeWraps")).findFirst().get());
        String place = frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
        if (REPORTED.add(place)) {
            System.err.printf("%nArithmetic wrapped: %s does not fit in %s%n\tat %s%n%n", value, type, place);
        }
    }
}
