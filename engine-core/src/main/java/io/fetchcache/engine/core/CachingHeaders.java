package io.fetchcache.engine.core;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheHints.Restriction;
import io.fetchcache.support.Checks;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/** Reads what a reply's headers allow a shared cache to do, by RFC 9111. The section numbers below are that RFC's. */
public final class CachingHeaders {
    /** A directive's name, and its argument if it has one. A quoted argument may hold commas. */
    private static final Pattern DIRECTIVE =
            Pattern.compile("([^\\s,;=]++)\\s*+(?:=\\s*+(?:\"([^\"]*+)\"|([^\\s,;]*+)))?");

    /** What any larger number of seconds counts as (1.2.2). */
    private static final long MAX_SECONDS = 1L << 31;

    private CachingHeaders() {}

    /** The restrictions and the remaining lifetime of a reply that arrived at {@code receivedAt}, without validators. */
    public static CacheHints read(Headers headers, Instant receivedAt) {
        Map<String, String> directives = directives(headers);
        boolean noStore = directives.containsKey("no-store");
        // With an argument, these two apply only to the headers that it names, and we keep none (5.2.2.4, 5.2.2.7).
        boolean noCache = "".equals(directives.get("no-cache"));
        boolean isPrivate = "".equals(directives.get("private"));
        // Such a reply matches no later request (4.1).
        boolean variesOnAnything = headers.values("Vary").stream()
                .flatMap(names -> Stream.of(names.split(",")))
                .anyMatch(name -> name.strip().equals("*"));

        Set<Restriction> restrictions = EnumSet.noneOf(Restriction.class);
        if (noStore) {
            restrictions.add(Restriction.NO_STORE);
        }
        if (isPrivate) {
            restrictions.add(Restriction.PRIVATE);
        }
        if (noCache
                || variesOnAnything
                || Stream.of("must-revalidate", "proxy-revalidate", "s-maxage").anyMatch(directives::containsKey)) {
            restrictions.add(Restriction.MUST_REVALIDATE);
        }
        Instant sentAt = Objects.requireNonNullElse(headers.getInstant("Date"), receivedAt);
        Optional<Duration> lifetime = noStore || noCache || isPrivate || variesOnAnything
                ? Optional.of(Duration.ZERO)
                : statedLifetime(directives, headers, sentAt)
                        .map(stated -> Checks.clamped(stated.minus(age(headers, sentAt, receivedAt))));
        return new CacheHints(Optional.empty(), restrictions, lifetime, !directives.isEmpty());
    }

    /** Of a directive that is repeated, the first counts (4.2.1). */
    private static Map<String, String> directives(Headers headers) {
        Map<String, String> directives = new HashMap<>();
        DIRECTIVE
                .matcher(String.join(",", headers.values("Cache-Control")))
                .results()
                .forEach(found -> {
                    String argument =
                            Objects.requireNonNullElse(found.group(2), Objects.requireNonNullElse(found.group(3), ""));
                    directives.merge(
                            found.group(1).toLowerCase(Locale.ROOT),
                            argument,
                            (first, later) -> later.isEmpty() ? later : first);
                });
        return directives;
    }

    /** Section 4.2.1. A value that cannot be read means that the reply has already expired (5.3). */
    private static Optional<Duration> statedLifetime(Map<String, String> directives, Headers headers, Instant sentAt) {
        String maxAge = directives.getOrDefault("s-maxage", directives.get("max-age"));
        if (maxAge != null) {
            return Optional.of(seconds(maxAge));
        }
        return Optional.ofNullable(headers.get("Expires"))
                .map(stated ->
                        Duration.between(sentAt, Objects.requireNonNullElse(headers.getInstant("Expires"), sentAt)));
    }

    /** How long the reply had already spent in other caches and on the way (4.2.3). */
    private static Duration age(Headers headers, Instant sentAt, Instant receivedAt) {
        Duration stated = seconds(Objects.requireNonNullElse(headers.get("Age"), "")
                .split(",", 2)[0]
                .strip());
        // Date has whole seconds, so a fraction is no sign of age.
        Duration apparent = Duration.between(sentAt, receivedAt).truncatedTo(ChronoUnit.SECONDS);
        return Collections.max(List.of(stated, apparent));
    }

    private static Duration seconds(String digits) {
        if (!digits.matches("\\d+")) {
            return Duration.ZERO;
        }
        return Duration.ofSeconds(digits.length() > 18 ? MAX_SECONDS : Math.min(MAX_SECONDS, Long.parseLong(digits)));
    }
}
