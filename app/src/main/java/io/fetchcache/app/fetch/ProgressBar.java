package io.fetchcache.app.fetch;

import java.io.PrintWriter;

/** One line on a terminal that is redrawn in place. For one thread. */
final class ProgressBar {
    private static final int WIDTH = 30;

    private final PrintWriter terminal;
    private final int total;
    private int shownLength;

    ProgressBar(PrintWriter terminal, int total) {
        this.terminal = terminal;
        this.total = total;
    }

    void show(int done, int failed) {
        int filled = (int) ((long) WIDTH * done / total);
        String line = "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + done + "/" + total
                + (failed == 0 ? "" : ", " + failed + " failed");
        terminal.append('\r').append(line).flush();
        shownLength = line.length();
    }

    /** Clears the line for other output. */
    void hide() {
        terminal.append('\r').append(" ".repeat(shownLength)).append('\r').flush();
    }
}
