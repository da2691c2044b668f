package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.internal.CacheDirectives;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshnessTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Freshness FRESHNESS = new Freshness(Duration.ofSeconds(100), Duration.ofSeconds(10));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # The lifetime is 60 s.           | age | no-store | no_cache | max_age | version | verdict
            just stored                       |   0 | false    | false    |         |         | SERVE
            last fresh second                 |  59 | false    | false    |         |         | SERVE
            stored by a clock that is ahead   |  -5 | false    | false    |         |         | SERVE
            lifetime just over                |  60 | false    | false    |         |         | SERVE_AND_REFRESH
            last second of refreshing behind  |  69 | false    | false    |         |         | SERVE_AND_REFRESH
            only good on error                |  70 | false    | false    |         |         | SERVE_ON_ERROR
            last second of being good on error| 159 | false    | false    |         |         | SERVE_ON_ERROR
            past every window                 | 160 | false    | false    |         |         | FETCH
            no-store while fresh              |  59 | true     | false    |         |         | SERVE
            no-store is never stale           |  60 | true     | false    |         |         | FETCH
            no_cache                          |   0 | false    | true     |         |         | FETCH
            no_cache with the version         |   0 | false    | true     |         | same    | FETCH
            younger than max_age              |  29 | false    | false    |      30 |         | SERVE
            as old as max_age                 |  30 | false    | false    |      30 |         | FETCH
            max_age 0 takes no copy           |   0 | false    | false    |       0 |         | FETCH
            max_age 0 and a clock ahead       |  -5 | false    | false    |       0 |         | FETCH
            max_age does not extend a lifetime|  60 | false    | false    |     600 |         | FETCH
            the version, fresh                |   0 | false    | false    |         | same    | SERVE
            the version, long expired         | 999 | false    | false    |         | same    | SERVE
            the version outranks max_age      |  40 | false    | false    |      30 | same    | SERVE
            another version, fresh            |   0 | false    | false    |         | other   | FETCH
            another version is no stale copy  |  70 | false    | false    |         | other   | FETCH
            """)
    void decides(
            String name,
            int age,
            boolean noStore,
            boolean noCache,
            Integer maxAge,
            String version,
            Freshness.Verdict verdict) {
        CacheDirectives demands = new CacheDirectives(
                noCache, Optional.ofNullable(maxAge).map(Duration::ofSeconds), Optional.ofNullable(version), false);

        assertThat(FRESHNESS.of(entry(age, noStore), demands, NOW)).isEqualTo(verdict);
    }

    @Test
    void anEntryIsKeptForItsLifetimeAndTheLongerWindowUnlessItIsNoStore() {
        Freshness swapped = new Freshness(FRESHNESS.staleWhileRevalidate(), FRESHNESS.staleIfError());

        assertThat(FRESHNESS.keepFor(entry(0, false))).hasSeconds(160);
        assertThat(swapped.keepFor(entry(0, false))).hasSeconds(160);
        assertThat(FRESHNESS.keepFor(entry(0, true))).hasSeconds(60);
    }

    private static Entry entry(int age, boolean noStore) {
        Document document = Document.markdown("text")
                .with(Metadata.VERSION, "same")
                .withHints(new CacheHints(Optional.empty(), noStore));
        return new Entry(document, NOW.minusSeconds(age), Duration.ofSeconds(60), Backend.NEVER_PURGED);
    }
}
