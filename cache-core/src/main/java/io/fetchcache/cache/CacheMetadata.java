package io.fetchcache.cache;

import io.fetchcache.cache.internal.Durations;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The metadata that the cache puts on documents. */
final class CacheMetadata {
    private CacheMetadata() {}

    /** Gives a fetched document its version and source, and removes what any cache behind this one put on it. */
    static Document fetched(Document document, String canonicalUrl) {
        Metadata metadata = document.metadata()
                .without(Metadata.CACHE)
                .without(Metadata.CACHED_AT)
                .without(Metadata.SHARED);
        if (!metadata.containsKey(Metadata.VERSION)) {
            metadata = metadata.with(Metadata.VERSION, document.text().version());
        }
        return document.withMetadata(metadata.with(Metadata.SOURCE, canonicalUrl));
    }

    /** A document is stored as a hit shows it, so that a hit formats nothing and usually copies nothing. */
    static Document stored(Document document, Instant cachedAt) {
        return set(document, Metadata.CACHE, CacheStatus.HIT.toString())
                .with(
                        Metadata.CACHED_AT,
                        cachedAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    /** An entry's document. One that an embedder put in the backend has none of this metadata yet. */
    static Document of(Entry entry) {
        Document document = entry.document();
        return document.metadata().containsKey(Metadata.CACHED_AT) ? document : stored(document, entry.cachedAt());
    }

    static Document staleAfter(FetchException failure, Entry entry, Instant now) {
        String status = failure.upstreamStatus().isPresent()
                ? ", HTTP " + failure.upstreamStatus().getAsInt()
                : "";
        return stale(entry, now, "fetching it again failed (" + failure.reason() + status + ")");
    }

    static Document staleWhileRefreshing(Entry entry, Instant now) {
        return stale(entry, now, "a new one is being fetched");
    }

    static Document staleAfterWaiting(Entry entry, Instant now) {
        return stale(entry, now, "fetching it again is taking long");
    }

    /** Like {@link Document#with}, but makes no copy if the value is there already. */
    static Document set(Document document, String name, String value) {
        return value.equals(document.metadata().get(name)) ? document : document.with(name, value);
    }

    private static Document stale(Entry entry, Instant now, String why) {
        Duration age = Freshness.age(entry, now);
        String notice = "Note: this is a stale copy from " + Durations.inWords(age) + " ago; " + why + ".";
        Document document = of(entry);
        return document.with(
                Metadata.NOTICE,
                document.notice().map(own -> notice + " " + own).orElse(notice));
    }
}
