package io.fetchcache.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.Text;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP reply. Sending it does not move its buffers, so one reply can be sent many times.
 *
 * @param body its parts in order, so that a document's bytes go out as they are stored
 * @param texts the whole texts that the read-only parts are views of, so that a server can count the memory that many
 *     replies share only once
 * @param next what {@linkplain #followedBy follows} this body, if anything
 */
public record Reply(
        int status,
        Map<String, String> headers,
        List<ByteBuffer> body,
        List<Text> texts,
        @Nullable CompletableFuture<Reply> next) {
    public static final String JSON = "application/json";

    public Reply(int status, Map<String, String> headers, List<ByteBuffer> body) {
        this(status, headers, body, List.of());
    }

    public Reply(int status, Map<String, String> headers, List<ByteBuffer> body, List<Text> texts) {
        this(status, headers, body, texts, null);
    }

    public static Reply json(int status, JsonOutput json) {
        return new Reply(status, Map.of("Content-Type", JSON), json.buffers(), json.texts());
    }

    public static Reply of(int status, String contentType, List<ByteBuffer> body) {
        return new Reply(status, Map.of("Content-Type", contentType), body);
    }

    public static Reply of(int status, String contentType, String body) {
        return of(status, contentType, List.of(ByteBuffer.wrap(body.getBytes(UTF_8))));
    }

    public static Reply empty(int status) {
        return new Reply(status, Map.of(), List.of());
    }

    public Reply withHeader(String name, String value) {
        Map<String, String> copy = new HashMap<>(headers);
        copy.put(name, value);
        return new Reply(status, copy, body, texts, next);
    }

    /**
     * A streamed reply: this one is sent at once, and then the body of {@code rest}, which may be followed by another.
     * The server ignores the status and headers of those, and cancels the one it waits for if the caller hangs up.
     */
    public Reply followedBy(CompletableFuture<Reply> rest) {
        return new Reply(status, headers, body, texts, rest);
    }

    /** The size of the body in bytes. */
    public long contentLength() {
        long length = 0;
        for (ByteBuffer part : body) {
            length += part.remaining();
        }
        return length;
    }

    /** The bytes of the body that are on the heap and are not views of the {@link #texts}. */
    public long ownBytes() {
        long bytes = 0;
        for (ByteBuffer part : body) {
            boolean own = !part.isDirect() && (texts.isEmpty() || !part.isReadOnly());
            bytes += own ? part.remaining() : 0;
        }
        return bytes;
    }
}
