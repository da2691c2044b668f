package io.fetchcache.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the day out of the dates that pages and feeds give. */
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
                    "\\b(?<day>\\d\\d?)(?:\\.|st|nd|rd|th|er)?[ -](?:de |of )?(?<month>\\p{L}{3,12})[.,]?[ -](?:de )?"
                            + YEAR + "\\b",
                    "\\b(?<month>\\p{L}{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? " + YEAR + "\\b",
                    "(?<![\\d.])(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?" + YEAR + "\\b",
                    // With slashes, only a day above 12 shows which number is the month.
                    "\\b(?<day>1[3-9]|[23]\\d)[-/](?<month>\\d\\d?)[-/]" + YEAR + "\\b",
                    "\\b(?<month>\\d\\d?)[-/](?<day>1[3-9]|[23]\\d)[-/]" + YEAR + "\\b")
            .map(Pattern::compile)
            .toList();
    /** These are ambiguous unless the language is known to put the day first. */
    private static final List<Pattern> DAY_FIRST_FORMS = List.of(
            Pattern.compile("(?<![\\d/-])(?<day>\\d\\d?)[-/](?<month>\\d\\d?)[-/]" + YEAR + "\\b"),
            Pattern.compile("(?<![\\w./])(?<day>\\d\\d)[./](?<month>\\d\\d)[./](?<year>[0-3]\\d)(?![\\w./])"));
    /** Plain {@code en} and {@code en-US} are the defaults of most site software, and so say nothing. */
    private static final Pattern DAY_FIRST_LANGUAGE = Pattern.compile(
            "(?i)en-(gb|au|nz|ie|in)|(?!es-us|fr-ca)(de|fr|es|it|pt|nl|da|nb|no|fi|pl|cs|sk|ro|el|tr|ru|uk|id|vi)(-.*)?");

    private static final int MIN_DIGITS = 5;
    /** Programs write this for a date that was never set. */
    private static final String UNSET = "1970-01-01";

    private Dates() {}

    /**
     * The day as the publisher saw it, such as {@code 2024-03-09}. Other words may stand around it. A date such as
     * 01/02/2024 is ambiguous, and is not read.
     */
    public static Optional<String> day(String stated) {
        return day(stated, "");
    }

    /** The same for a text in a language such as {@code pl} or {@code en-GB}, which settles month names and order. */
    public static Optional<String> day(String stated, String language) {
        if (stated.chars().filter(Character::isDigit).count() < MIN_DIGITS) {
            return Optional.empty();
        }
        String text = stated.strip().toLowerCase(Locale.ROOT);
        return firstDay(FORMS, text, language)
                .or(() -> DAY_FIRST_LANGUAGE.matcher(language).matches()
                        ? firstDay(DAY_FIRST_FORMS, text, language)
                        : Optional.empty());
    }

    private static Optional<String> firstDay(List<Pattern> forms, String text, String language) {
        return forms.stream()
                .map(form -> form.matcher(text))
                .filter(Matcher::find)
                .flatMap(date -> day(date, language).stream())
                .filter(day -> !day.equals(UNSET))
                .findFirst();
    }

    private static Optional<String> day(Matcher date, String language) {
        int year = Integer.parseInt(date.group("year"));
        try {
            return Optional.of(LocalDate.of(
                            year < 100 ? 2000 + year : year,
                            month(date.group("month"), language),
                            Integer.parseInt(date.group("day")))
                    .toString());
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** From 1 to 12, or another number if {@code stated} is no month. */
    private static int month(String stated, String language) {
        if (stated.length() <= 2) {
            return Integer.parseInt(stated);
        }
        // The language's own names come first: the Finnish for November starts with "mar".
        if (!language.isEmpty() && !language.startsWith("en")) {
            Locale locale = Locale.forLanguageTag(language.split("-", 2)[0]);
            for (Month month : Month.values()) {
                if (month.getDisplayName(TextStyle.FULL, locale)
                        .toLowerCase(Locale.ROOT)
                        .startsWith(stated)) {
                    return month.getValue();
                }
            }
        }
        return IntStream.rangeClosed(1, MONTHS.size())
                .filter(month -> MONTHS.get(month - 1).matcher(stated).lookingAt())
                .findFirst()
                .orElse(0);
    }
}
