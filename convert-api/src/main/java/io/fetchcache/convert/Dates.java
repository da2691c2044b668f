package io.fetchcache.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the day out of the dates that pages and feeds give. One such as 01/02/2024 is ambiguous, and is not read. */
public final class Dates {
    /** How each month's name starts in English, German, French, Spanish, Italian, Portuguese and Dutch. */
    private static final List<Pattern> MONTHS = Stream.of(
                    "jan|jän|ene|gen",
                    "feb|fév|fev",
                    "mar|mär|maa|mrz",
                    "apr|avr|abr",
                    "may|mai|mag|mei",
                    "jun|juin|giu",
                    "jul|juil|lug",
                    "aug|aoû|ago",
                    "sep|set",
                    "oct|okt|ott|out",
                    "nov",
                    "dec|dez|déc|dic")
            .map(Pattern::compile)
            .toList();

    private static final String YEAR = "(?<year>[12]\\d{3})";
    private static final List<Pattern> FORMS = Stream.of(
                    "(?<![\\d.])" + YEAR + "(?:[-/.]|[年년] ?)(?<month>\\d\\d?)(?:[-/.]|[月월] ?)(?<day>\\d\\d?)(?!\\d)",
                    "^" + YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)(?!\\d)",
                    "\\b(?<day>\\d\\d?)(?:\\.|st|nd|rd|th|er)?[ -](?:de |of )?(?<month>\\p{L}{3,10})[.,]?[ -](?:de )?"
                            + YEAR + "\\b",
                    "\\b(?<month>\\p{L}{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? " + YEAR + "\\b",
                    "(?<![\\d.])(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?" + YEAR + "\\b",
                    // With slashes, only a day above 12 shows which number is the month.
                    "\\b(?<day>1[3-9]|[23]\\d)[-/](?<month>\\d\\d?)[-/]" + YEAR + "\\b",
                    "\\b(?<month>\\d\\d?)[-/](?<day>1[3-9]|[23]\\d)[-/]" + YEAR + "\\b")
            .map(Pattern::compile)
            .toList();
    private static final Pattern ANY_YEAR = Pattern.compile(YEAR);
    /** Programs write this for a date that was never set. */
    private static final String UNSET = "1970-01-01";

    private Dates() {}

    /** The day as the publisher saw it, such as {@code 2024-03-09}. Other words may stand around it. */
    public static Optional<String> day(String stated) {
        if (!ANY_YEAR.matcher(stated).find()) {
            return Optional.empty();
        }
        String text = stated.strip().toLowerCase(Locale.ROOT);
        return FORMS.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::find)
                .flatMap(date -> day(date).stream())
                .filter(day -> !day.equals(UNSET))
                .findFirst();
    }

    private static Optional<String> day(Matcher date) {
        try {
            return Optional.of(LocalDate.of(
                            Integer.parseInt(date.group("year")),
                            month(date.group("month")),
                            Integer.parseInt(date.group("day")))
                    .toString());
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** From 1 to 12, or another number if {@code stated} is no month. */
    private static int month(String stated) {
        if (stated.length() <= 2) {
            return Integer.parseInt(stated);
        }
        return IntStream.rangeClosed(1, MONTHS.size())
                .filter(month -> MONTHS.get(month - 1).matcher(stated).lookingAt())
                .findFirst()
                .orElse(0);
    }
}
