package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A connection that speaks the Chrome DevTools Protocol over a pipe: JSON messages, each ended by a zero byte. Unlike a
 * debugging port, no other program on the machine can reach it. Thread-safe.
 */
final class DevTools {
    /** A page chooses the size of some events. Our own commands ask for less than this, so a larger message is dropped. */
    private static final int MAX_MESSAGE_BYTES = 4 << 20;

    private final OutputStream commands;
    private final AtomicInteger lastId = new AtomicInteger();
    private final Map<Integer, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
    private final Map<String, BiConsumer<String, JsonNode>> listeners = new ConcurrentHashMap<>();
    private volatile boolean open = true;

    DevTools(InputStream replies, OutputStream commands) {
        this.commands = commands;
        DaemonThreads.named("fetchcache-devtools")
                .newThread(() -> readAll(replies))
                .start();
    }

    /**
     * Sends a command, and gives the whole reply, which holds either {@code result} or {@code error}.
     *
     * @param session a tab's session, or an empty string for the browser itself
     */
    CompletableFuture<JsonNode> send(String session, String method, Map<String, ?> parameters) {
        int id = lastId.incrementAndGet();
        Map<String, Object> command = new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            command.put("sessionId", session);
        }
        CompletableFuture<JsonNode> reply = new CompletableFuture<>();
        pending.put(id, reply);
        Futures.whenDone(reply, (value, failure) -> pending.remove(id));
        try {
            synchronized (commands) {
                commands.write(JsonMapper.shared().writeValueAsBytes(command));
                commands.write(0);
                commands.flush();
            }
        } catch (IOException e) {
            open = false;
        }
        if (!open) {
            close();
        }
        return reply;
    }

    /** Sends a command and waits for its result. It throws {@link FetchException} if there is none in time. */
    JsonNode call(String session, String method, Map<String, ?> parameters, Duration timeout) {
        JsonNode reply = await(send(session, method, parameters), timeout)
                .orElseThrow(
                        () -> new FetchException(Reason.UPSTREAM_ERROR, "The browser does not answer. Try again."));
        if (reply.has("error")) {
            throw new FetchException(
                    Reason.UPSTREAM_ERROR,
                    "The browser refused " + method + ": "
                            + FetchException.quote(
                                    reply.path("error").path("message").asString("")) + ".");
        }
        return reply.path("result");
    }

    /** Waits for a future, and cancels it if it is late. An interrupt or a failure is thrown as a {@link FetchException}. */
    static <T> Optional<T> await(CompletableFuture<T> future, Duration timeout) {
        try {
            return Optional.of(future.get(timeout.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FetchException(Reason.CANCELED, "The render was stopped.");
        } catch (ExecutionException e) {
            throw FetchException.from(e);
        } finally {
            future.cancel(false);
        }
    }

    /** Gives {@code listener} each event of a session, by name. It runs on the reading thread and must not wait. */
    void listen(String session, BiConsumer<String, JsonNode> listener) {
        listeners.put(session, listener);
    }

    void stopListening(String session) {
        listeners.remove(session);
    }

    boolean isOpen() {
        return open;
    }

    /** Fails every command that waits, and any later one. */
    void close() {
        open = false;
        FetchException stopped =
                new FetchException(Reason.UPSTREAM_ERROR, "The browser stopped unexpectedly. Try again.");
        pending.values().forEach(reply -> reply.completeExceptionally(stopped));
    }

    private void readAll(InputStream replies) {
        byte[] chunk = new byte[1 << 16];
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        try (replies;
                commands) {
            for (int count = replies.read(chunk); count >= 0; count = replies.read(chunk)) {
                int start = 0;
                for (int end = 0; end <= count; end++) {
                    if (end < count && chunk[end] != 0) {
                        continue;
                    }
                    message.write(chunk, start, Math.min(end - start, MAX_MESSAGE_BYTES - message.size()));
                    start = end + 1;
                    if (end < count) {
                        dispatch(message);
                        message.reset();
                    }
                }
            }
        } catch (IOException e) {
            // The browser is gone, which close() tells every caller.
        } finally {
            close();
        }
    }

    private void dispatch(ByteArrayOutputStream bytes) {
        JsonNode message;
        try {
            message = JsonMapper.shared().readTree(bytes.toString(UTF_8));
        } catch (JacksonException cutShort) {
            return;
        }
        CompletableFuture<JsonNode> reply = pending.get(message.path("id").asInt(0));
        BiConsumer<String, JsonNode> listener =
                listeners.get(message.path("sessionId").asString(""));
        if (reply != null) {
            reply.complete(message);
        } else if (listener != null) {
            listener.accept(message.path("method").asString(""), message.path("params"));
        }
    }
}
