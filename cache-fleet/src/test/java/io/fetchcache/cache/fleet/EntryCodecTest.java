package io.fetchcache.cache.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.Entry;
import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EntryCodecTest {
    @Test
    void anchorsHintsAndTheStartTimeComeBack() {
        Instant now = Instant.parse("2030-01-01T00:00:00Z");
        CacheHints hints = new CacheHints(
                Optional.empty(), Set.of(CacheHints.Restriction.PRIVATE), Optional.of(Duration.ofSeconds(90)), true);
        Document document = Document.markdown("# 東京\n\n\"Tides\"")
                .withHints(hints)
                .withAnchors(Anchors.of(Map.of("a/b \"c\"", 0, "page=2", 6)));
        var stored = new EntryCodec.StoredEntry(
                "key",
                new Entry(document, now, Duration.ofMinutes(1), "token", now.minusSeconds(3)),
                now.plusSeconds(60));

        assertThat(EntryCodec.read(EntryCodec.write(stored))).contains(stored);
    }
}
