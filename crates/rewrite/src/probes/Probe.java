final class JudgeProbe {
    private static final java.nio.LongBuffer BOARD = map();
    static int edit = (int) BOARD.get(0);
    private static long stepsLeft = BOARD.get(1);

    private static java.nio.LongBuffer map() {
        try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("../board", "rw")) {
            return file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, BOARD_BYTES)
                .order(java.nio.ByteOrder.nativeOrder()).asLongBuffer();
        } catch (java.io.IOException unreadable) {
            throw new java.lang.Error(unreadable);
        }
    }

    static void step(int statement) {
        if (stepsLeft-- <= 0) java.lang.System.exit(1);
        BOARD.put(2, statement);
        BOARD.put(3 + statement, BOARD.get(3 + statement) + 1);
    }
}
