package io.fetchcache.convert.office;

import io.fetchcache.convert.DocumentProperties;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a title, author and date from the Dublin Core properties that all of these formats use. */
final class OfficeProperties {
    private static final Pattern DEFAULT_TITLE = Pattern.compile(
            "(?i)(untitled|unknown|(document )?title|(word )?document|(powerpoint[ -])?pr[aäeé]sentation( powerpoint)?|slide|book|sheet)"
                    + " ?\\d*|microsoft \\w+ - .*|.*\\.(docx?|xlsx?|pptx?|od[tsp]|rtf|tmp)");
    private static final Pattern DEFAULT_AUTHOR = Pattern.compile(
            "(?i)(microsoft (office )?|windows )?(user|admin(istrator)?|owner|author|unknown( author)?)\\d*"
                    + "|python-docx|openpyxl|apache poi|un-named");
    /** The creation times of the templates that python-docx and python-pptx copy into every file. */
    private static final Set<String> TEMPLATE_TIMES = Set.of("2013-12-23T23:15:00Z", "2013-01-27T09:14:16Z");

    private OfficeProperties() {}

    static DocumentProperties of(XmlElement properties) {
        String date = first(properties, "created", "creation-date", "date");
        return DocumentProperties.of(
                unless(DEFAULT_TITLE, first(properties, "title")),
                unless(DEFAULT_AUTHOR, first(properties, "initial-creator", "creator")),
                TEMPLATE_TIMES.contains(date) ? "" : date,
                first(properties, "language"));
    }

    private static String first(XmlElement properties, String... names) {
        return Arrays.stream(names)
                .map(name -> properties.find(name).text().strip())
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String unless(Pattern leftover, String value) {
        return leftover.matcher(value).matches() ? "" : value;
    }
}
