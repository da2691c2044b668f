package io.fetchcache.backend.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Validators;
import io.fetchcache.testing.redis.RedisServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class StoredFormatTest {
    private static final String VALID = "{\"doc\":{\"page_content\":\"text\"},\"cached_at\":\"2030-01-01T00:00:00Z\"}";

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private static final RedisBackend BACKEND =
            Fixtures.redis(REDIS.url()).maxItemBytes(10_000).build();

    private final CacheKey key = Fixtures.newKey();

    /** Never change the file or the keys: during an upgrade, replicas of both releases use one Redis. */
    @Test
    void whatTheFirstReleaseStoredIsStillRead() throws IOException {
        CacheKey fixed = new CacheKey("fixture", "https://pages.test/tides", "");
        try (InputStream stored = getClass().getResourceAsStream("/entry-0.1.0.json.gz")) {
            REDIS.run(
                    "SET",
                    "omnifeed:cache:v1:18338c0d8cbc6fec705a7ce94b43b1af5330c764ad5df0ff40a4a7517439a90b",
                    new String(stored.readAllBytes(), ISO_8859_1));
        }
        REDIS.run(
                "SET",
                "omnifeed:cache:purge:6ab13a8940feec97d0145819a3294d0c816a7870d9cb75012e1a894006886aad",
                "a-token");

        Validators validators = new Validators("https://pages.test/tides/", "W/\"7\"", "Tue, 01 Jan 2030 00:00:00 GMT");
        Document document = Document.markdown("# Tides\n\n\"Crème\" \\ 東京 🙂")
                .with(Metadata.TITLE, "Tides")
                .withHints(new CacheHints(Optional.of(validators), true));
        assertThat(BACKEND.get(fixed).join())
                .contains(new Entry(
                        document, Instant.parse("2030-01-02T03:04:05.678Z"), Duration.ofMinutes(1), "a-token"));
    }

    @Test
    void aValueIsGzippedJsonWithOmnifeedsFieldsAndAnExpiry() throws IOException {
        Fixtures.store(BACKEND, key, "東京", Instant.parse("2030-01-01T00:00:00Z"));

        byte[] value = REDIS.run("GET", redisKey()).getBytes(ISO_8859_1);
        JsonNode json = JsonMapper.shared().readTree(new GZIPInputStream(new ByteArrayInputStream(value)));
        assertThat(json.at("/doc/page_content").asString()).isEqualTo("東京");
        assertThat(json.at("/doc/metadata/content_type").asString()).isEqualTo("markdown");
        assertThat(json.at("/cached_at").asString()).isEqualTo("2030-01-01T00:00:00Z");
        assertThat(Long.parseLong(REDIS.run("TTL", redisKey()))).isBetween(500L, 600L);
    }

    @Test
    void anEntryWithOnlyOmnifeedsFieldsIsRead() throws IOException {
        set(gzip("""
                {"doc":{"page_content":"a \\u003c b","metadata":{"status_code":"200","a/b~c":"odd"}},
                 "cached_at":"2030-01-01T02:00:00.123456789+02:00"}
                """));

        Entry entry = BACKEND.get(key).join().orElseThrow();

        assertThat(entry.document().text()).hasToString("a < b");
        assertThat(entry.document().metadata())
                .containsEntry("status_code", "200")
                .containsEntry("a/b~c", "odd")
                .containsEntry(Metadata.VERSION, entry.document().text().version());
        assertThat(entry.cachedAt()).isEqualTo("2030-01-01T00:00:00.123456789Z");
        assertThat(entry.lifetime()).isPositive();
    }

    @Test
    void fieldsOfALaterReleaseArePassedOver() throws IOException {
        set(gzip(VALID.replace("{\"doc\"", "{\"later\":{\"doc\":[1,null,{\"page_content\":\"no\"}]},\"doc\"")));

        assertThat(Fixtures.text(BACKEND.get(key))).isEqualTo("text");
    }

    @Test
    void aCorruptValueIsAMissAndNoFaultOfRedis() throws IOException {
        byte[] valid = gzip(VALID);
        byte[] flipped = valid.clone();
        flipped[20] ^= 1;
        List<byte[]> corrupt = List.of(
                VALID.getBytes(UTF_8),
                Arrays.copyOf(valid, 2),
                Arrays.copyOf(valid, valid.length - 9),
                flipped,
                gzip(""),
                gzip("[]"),
                gzip("[".repeat(100_000)),
                gzip(VALID.substring(0, VALID.length() - 1)),
                gzip(VALID.replace("\"text\"", "null")),
                gzip(VALID.replace("2030", "soon")));

        for (byte[] value : corrupt) {
            set(value);
            assertThat(BACKEND.get(key).join()).isEmpty();
        }
        assertThat(BACKEND.status()).isEqualTo(FleetStatus.CONNECTED);
        set(valid);
        assertThat(BACKEND.get(key).join()).isPresent();
    }

    @Test
    void aValueThatUnpacksToTooMuchIsAMissWhateverSizeItStates() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        byte[] padding = gzip(" ".repeat(16 << 20));
        for (int i = 0; i < 200; i++) {
            bomb.writeBytes(padding);
        }
        // A reader without a limit would find a valid entry after three gigabytes.
        bomb.writeBytes(gzip(VALID));
        set(bomb.toByteArray());
        assertThat(BACKEND.get(key).join()).isEmpty();

        byte[] huge = gzip(VALID);
        huge[huge.length - 1] = 0x7f;
        set(huge);
        assertThat(BACKEND.get(key).join()).isEmpty();
    }

    @Test
    void theItemCapIsOnTheCompressedSize() {
        Fixtures.store(BACKEND, key, "tide ".repeat(100_000));

        assertThat(BACKEND.get(key).join()).isPresent();
        assertThatThrownBy(() -> Fixtures.store(BACKEND, key, Fixtures.noise(11_000)))
                .hasCauseInstanceOf(BackendException.TooLarge.class);
    }

    private String redisKey() {
        return "omnifeed:cache:v1:" + key.hash();
    }

    private void set(byte[] value) {
        REDIS.run("SET", redisKey(), new String(value, ISO_8859_1));
    }

    private static byte[] gzip(String json) throws IOException {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(value)) {
            gzip.write(json.getBytes(UTF_8));
        }
        return value.toByteArray();
    }
}
