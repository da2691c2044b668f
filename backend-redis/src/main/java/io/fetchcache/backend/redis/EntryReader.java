package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fetchcache.cache.Backend;
import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.domain.Validators;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Reads what {@link EntryWriter} or omnifeed wrote. A field that it does not know is passed over. */
final class EntryReader {
    /** The most JSON that a value may unpack to. Decoding briefly takes several times as much heap. */
    static final int MOST_JSON_BYTES =
            (int) Math.min(1 << 28, Math.max(16 << 20, Runtime.getRuntime().maxMemory() / 16));

    /** omnifeed stores no lifetime, as Redis drops its entries when they expire. This is its default for pages. */
    private static final Duration OMNIFEED_LIFETIME = Duration.ofMinutes(30);

    private static final byte[] OPENING = "{\"doc\":{\"page_content\":\"".getBytes(US_ASCII);
    private static final String METADATA = "/doc/metadata/";
    private static final int MOST_FIELDS = 1000;
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MOST_JSON_BYTES)
                    .maxNestingDepth(16)
                    .maxTokenCount(4L * MOST_FIELDS)
                    .build())
            .build();

    private EntryReader() {}

    /** The entry, or nothing if the value is corrupt or unpacks to too much. */
    static Optional<StoredEntry> read(byte[] value) {
        try {
            return Optional.of(entry(unpack(value)));
        } catch (IOException | JacksonException | DateTimeException | ArithmeticException e) {
            // Not its message, which may quote the page.
            LoggerFactory.getLogger(RedisBackend.class)
                    .debug("A value in Redis is unreadable ({}).", e.getClass().getSimpleName());
            return Optional.empty();
        }
    }

    /** Gzip ends with the unpacked size. No more than that is unpacked, so a bomb is refused or found to lie. */
    private static byte[] unpack(byte[] value) throws IOException {
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(value), 8192)) {
            int size = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN).getInt(value.length - Integer.BYTES);
            if (size < 0 || size > MOST_JSON_BYTES) {
                throw new IOException("too large");
            }
            byte[] json = new byte[size];
            if (gzip.readNBytes(json, 0, size) < size || gzip.read() >= 0) {
                throw new IOException("not of its stated size");
            }
            return json;
        }
    }

    /** Each value that is not null, as text, by its JSON Pointer. */
    private static Map<String, String> fields(byte[] json) {
        Map<String, String> fields = new LinkedHashMap<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    fields.put(parser.streamReadContext().pathAsPointer().toString(), parser.getString());
                }
            }
        }
        return fields;
    }

    /** Our own entries open with the text in the form that it is kept in. Parsing it would take several times its size. */
    private static StoredEntry entry(byte[] json) throws IOException {
        boolean opensWithText =
                json.length > OPENING.length && Arrays.equals(json, 0, OPENING.length, OPENING, 0, OPENING.length);
        Optional<Text> text = opensWithText ? Text.ofJson(json, OPENING.length) : Optional.empty();
        if (text.isPresent()) {
            int size = text.get().size();
            byte[] rest = Arrays.copyOf(OPENING, json.length - size);
            System.arraycopy(json, OPENING.length + size, rest, OPENING.length, rest.length - OPENING.length);
            return entry(text.get(), fields(rest));
        }
        Map<String, String> fields = fields(json);
        String content = fields.get("/doc/page_content");
        if (content == null) {
            throw new IOException("no document");
        }
        return entry(Text.of(content), fields);
    }

    private static StoredEntry entry(Text text, Map<String, String> fields) {
        Metadata metadata = metadata(fields);
        Instant cachedAt = Instant.parse(fields.getOrDefault("/cached_at", ""));
        String statedLifetime = fields.get("/lifetime");
        if (statedLifetime == null) {
            metadata = metadata.with(Metadata.VERSION, text.version());
        }
        Duration lifetime = statedLifetime == null ? OMNIFEED_LIFETIME : Duration.parse(statedLifetime);
        String keepUntil = fields.get("/keep_until");
        Optional<Validators> validators = Optional.ofNullable(fields.get("/validators/url"))
                .map(url ->
                        new Validators(url, fields.get("/validators/etag"), fields.get("/validators/last_modified")));
        CacheHints hints = new CacheHints(validators, Boolean.parseBoolean(fields.get("/no_store")));
        String purgeToken = fields.getOrDefault("/purge_token", Backend.NEVER_PURGED);
        return new StoredEntry(
                new Entry(new Document(text, metadata, hints), cachedAt, lifetime, purgeToken),
                keepUntil == null ? cachedAt.plus(lifetime) : Instant.parse(keepUntil));
    }

    private static Metadata metadata(Map<String, String> fields) {
        Map<String, String> metadata = new LinkedHashMap<>();
        fields.forEach((pointer, value) -> {
            if (pointer.startsWith(METADATA)) {
                metadata.put(
                        pointer.substring(METADATA.length()).replace("~1", "/").replace("~0", "~"), value);
            }
        });
        return Metadata.copyOf(metadata);
    }
}
