package io.fetchcache.adapter.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.JsonOutput;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpStdio;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client on a pair of streams, a message to a line. The SDK's own transport drops the calls in progress when its input
 * ends, so that {@code echo … | fetchcache mcp} would print nothing.
 */
final class StdioTransport {
    private static final Logger LOG = LoggerFactory.getLogger(StdioTransport.class);
    private static final int WRITE_BUFFER_BYTES = 64 * 1024;

    private final Protocol protocol;
    private final ToolSpans spans;
    private final Timer timer;
    private final OutputStream out;
    private final WritableByteChannel channel;

    // A thread of its own, so that a client that is slow to read stops neither our reading nor anyone's fetch.
    private final ExecutorService writer = Executors.newSingleThreadExecutor(DaemonThreads.named("mcp-stdio-writer"));

    private final Map<Object, CompletableFuture<Response>> callsById = new ConcurrentHashMap<>();
    private final Semaphore linesAnswered = new Semaphore(0);
    private String client = "";
    private String version = "";
    private long requests;

    StdioTransport(Protocol protocol, ToolSpans spans, Timer timer, OutputStream out) {
        this.timer = timer;
        this.spans = spans;
        this.protocol = protocol;
        this.out = new BufferedOutputStream(out, WRITE_BUFFER_BYTES);
        this.channel = Channels.newChannel(this.out);
    }

    void serve(InputStream in) {
        Reader reader = new BufferedReader(new InputStreamReader(in, UTF_8));
        try {
            int linesPending = 0;
            String line;
            while ((line = McpStdio.readLine(reader, Call.MAX_BODY_BYTES)) != null) {
                if (!line.isBlank()) {
                    handle(line);
                    linesPending += 1 - linesAnswered.drainPermits();
                }
            }
            linesAnswered.acquireUninterruptibly(linesPending);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read from the MCP client", e);
        } finally {
            cancelAll();
            writer.shutdown();
        }
    }

    private void handle(String line) {
        CompletableFuture<Void> written = Message.respondToEach(line.getBytes(UTF_8), this::answer)
                .thenAcceptAsync(answers -> answers.ifPresent(this::write), writer);

        Futures.whenDone(written, (nothing, failure) -> linesAnswered.release());
    }

    private CompletableFuture<Optional<Response>> answer(Message message) {
        if (message.id() == null) {
            if (message.method().equals(McpSchema.METHOD_NOTIFICATION_CANCELLED)) {
                Optional.ofNullable(message.params().get("requestId"))
                        .map(id -> callsById.get(McpStdio.idKey(id)))
                        .ifPresent(call -> call.cancel(false));
            }
            return completedFuture(Optional.empty());
        }
        if (Message.objectOrEmpty(message.params().get("clientInfo")).get("name") instanceof String name) {
            client = name;
        }
        if (message.method().equals(McpSchema.METHOD_INITIALIZE)) {
            version = Protocol.agreedVersion(message);
        }
        requests++;
        CallContext context = new CallContext("stdio-" + requests, client, Protocol.isLegacy(message), version);
        CompletableFuture<Response> call = message.method().equals(McpSchema.METHOD_TOOLS_CALL)
                ? spans.trace(protocol.toolName(message), message, context, () -> protocol.answer(message, context))
                : protocol.answer(message, context);
        Object key = McpStdio.idKey(message.id());
        callsById.put(key, call);
        Progress.of(message, timer, call).ifPresent(progress -> report(progress, call));
        return call.handle((answer, cancelled) -> {
            callsById.remove(key, call);
            return Optional.ofNullable(answer);
        });
    }

    private void report(Progress progress, CompletableFuture<Response> call) {
        // The check is on the writer's thread, so that no notification follows its call's response.
        Futures.whenDone(
                progress.next(),
                (next, failure) -> next.ifPresent(notification -> writer.execute(() -> {
                    if (!call.isDone()) {
                        report(progress, call);
                        write(notification);
                    }
                })));
    }

    private void write(Object answers) {
        try {
            for (ByteBuffer part : new JsonOutput().value(answers).raw("\n").buffers()) {
                channel.write(part);
            }
            out.flush();
        } catch (IOException e) {
            LOG.warn("Could not write to the MCP client, so its calls are cancelled: {}", e.getMessage());
            cancelAll();
        }
    }

    private void cancelAll() {
        callsById.values().forEach(call -> call.cancel(false));
    }
}
