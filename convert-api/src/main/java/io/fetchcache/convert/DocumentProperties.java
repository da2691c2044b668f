package io.fetchcache.convert;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a document says about itself.
 *
 * @param date the day of publication, such as {@code 2024-03-09}
 * @param language a tag such as {@code en-GB}
 */
public record DocumentProperties(
        Optional<String> title, Optional<String> author, Optional<String> date, Optional<String> language) {
    public static final DocumentProperties NONE =
            new DocumentProperties(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final int MAX_LENGTH = 300;
    private static final Pattern LANGUAGE_TAG = Pattern.compile("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}");
    private static final Pattern WHITE_SPACE = Pattern.compile("[\\s\\p{Z}\\p{Cc}]+");

    /** Reads properties as a file states them. One that is blank or unreadable is left out. */
    public static DocumentProperties of(String title, String author, String date, String language) {
        return new DocumentProperties(tidy(title), tidy(author), Dates.day(date, language), languageTag(language));
    }

    /** These properties, with those that are missing taken from {@code other}. */
    public DocumentProperties or(DocumentProperties other) {
        return new DocumentProperties(
                title.or(other::title), author.or(other::author), date.or(other::date), language.or(other::language));
    }

    /** {@code text} on one line and of bounded length, as metadata must be; nothing if it is blank. */
    public static Optional<String> tidy(String text) {
        String start = InvisibleCharacters.strip(text).strip();
        if (start.codePointCount(0, start.length()) > MAX_LENGTH) {
            start = start.substring(0, start.offsetByCodePoints(0, MAX_LENGTH)) + "…";
        }
        return Optional.of(WHITE_SPACE.matcher(start).replaceAll(" ").strip()).filter(line -> !line.isEmpty());
    }

    /** {@code stated} as a language tag, if it is one. */
    public static Optional<String> languageTag(String stated) {
        return Optional.of(stated.replace('_', '-')).filter(LANGUAGE_TAG.asMatchPredicate());
    }
}
