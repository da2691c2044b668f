package io.fetchcache.cache.fleet;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheHints.Restriction;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.domain.Validators;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * Turns an entry into the gzipped JSON that a shared store holds, and back. Replicas of different releases share the
 * format, so a field may be added but never changed, and one that is not known is passed over.
 */
final class EntryCodec {
    /** The most JSON that a value may unpack to, however large the heap. */
    static final int MAX_JSON_BYTES = 1 << 28;

    /** A miss waits for this. On Markdown, the default of 6 takes over twice as long to save a twentieth. */
    private static final int COMPRESSION_LEVEL = 4;

    /** omnifeed stores no lifetime, as Redis drops its entries when they expire. This is its default for pages. */
    private static final Duration OMNIFEED_LIFETIME = Duration.ofMinutes(30);

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_JSON_BYTES)
                    .maxNameLength(MAX_JSON_BYTES)
                    .maxNestingDepth(16)
                    .maxTokenCount(2_000_000)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build();

    /**
     * An entry as a store holds it.
     *
     * @param keyHash the key that it was stored under, so that a damaged store cannot pass it off as another page.
     *     It is empty in entries of the first release
     * @param keepUntil when its writer expected the store to drop it, which a read does not tell
     */
    record StoredEntry(String keyHash, Entry entry, Instant keepUntil) {}

    private EntryCodec() {}

    static byte[] write(StoredEntry stored) {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), compressing(value))) {
            Entry entry = stored.entry();
            json.writeStartObject();
            writeDocument(json, entry.document());
            json.writeStringProperty("key", stored.keyHash());
            json.writeStringProperty("cached_at", entry.cachedAt().toString());
            json.writeStringProperty("started_at", entry.startedAt().toString());
            json.writeStringProperty("lifetime", entry.lifetime().toString());
            json.writeStringProperty("keep_until", stored.keepUntil().toString());
            json.writeStringProperty("purge_token", entry.purgeToken());
            writeHints(json, entry.document().hints());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return value.toByteArray();
    }

    private static void writeDocument(JsonGenerator json, Document document) {
        byte[] escaped = new byte[document.text().size()];
        document.text().json().forEach(ByteBuffer.wrap(escaped)::put);
        json.writeObjectPropertyStart("doc").writeName("page_content").writeRawUTF8String(escaped, 0, escaped.length);
        json.writeObjectPropertyStart("metadata");
        document.metadata().forEach(json::writeStringProperty);
        json.writeEndObject().writeEndObject().writeObjectPropertyStart("anchors");
        document.anchors().forEach(json::writeNumberProperty);
        json.writeEndObject();
    }

    private static void writeHints(JsonGenerator json, CacheHints hints) {
        for (Restriction restriction : Restriction.values()) {
            json.writeBooleanProperty(nameOf(restriction), hints.restrictions().contains(restriction));
        }
        json.writeBooleanProperty("has_cache_control", hints.hasCacheControl());
        hints.lifetime().ifPresent(lifetime -> json.writeStringProperty("origin_lifetime", lifetime.toString()));
        hints.validators()
                .ifPresent(validators -> json.writeObjectPropertyStart("validators")
                        .writeStringProperty("url", validators.url())
                        .writeStringProperty("etag", validators.etag())
                        .writeStringProperty("last_modified", validators.lastModified())
                        .writeEndObject());
    }

    private static OutputStream compressing(OutputStream target) throws IOException {
        return new GZIPOutputStream(target, 8192) {
            {
                def.setLevel(COMPRESSION_LEVEL);
            }
        };
    }

    /** The entry, or nothing if the value is corrupt or unpacks to too much. */
    static Optional<StoredEntry> read(byte[] value) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), unpack(value))) {
            parser.nextToken();
            return Optional.of(entry(JsonFields.read(parser)));
        } catch (IOException
                | JacksonException
                | DateTimeException
                | ArithmeticException
                | IllegalArgumentException e) {
            // Not its message, which may quote the page.
            LoggerFactory.getLogger(SharedBackend.class)
                    .debug("A stored value is unreadable ({}).", e.getClass().getSimpleName());
            return Optional.empty();
        }
    }

    /** The size of the JSON inside a value, as the end of the gzip data states it. */
    static long unpackedSize(byte[] value) {
        return value.length < Integer.BYTES
                ? 0
                : Integer.toUnsignedLong(
                        ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN).getInt(value.length - Integer.BYTES));
    }

    /** No more than the stated size is unpacked, so a bomb is refused or found to lie. */
    private static byte[] unpack(byte[] value) throws IOException {
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(value), 8192)) {
            long size = unpackedSize(value);
            if (size > MAX_JSON_BYTES) {
                throw new IOException("too large");
            }
            byte[] json = new byte[(int) size];
            if (gzip.readNBytes(json, 0, json.length) < size || gzip.read() >= 0) {
                throw new IOException("not of its stated size");
            }
            return json;
        }
    }

    private static StoredEntry entry(JsonFields fields) {
        Text text = Text.of(fields.object("doc").require("page_content"));
        Metadata metadata =
                Metadata.copyOf(fields.object("doc").object("metadata").scalars());
        Optional<Duration> statedLifetime = fields.get("lifetime").map(Duration::parse);
        if (statedLifetime.isEmpty()) {
            metadata = metadata.with(Metadata.VERSION, text.version());
        }
        Map<String, Integer> anchors = new LinkedHashMap<>();
        fields.object("anchors").scalars().forEach((name, offset) -> anchors.put(name, Integer.valueOf(offset)));
        Instant cachedAt = Instant.parse(fields.require("cached_at"));
        Entry entry = new Entry(
                new Document(text, metadata, hints(fields)).withAnchors(Anchors.of(anchors)),
                cachedAt,
                statedLifetime.orElse(OMNIFEED_LIFETIME),
                fields.get("purge_token").orElse(Backend.NEVER_PURGED),
                fields.get("started_at").map(Instant::parse).orElse(cachedAt));
        return new StoredEntry(
                fields.get("key").orElse(""),
                entry,
                fields.get("keep_until").map(Instant::parse).orElse(cachedAt.plus(entry.lifetime())));
    }

    private static CacheHints hints(JsonFields fields) {
        Map<String, String> validators = fields.object("validators").scalars();
        return new CacheHints(
                Optional.ofNullable(validators.get("url"))
                        .map(url -> new Validators(url, validators.get("etag"), validators.get("last_modified"))),
                Stream.of(Restriction.values())
                        .filter(each -> fields.isTrue(nameOf(each)))
                        .collect(Collectors.toSet()),
                fields.get("origin_lifetime").map(Duration::parse),
                fields.isTrue("has_cache_control") || fields.isTrue("no_store"));
    }

    private static String nameOf(Restriction restriction) {
        return restriction.name().toLowerCase(Locale.ROOT);
    }
}
