package io.fetchcache.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the day out of the dates that pages and feeds give. One such as 01/02/2024 is ambiguous, and is not read. */
public final class Dates {
    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final List<Pattern> FORMS = List.of(
            Pattern.compile("^(?<year>[12]\\d{3})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)(?!\\d)"),
            Pattern.compile("^(?<year>[12]\\d{3})(?<month>\\d\\d)(?<day>\\d\\d)(?!\\d)"),
            Pattern.compile("\\b(?<day>\\d\\d?) (?<month>[a-z]{3})[a-z]{0,6}[.,]? (?<year>[12]\\d{3})\\b"),
            Pattern.compile("\\b(?<month>[a-z]{3})[a-z]{0,6}\\.? (?<day>\\d\\d?)[a-z]{0,2},? (?<year>[12]\\d{3})\\b"));

    private Dates() {}

    /** The day as the publisher saw it, such as {@code 2024-03-09}. */
    public static Optional<String> day(String stated) {
        String text = stated.strip().toLowerCase(Locale.ROOT);
        return FORMS.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::find)
                .findFirst()
                .flatMap(Dates::day);
    }

    private static Optional<String> day(Matcher date) {
        String month = date.group("month");
        try {
            return Optional.of(LocalDate.of(
                            Integer.parseInt(date.group("year")),
                            month.length() == 3 ? MONTHS.indexOf(month) + 1 : Integer.parseInt(month),
                            Integer.parseInt(date.group("day")))
                    .toString());
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }
}
