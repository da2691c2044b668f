package io.fetchcache.adapter.mcp;

import io.fetchcache.domain.Metadata;
import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The first line of a reply: a document's title, author, date and age. No client shows a model the metadata. */
final class HeaderLine {
    private static final int MAX_VALUE_CHARS = 200;

    /** The last time that was parsed. Repeated reads of one document are common, and parsing is slow beside a hit. */
    private record Parsed(String text, long epochSecond) {}

    private final Clock clock;
    private volatile Parsed last = new Parsed("", 0);

    HeaderLine(Clock clock) {
        this.clock = clock;
    }

    /** A line such as {@code [Title: Tides | Date: 2024-03-09 | Cached 5 minutes ago]}, or empty if nothing is known. */
    String of(Metadata metadata) {
        StringJoiner line = new StringJoiner(" | ", "[", "]").setEmptyValue("");
        add(line, "Title: ", metadata.get(Metadata.TITLE));
        add(line, "Author: ", metadata.get("author"));
        add(line, "Date: ", metadata.get("date"));
        String cachedAt = metadata.get(Metadata.CACHED_AT);
        String cache = metadata.get(Metadata.CACHE);
        if (cachedAt != null && ("hit".equals(cache) || "stale".equals(cache))) {
            add(line, "Cached ", age(cachedAt));
        }
        return line.toString();
    }

    /** The value comes from the page, so it is kept short and on one line. */
    private static void add(StringJoiner line, String label, @Nullable String value) {
        if (value == null || value.isBlank()) {
            return;
        }
        StringBuilder field = new StringBuilder(label);
        int at = 0;
        for (int shown = 0; at < value.length() && shown < MAX_VALUE_CHARS; shown++) {
            int c = value.codePointAt(at);
            field.appendCodePoint(Character.isWhitespace(c) || Character.isISOControl(c) ? ' ' : c);
            at += Character.charCount(c);
        }
        line.add(at < value.length() ? field.append('…') : field);
    }

    private @Nullable String age(String cachedAt) {
        Parsed parsed = last;
        if (!parsed.text.equals(cachedAt)) {
            try {
                parsed = new Parsed(cachedAt, Instant.parse(cachedAt).getEpochSecond());
            } catch (DateTimeParseException notOurs) {
                return null;
            }
            last = parsed;
        }
        long minutes = (clock.millis() / 1000 - parsed.epochSecond) / 60;
        if (minutes < 2) {
            return minutes < 1 ? "under a minute ago" : "a minute ago";
        }
        return minutes < 120
                ? minutes + " minutes ago"
                : minutes < 48 * 60 ? minutes / 60 + " hours ago" : minutes / (24 * 60) + " days ago";
    }
}
