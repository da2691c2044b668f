package io.fetchcache.bench.hits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.CacheKey;
import io.javalin.Javalin;
import io.javalin.http.Context;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * omnifeed's hit path on the product's own libraries: hash the key, GET it from Redis, gunzip, parse and serialise. It
 * leaves out omnifeed's metrics and URL checks, which is in its favour.
 */
public final class OmnifeedBaseline {
    private static final int GZIP_BUFFER = 16 * 1024;
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private record Doc(String pageContent, Map<String, String> metadata) {}

    private record Stored(Doc doc, String cachedAt) {}

    private final RedisCommands<byte[], byte[]> redis;

    private OmnifeedBaseline(String redisUrl) {
        redis = RedisClient.create(redisUrl).connect(ByteArrayCodec.INSTANCE).sync();
    }

    /** Takes the port to listen on, and the URL of Redis. */
    public static void main(String[] arguments) {
        OmnifeedBaseline baseline = new OmnifeedBaseline(arguments[1]);
        Javalin.create(config -> config.routes.get("/v1/fetch", baseline::fetch))
                .start("127.0.0.1", Integer.parseInt(arguments[0]));
    }

    private void fetch(Context context) throws IOException {
        String url = Objects.requireNonNull(context.queryParam("url"), "url");
        byte[] key = new CacheKey("", url, "").hash().getBytes(UTF_8);
        byte[] value = redis.get(key);
        if (value == null) {
            value = download(url);
            redis.set(key, value);
        }
        Stored stored = JSON.readValue(new GZIPInputStream(new ByteArrayInputStream(value), GZIP_BUFFER), Stored.class);
        Map<String, String> metadata = new HashMap<>(stored.doc().metadata());
        metadata.put("cache", "hit");
        metadata.put("cached_at", stored.cachedAt());
        byte[] reply = JSON.writeValueAsBytes(new Doc(stored.doc().pageContent(), metadata));
        context.contentType("application/json");
        context.res().setContentLength(reply.length);
        context.res().getOutputStream().write(reply);
    }

    private static byte[] download(String url) throws IOException {
        try (InputStream page = URI.create(url).toURL().openStream()) {
            Doc doc = new Doc(new String(page.readAllBytes(), UTF_8), Map.of("source", url, "status_code", "200"));
            ByteArrayOutputStream value = new ByteArrayOutputStream();
            JSON.writeValue(
                    new GZIPOutputStream(value), new Stored(doc, Instant.now().toString()));
            return value.toByteArray();
        }
    }
}
