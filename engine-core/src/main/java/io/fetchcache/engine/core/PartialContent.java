package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether a 206 reply that nobody asked for holds only a part of its document. */
final class PartialContent {
    private static final Pattern FROM_THE_START = Pattern.compile("(?i)bytes\\s+0-(\\d{1,18})/(\\d{1,18})");

    private PartialContent() {}

    /** @throws FetchException unless the reply's {@code Content-Range} covers the whole document */
    static void requireWhole(UpstreamResponse reply) {
        Matcher range = FROM_THE_START.matcher(reply.header("Content-Range").orElse(""));
        boolean whole = range.matches()
                && Long.parseLong(range.group(1)) + 1 == Long.parseLong(range.group(2))
                && (reply.size() == Long.parseLong(range.group(2))
                        || reply.header("Content-Encoding").isPresent());
        if (!whole) {
            throw new FetchException(
                            Reason.BAD_RESPONSE,
                            Urls.redact(reply.url().toString())
                                    + " sent only a part of the document (HTTP 206). Try again later.")
                    .withUpstreamStatus(reply.status());
        }
    }
}
