package io.fetchcache.app.doctor;

import java.util.Locale;

/**
 * The result of one check.
 *
 * @param fix what to do about it; empty if nothing
 */
public record Finding(Verdict verdict, String subject, String detail, String fix) {

    /** Only {@code FAIL} makes the command fail. */
    public enum Verdict {
        OK,
        OFF,
        WARN,
        FAIL
    }

    Finding(Verdict verdict, String subject, String detail) {
        this(verdict, subject, detail, "");
    }

    /** One line, and a second for the fix. */
    @Override
    public String toString() {
        String line = String.format("%-4s  %-8s  %s\n", verdict.name().toLowerCase(Locale.ROOT), subject, detail);
        return fix.isEmpty() ? line : line + " ".repeat(16) + "Fix: " + fix + "\n";
    }
}
