package io.fetchcache.bench.load;

import com.google.errorprone.annotations.FormatMethod;

/** Prints figures, and remembers whether every requirement held. */
final class Findings {
    private boolean allHeld = true;

    @FormatMethod
    void note(String format, Object... figures) {
        System.out.println("        " + String.format(format, figures));
    }

    @FormatMethod
    void require(boolean held, String format, Object... figures) {
        allHeld &= held;
        System.out.println((held ? "  ok    " : "  FAIL  ") + String.format(format, figures));
    }

    boolean allHeld() {
        return allHeld;
    }
}
