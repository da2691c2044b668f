package io.fetchcache.backend.redis;

import io.fetchcache.cache.Entry;
import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Validators;
import io.fetchcache.transport.JsonOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Writes the stored format. Replicas of different releases share it, so a field may be added but never changed. */
final class EntryWriter {
    /** A miss waits for this. On Markdown, the default of 6 takes over twice as long to save a twentieth. */
    private static final int COMPRESSION_LEVEL = 4;

    private EntryWriter() {}

    static byte[] write(StoredEntry stored) {
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        try (WritableByteChannel gzip = Channels.newChannel(compressing(value))) {
            for (ByteBuffer part : json(stored).buffers()) {
                gzip.write(part);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return value.toByteArray();
    }

    private static OutputStream compressing(OutputStream target) throws IOException {
        return new GZIPOutputStream(target, 8192) {
            {
                def.setLevel(COMPRESSION_LEVEL);
            }
        };
    }

    private static JsonOutput json(StoredEntry stored) {
        Entry entry = stored.entry();
        CacheHints hints = entry.document().hints();
        JsonOutput json = new JsonOutput().raw("{\"doc\":").document("", entry.document());
        json.raw(",\"cached_at\":").string(entry.cachedAt().toString());
        json.raw(",\"lifetime\":").string(entry.lifetime().toString());
        json.raw(",\"keep_until\":").string(stored.keepUntil().toString());
        json.raw(",\"purge_token\":").string(entry.purgeToken());
        json.raw(",\"no_store\":" + hints.noStore());
        hints.validators().ifPresent(validators -> json.raw(",\"validators\":").object(fields(validators)));
        return json.raw("}");
    }

    private static Map<String, String> fields(Validators validators) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("url", validators.url());
        if (validators.etag() != null) {
            fields.put("etag", validators.etag());
        }
        if (validators.lastModified() != null) {
            fields.put("last_modified", validators.lastModified());
        }
        return fields;
    }
}
